"""How judging grows with the page: a made catalogue of cards that are all alike, at one size and at ten times that."""

import json
import math
import resource
import shutil
import subprocess
import sys
import time
from pathlib import Path

import msgspec
import yaml

from tests.made import FONTS, ellipse, frame, rectangle, save, text, vector
from uiv_tasks.model.design import DesignNodes, DesignSource
from uiv_tasks.model.evidence import Evidence
from uiv_tasks.model.page import Measurements
from uiv_tasks.model.rules import Rules
from uiv_tasks.recipe.selection import load_item
from uiv_tasks.stages.capturing import shut_down
from uiv_tasks.stages.passes import run_trial

CARDS, COLUMNS = 30, 5
"""A card has ten layers."""
REPEATS = 3
_ARROW = "M0 5H12M7 0L12 5L7 10"
_CSS = """*{box-sizing:border-box;margin:0} body{padding:20px;font:16px/24px Inter;color:#111;background:#f5f5f5}
ul{display:grid;grid-template-columns:repeat(5,1fr);gap:20px;padding:0} li{display:block;padding:15px;height:190px;
border:1px solid #ddd;border-radius:8px;background:#fff} .photo{height:60px;background:#cde}
h2{margin-top:10px;font-size:16px;font-weight:600} p{display:flex;align-items:center;gap:8px}
p::before{content:"";width:8px;height:8px;border-radius:4px;background:#3a7}
button{display:flex;align-items:center;justify-content:space-between;width:100%;margin-top:8px;padding:4px 12px;
border:0;border-radius:6px;background:#25e;color:#fff;font:inherit}"""
_CARD = f"""<li><div class="photo"></div><h2>Product</h2><p>In stock</p><button>Add to cart
<svg width="12" height="10" overflow="visible"><path d="{_ARROW}" fill="none" stroke="#fff" stroke-width="2"/></svg>
</button></li>"""
MISTAKE = "h2{margin-top:16px} li{height:196px}"
"""It moves everything, which is the most work for matching and for folding."""


def measure(scratch: Path) -> tuple[float, int]:
    """The larger of the time ratios for a faithful and a faulty page, and the peak memory in bytes."""
    taken = {}
    for cards in (CARDS, 10 * CARDS):
        root = scratch / f"cards-{cards}"
        _capture(root, cards)
        command = [sys.executable, "-m", __name__, str(root)]
        taken[cards] = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    small, large = taken.values()
    return max(large[page] / small[page] for page in ("faithful", "faulty")), large["peak"]


def _design(cards: int) -> dict:
    arrow = frame("Arrow", 160, 11, 12, 10, vector("Vector", 0, 0, 12, 10, _ARROW, stroke="#ffffff", stroke_width=2))
    parts = (
        rectangle("Photo", 16, 16, 184, 60, fill="#ccddee"),
        text("Product", 16, 86, weight=600),
        frame("Stock", 16, 110, 184, 24, ellipse("Dot", 0, 8, 8, 8, fill="#33aa77"), text("In stock", 16, 0)),
        frame("Button", 16, 142, 184, 32, text("Add to cart", 12, 4, color="#ffffff"), arrow, fill="#2255ee", radius=6),
    )
    places = ((20 + 236 * (n % COLUMNS), 20 + 210 * (n // COLUMNS)) for n in range(cards))
    layers = [frame("Card", x, y, 216, 190, *parts, fill="#ffffff", stroke="#dddddd", radius=8) for x, y in places]
    return frame("Catalogue", 0, 0, 1200, 20 + 210 * math.ceil(cards / COLUMNS), *layers, fill="#f5f5f5")


def _capture(root: Path, cards: int) -> None:
    shutil.copytree(FONTS, root / "fonts")
    (root / "recipes").mkdir()
    recipe = {"url": "index.html", "design": save(_design(cards), root)}
    (root / "recipes" / "page.yml").write_text(yaml.safe_dump(recipe), encoding="utf-8")
    for name, css, verdict in (("faithful", "", "PASS"), ("faulty", MISTAKE, "FAIL")):
        head = f'<!doctype html><link rel="stylesheet" href="fonts/inter.css"><style>{_CSS}{css}</style>'
        (root / "index.html").write_text(f"{head}<ul>{_CARD * cards}</ul>", encoding="utf-8")
        report = run_trial(load_item(root, "page"), root / name, reference=root / "reference")
        if report.verdict != verdict:
            raise RuntimeError(f"The {name} page of {cards} cards is {report.verdict}: {report.failing[:3]}")
    shut_down()


def _time_judging(root: Path) -> dict[str, float]:
    """In a process of its own, so that the peak memory is the judge's."""
    from uiv_tasks.judge import judge

    def read(path: Path, kind: type) -> object:
        return msgspec.json.decode(path.read_bytes(), type=kind)

    reference, times = root / "reference", {}
    source = read(reference / "figma-source.json", DesignSource)
    for name in ("faithful", "faulty"):
        page = read(root / name / "computed-styles.json", Measurements)
        taken = []
        for _ in range(REPEATS):
            # Read anew, or the judge would reuse what it has made of them.
            nodes = read(reference / "figma-nodes.json", DesignNodes)
            evidence = Evidence(source, nodes, reference / "figma-expected.png", page, root / name / "actual.png")
            start = time.process_time()
            judge(evidence, Rules())
            taken.append(time.process_time() - start)
        times[name] = min(taken)
    return times | {"peak": _peak_memory()}


def _peak_memory() -> int:
    status = Path("/proc/self/status")
    if not status.exists():
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    # On Linux, getrusage starts from the peak of the process that this one was forked from.
    return 1024 * int(status.read_text().split("VmHWM:")[1].split()[0])


if __name__ == "__main__":
    print(json.dumps(_time_judging(Path(sys.argv[1]))))
