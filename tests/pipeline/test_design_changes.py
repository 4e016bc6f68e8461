"""Two versions of one frame, a page that was built to the first, and a refresh between them."""

from pathlib import Path

from tests.figma.replay import Replay
from tests.made.drawing import FONTS, draw
from tests.made.layers import auto_layout, frame, rectangle, reply, text
from uiv_tasks.decisions import store
from uiv_tasks.formats.decisions import Decision, Seen
from uiv_tasks.pipeline.passes import run_pass

PAGE = f"""<!doctype html><html lang="en"><link rel="stylesheet" href="{(FONTS / "inter.css").as_uri()}">
<style>body {{ margin: 0; font: 16px/24px Inter; color: #111 }} p {{ margin: 0 }}
main {{ display: flex; flex-direction: column; gap: 16px; padding: 24px }} div {{ width: 120px; height: 40px }}</style>
<main><p class="title">Your basket</p><div class="photo" style="background:#999"></div>
<p class="total" style="color:#008000">Total to pay</p><div class="pay" style="background:#36c"></div>
<p class="terms">Terms apply</p></main>"""


def version(new):
    top = 40 if new else 24
    children = [
        text("Your order" if new else "Your basket", 24, top, id="2:1"),
        rectangle("Photo", 24, top + 40, 120, 40, fill="#222222" if new else "#cccc00", id="2:2"),
        text("Total to pay", 24, top + 96, id="2:3"),
        rectangle("Pay", 24, top + 136, 120, 40, fill="#cc3333" if new else "#3366cc", id="2:4"),
        rectangle("Seal", 24, top + 192, 60, 24, fill="#aa00aa", id="2:6")
        if new
        else text("Terms apply", 24, top + 192, id="2:5"),
    ]
    layout = auto_layout("VERTICAL", 16, (top, 24, 24, 24))
    document = reply(frame("Basket", 0, 0, 320, top + 240, *children, fill="#ffffff", **layout))["nodes"]["1:1"][
        "document"
    ]
    return document, draw(document)


def test_a_refresh_names_the_changes_their_rows_and_the_decisions_that_they_outdate(project, browser):
    project.write("site/index.html", PAGE)
    with Replay() as figma:
        project.write(".env", "".join(f"{name}={value}\n" for name, value in figma.env.items()))
        project.recipe(figma=figma.add(*version(new=False)), rulings=[{"node": "2:5", "ruling": "Legal owns this."}])
        item = project.item()
        first = run_pass(item, prove=False)
        assert (sorted(row.property for row in first.failing), first.design_changes) == (
            ["background-color", "color"],
            None,
        )
        photo = next(row for row in first.failing if row.property == "background-color")
        ruling = Decision(date=store.now(), kind="ruling", words="Grey is fine.", differences=[Seen.in_full(photo)])
        store.append(item.root, item.folder, ruling)

        figma.version = "101"
        figma.add(*version(new=True))
        said = [line.strip() for line in project.doit("figma", "refresh=1").stdout.splitlines()]
    recolored = 'background-color of layer "Photo" (2:2): was #cccc00, now #222222'
    start = said.index("home: the design has changed.")
    assert said[start + 1 : start + 9] == [
        'added layer "Seal" (2:6)',
        'removed layer "Terms apply" (2:5)',
        'text: was "Your basket", now "Your order"',
        'padding-top of layer "Basket" (1:1): was 24px, now 40px',
        recolored,
        'background-color of layer "Pay" (2:4): was #3366cc, now #cc3333',
        'The design has changed since the ruling "Legal owns this.": removed layer "Terms apply" (2:5)',
        f'The design has changed since the ruling "Grey is fine.": {recolored}',
    ]

    shown = project.doit("verify", "prove=0").stdout
    report = project.report(iteration=2)
    causes = {(row["property"], row["actual"]): row["design_change"] for row in report["differences"]}
    assert [key for key, cause in causes.items() if not cause] == [("color", "#008000")]
    assert set(filter(None, causes.values())) == set(said[start + 1 : start + 7]) - {recolored}
    assert [one["words"] for one in report["design_changes"]["outdated"]] == ["Legal owns this.", "Grey is fine."]
    assert shown.count("From a design change: ") == 5 and '"Grey is fine."' in shown
    folder = Path(project.root, report["directory"])
    for form, mark in (("report.md", "from a design change"), ("report.html", ">design changed<")):
        content = (folder / form).read_text()
        assert content.count(mark) == 5 and "was 24px, now 40px" in content and "Legal owns this." in content
