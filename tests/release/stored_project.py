"""Have a release's own code write a small project, with one item for each kind of state that it keeps."""

import json
import shutil

import yaml

from tests import made

PLAN = "plans/teas.md"
PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>Teas</title>
<link rel="stylesheet" href="../fonts/inter.css">
<style>
body {{ margin: 0; padding: 20px; font: 16px/24px Inter; color: #111111; background: #ffffff; }}
h1 {{ margin: 0 0 16px; font: inherit; font-weight: 600; }}
main {{ display: flex; column-gap: {gap}; }}
.card {{ box-sizing: border-box; width: 100px; height: 60px; padding: 12px; background: {card}; }}
.order {{ display: block; width: 100px; margin-top: 20px; padding: 8px 12px; font: inherit; text-align: left; }}
.order {{ border: 0; border-radius: {radius}; color: #ffffff; background: {button}; }}
.ad {{ position: absolute; left: 260px; top: 140px; width: 100px; height: 40px; background: #f59e0b; }}
</style>
<h1>{title}</h1>
<main><div class="card">Assam</div><div class="card">Sencha</div><div class="card">Rooibos</div></main>
<button class="order">Order</button>{extra}
</html>
"""
FAITHFUL = {"gap": "12px", "card": "#dbeafe", "radius": "8px", "button": "#2563eb", "title": "Our teas", "extra": ""}
DESIGN = {"nodes": "designs/teas.json", "image": "designs/teas.png"}
STORED_ROOT = "/project"
"""What stands in a capture for the folder in which it was made."""


def write(project):
    project.add_fonts()
    made.save(_design(), project.root / "designs", scale=1, name="teas")
    project.write("dodo.py", "from uiv_tasks.tasks import *\n")

    project.write(PLAN, "# Teas\n\nShow three teas and a button to order.\n")
    _run(project, "approve", PLAN)
    _judged(project, "passed", {}, plan=PLAN, requires_text=["Order"])

    _rule_on_each_row(project, "ruled", _judged(project, "ruled", {"card": "#fde68a", "gap": "24px"}))
    _rule_on_each_row(project, "image", _judged(project, "image", {"button": "#dc2626"}, design=DESIGN["image"]))

    _judged(project, "excluded", {"title": "Our 12 teas", "extra": '<div class="ad"></div>'})
    _run(project, "rule", "excluded", "--node", "1:2", "The title is live data.")
    _run(project, "rule", "excluded", "--selector", ".ad", "Adverts vary.")

    _judged(project, "accepted", {"radius": "20px"})
    _run(project, "decide", "accepted", "accept", "--intended", "Our buttons are round.")

    _judged(project, "open", {"button": "#dc2626", "gap": "24px"}, budget=4)
    _judged(project, "open", {"button": "#dc2626"}, budget=4)
    _run(project, "decide", "open", "instruct", "Use the brand's blue.")

    _remove_what_is_made_again(project)


def _design():
    names = enumerate(("Assam", "Sencha", "Rooibos"))
    cards = [made.frame("Card", 112 * i, 0, 100, 60, made.text(name, 12, 12), fill="#dbeafe") for i, name in names]
    row = made.frame("Cards", 20, 60, 324, 60, *cards, **made.auto_layout("HORIZONTAL", 12))
    label = made.text("Order", 12, 8, color="#ffffff")
    button = made.frame("Button", 20, 140, 100, 40, label, fill="#2563eb", radius=8, styles={"fill": "Brand"})
    return made.frame("Teas", 0, 0, 400, 200, made.text("Our teas", 20, 20, weight=600), row, button, fill="#ffffff")


def _run(project, *words):
    done = project.uiv(*words)
    assert done.returncode == 0, done.stdout + done.stderr


def _judged(project, item, mistakes, **keys):
    """One pass. The folder's path leaves the capture before it is judged, so the report's fingerprint holds."""
    page = f"site/{item}.html"
    project.write(page, PAGE.format(**FAITHFUL | mistakes))
    project.write(f"recipes/{item}.yml", yaml.safe_dump({"url": page, "design": DESIGN, "sources": [page]} | keys))
    _run(project, "capture", item)
    styles = project.latest(item) / "computed-styles.json"
    styles.write_bytes(styles.read_bytes().replace(bytes(project.root), STORED_ROOT.encode()))
    return json.loads(project.uiv("review", item, "--json").stdout)


def _rule_on_each_row(project, item, report):
    for row in report["differences"]:
        _run(project, "rule", item, row["id"], f"This {row['property']} is agreed.")


def _remove_what_is_made_again(project):
    for pattern in ("report.html", "annotated.png"):
        for path in project.root.rglob(pattern):
            path.unlink()
    for name in ("fonts", ".uiv", "__pycache__"):
        shutil.rmtree(project.root / name, ignore_errors=True)
