"""What the css fixer would write, for many declarations on one captured page."""

import pytest
from uiv_tasks.fixers.css.errors import Unfixable
from uiv_tasks.fixers.css.plans import plans
from uiv_tasks.fixers.css.seen import Observation

from tests.capture.pages import item
from tests.fixers.jobs import job
from tests.sources.pages import measured, row, write
from uiv_tasks.fixers.css.editor import Editor
from uiv_tasks.formats.difference import Judgement
from uiv_tasks.workspace.files import to_json

CHANGES = [
    ("padding: 1px  2px", "padding-inline", "2px", "3px", "padding: 1px  3px"),
    ("padding: 1px 2px", "padding-top", "1px", "3px", "padding: 3px 2px 1px"),
    ("padding: 5px 1px 1px", "padding-top", "5px", "1px", "padding: 1px"),
    ("margin: 0 auto !important", "margin-top", "0px", "3px", "margin: 3px auto 0 !important"),
    (
        "direction: rtl; padding-inline: 1px 2px",
        "padding-left",
        "2px",
        "3px",
        "direction: rtl; padding-inline: 1px 3px",
    ),
    ("margin-top: 1rem", "margin-top", "10px", "25px", "margin-top: 2.5rem"),
    ("letter-spacing: .1em", "letter-spacing", "2px", "1px", "letter-spacing: 0.05em"),
    ("line-height: 1.5", "line-height", "30px", "26px", "line-height: 1.3"),
    ("height: 30px", "height", "34px", "44px", "height: 40px"),
    ("gap: 2px", "row-gap", "2px", "3px", "gap: 3px 2px"),
    ("display: flex; gap: 2px", "column-gap", "2px", "3px", "display: flex; gap: 3px"),
    ("border: 1px solid #ABCDEF", "border-color", "#abcdef", "#aa0000", "border: 1px solid #AA0000"),
    ("border-top: solid 1px", "border-top-width", "1px", "3px", "border-top: solid 3px"),
    ("border: none", "border", "none", "1px solid #112233", "border: 1px solid #112233"),
    ("border-radius: 1px", "border-radius", "1px", "3px 3px 0px 0px", "border-radius: 3px 3px 0 0"),
    ("background: none rgb(1 2 3)", "background-color", "#010203", "#04050680", "background: none rgb(4 5 6 / 0.5)"),
    ("font: 12px 'A B', serif", "line-height", "14px", "18px", "font: 12px/18px 'A B', serif"),
    ("font: 12px/1 serif", "font-weight", "400", "600", "font: 600 12px/1 serif"),
    ("font-family: 'A', serif", "font-family", "A", "B'; } *", r"font-family: 'B\27 \3b  \7d  \2a ', serif"),
    ("box-shadow: 0 0 0 1px red", "box-shadow", "#ff0000", "#0000ff", "box-shadow: 0 0 0 1px #0000ff"),
    ("grid-template-columns: 9px 1fr", "grid-template-columns", "9px", "7px", "grid-template-columns: 7px 1fr"),
    ("top: calc(var(--unit) * 2)", "top", "6px", "9px", "top: calc(var(--unit) * 3)"),
    ("width: clamp(1px, 90vw, 8rem)", "width", "80px", "90px", "width: clamp(1px, 90vw, 9rem)"),
    ("margin-top: var(--space-s)", "margin-top", "40px", "50px", "margin-top: var(--space-m)"),
    ("margin-left: var(--space-s)", "margin-left", "40px", "45px", "margin-left: 4.5rem"),
    ("color: #000", "color", "#000000", "#123456", "color: var(--brand)"),
    ("color: var(--elsewhere)", "color", "#000001", "#000005", "color: #000005"),
    ("color: red", "line-height", "20px", "24px", "color: red; line-height: 24px"),
    ("color: red; /* why */\n", "margin-top", "0px", "3px", "color: red; /* why */ margin-top: 3px;\n"),
]
REFUSALS = [
    ("border: 1px solid red", "border-top-color", "#ff0000", "#0000ff", "also sets sides that are right"),
    ("width: auto", "width", "9px", "19px", "would hide the real cause"),
    ("color: red", "height", "9px", "19px", "could hide the real cause"),
    ("color: red", "margin-top", "0px", "-4px", "could hide the real cause"),
    ("width: calc(100% - 3vw)", "width", "9px", "19px", "worked out from other values"),
    ("color: red", "color", "#ff0000", "red; top: 0", "is not a CSS value"),
]
TOKENS = (
    ":root { font-size: 62.5%; --unit: 3px; --space-s: 4rem; --radius: 5rem; --space-m: 5rem; --brand: #123456;"
    " --both: var(--base); --base: #000002; --elsewhere: #000001 }\n* { margin: 0 }\nbody { font: 20px/1 serif }\n"
    ".one { color: var(--both) } .two { background: var(--both) } .p-4 { padding: 16px } .p-2 { padding: 9px }\n"
)


@pytest.fixture(scope="module")
def attempt(tmp_path_factory):
    """`attempt(*edits)` gives the sheet before and after the first edit's first plan, or why there is none."""
    root, cases = tmp_path_factory.mktemp("edits"), [*CHANGES, *REFUSALS]
    css = TOKENS + "".join(f".case{n} {{ {case[0]} }}\n" for n, case in enumerate(cases))
    names = [*(f"case{n}" for n in range(len(cases))), "one", "two", "p-4", "p-2"]
    html = "<link rel=stylesheet href=a.css>" + "".join(f"<p id={name} class={name}>x</p>" for name in names)
    write(root, {"index.html": html, "a.css": css, "other-page.css": "a { color: var(--elsewhere) }"})
    page, work = measured(root, "index.html"), job(item(root, "index.html"), None)
    write(work.trial, {"computed-styles.json": to_json(page)})

    def run(*edits):
        rows = [row(page, *edit) for edit in edits]
        found = list(plans(Observation(work, Judgement(differences=rows), work.trial), rows[0]))
        plan, editor = next((one for one in found if not isinstance(one, Unfixable)), None), Editor(root)
        if plan is None:
            return "; ".join(map(str, found))
        editor.apply(plan)
        after = (root / "a.css").read_text()
        editor.back_to(0)
        return css, after

    return run


@pytest.mark.parametrize("case", CHANGES, ids=[f"{case[0]} {case[1]}" for case in CHANGES])
def test_only_the_value_changes(attempt, case):
    name, (old, *edit, new) = f"case{CHANGES.index(case)}", case
    before, after = attempt((name, *edit))
    assert after == before.replace(f".{name} {{ {old} }}", f".{name} {{ {new} }}")


@pytest.mark.parametrize("case", REFUSALS, ids=[f"{case[0]} {case[1]}" for case in REFUSALS])
def test_what_would_be_a_hack_is_left_with_the_reason(attempt, case):
    assert case[4] in attempt((f"case{len(CHANGES) + REFUSALS.index(case)}", *case[1:4]))


def test_a_custom_property_changes_only_when_all_its_uses_want_it(attempt):
    one, two = ("one", "color", "#000002", "#000009"), ("two", "background-color", "#000002", "#000009")
    before, after = attempt(one, two)
    assert after == before.replace("--base: #000002", "--base: #000009")
    before, after = attempt(one)
    assert after == before.replace("{ color: var(--both) }", "{ color: #000009 }")


def test_a_utility_is_redefined_only_to_do_what_its_name_says(attempt):
    assert "Replace the class p-4 with p-6" in attempt(("p-4", "padding", "16px", "24px"))
    before, after = attempt(("p-2", "padding", "9px", "8px"))
    assert after == before.replace("padding: 9px", "padding: 8px")
