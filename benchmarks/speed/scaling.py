"""How judging grows with the page: a made catalogue of cards that are all alike, at one size and at ten times that."""

import json
import math
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

import msgspec
import yaml

from tests.made import FONTS, ellipse, frame, rectangle, save, text, vector
from uiv_tasks.capture import shut_down
from uiv_tasks.formats.design import DesignNodes, DesignSource
from uiv_tasks.formats.page import Measurements
from uiv_tasks.formats.rules import Rules
from uiv_tasks.judge import judge
from uiv_tasks.model.evidence import Evidence
from uiv_tasks.pipeline.passes import run_trial
from uiv_tasks.recipe.selection import load_item
from uiv_tasks.system.tuning import tune_process

CARDS, COLUMNS = 30, 5
"""A card has ten layers."""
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


def measure(scratch: Path, repeats: int) -> tuple[float, int]:
    """The larger of the time ratios for a faithful and a faulty page, and the peak memory in bytes."""
    roots = {cards: scratch / f"cards-{cards}" for cards in (CARDS, 10 * CARDS)}
    for cards, root in roots.items():
        _capture(root, cards)
    # In a process of its own, so that the peak memory is the judge's.
    command = [sys.executable, "-m", __name__, str(repeats), *map(str, roots.values())]
    run = subprocess.run(command, check=True, capture_output=True)
    ratio, peak = json.loads(run.stdout)
    return ratio, peak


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


def make_project(root: Path, cards: int) -> None:
    shutil.copytree(FONTS, root / "fonts")
    (root / "recipes").mkdir()
    recipe = {"url": "index.html", "design": save(_design(cards), root)}
    (root / "recipes" / "page.yml").write_text(yaml.safe_dump(recipe), encoding="utf-8")


def write_page(root: Path, cards: int, css: str) -> None:
    head = f'<!doctype html><link rel="stylesheet" href="fonts/inter.css"><style>{_CSS}{css}</style>'
    (root / "index.html").write_text(f"{head}<ul>{_CARD * cards}</ul>", encoding="utf-8")


def _capture(root: Path, cards: int) -> None:
    make_project(root, cards)
    for name, css, verdict in (("faithful", "", "PASS"), ("faulty", MISTAKE, "FAIL")):
        write_page(root, cards, css)
        report = run_trial(load_item(root, "page"), root / name, reference=root / "reference")
        if report.verdict != verdict:
            raise RuntimeError(f"The {name} page of {cards} cards is {report.verdict}: {report.failing[:3]}")
    shut_down()


def _ratio(small: Path, large: Path, page: str, repeats: int) -> float:
    """The machine's speed drifts, so the small page is judged just before the large one and just after."""
    _judging_time(large, page)  # Loads what only a large page needs.
    ratios = []
    for _ in range(repeats):
        times = [_judging_time(root, page) for root in (small, small, small, large, small, small, small)]
        ratios.append(times.pop(3) / statistics.mean(times))
    return statistics.median(ratios)


def _judging_time(root: Path, page: str) -> float:
    def read(path: Path, kind: type) -> object:
        return msgspec.json.decode(path.read_bytes(), type=kind)

    reference = root / "reference"
    # Read anew each time, or the judge would reuse what it has made of the layers.
    evidence = Evidence(
        read(reference / "figma-source.json", DesignSource),
        read(reference / "figma-nodes.json", DesignNodes),
        reference / "figma-expected.png",
        read(root / page / "computed-styles.json", Measurements),
        root / page / "actual.png",
    )
    start = time.process_time()
    judge(evidence, Rules())
    return time.process_time() - start


def peak_memory() -> int:
    status = Path("/proc/self/status")
    if not status.exists():
        import resource  # Windows has none.

        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    # On Linux, getrusage starts from the peak of the process that this one was forked from.
    return 1024 * int(status.read_text().split("VmHWM:")[1].split()[0])


if __name__ == "__main__":
    tune_process()
    worst = max(_ratio(*map(Path, sys.argv[2:]), page, int(sys.argv[1])) for page in ("faithful", "faulty"))
    print(json.dumps([worst, peak_memory()]))
