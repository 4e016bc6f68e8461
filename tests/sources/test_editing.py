"""How an edit is spelled and spliced into its file, for many declarations on one captured page."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.sources.pages import index, measured, write
from uiv_tasks.formats.proofs import StyleEdit
from uiv_tasks.proving.sheet import Scope, TrialSheet
from uiv_tasks.sources.cascade import Styles
from uiv_tasks.sources.editing.errors import Unfixable
from uiv_tasks.sources.editing.splices import Splice, spliced
from uiv_tasks.sources.files import File, Project
from uiv_tasks.sources.writer import SourceWriter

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
    ("gap: 2px", "gap", "2px", "3px", "gap: 3px"),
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
    (
        "border: 1px solid red",
        "border-top-color",
        "#ff0000",
        "#0000ff",
        "border: 1px solid red; border-top-color: #0000ff",
    ),
    ("border: 0", "border", "none", "1px solid #112233", "border: 1px solid #112233"),
    ("color: red", "border", "none", "1px solid #112233", "color: red; border: 1px solid #112233"),
    ("color: red; height: 9px;", "height", "9px", "auto", "color: red;"),
    ("height: 9px; color: red", "height", "9px", "auto", "color: red"),
]
REFUSALS = [
    ("width: calc(100% - 3vw)", "width", "9px", "19px", "worked out from other values"),
    ("color: red", "color", "#ff0000", "red; top: 0", "is not a CSS value"),
]
CASES = [*CHANGES, *REFUSALS]
TOKENS = (
    ":root { font-size: 62.5%; --unit: 3px; --space-s: 4rem; --radius: 5rem; --space-m: 5rem; --brand: #123456;"
    " --elsewhere: #000001 }\n* { margin: 0 }\nbody { font: 20px/1 serif }\n"
)
SHEET = TOKENS + "".join(f".case{n} {{ {case[0]} }}\n" for n, case in enumerate(CASES))


@pytest.fixture(scope="module")
def edited(tmp_path_factory):
    """`edited(*cases)` gives the sheet with each case's edit in its own rule, spelled as the trials spell it."""
    root = tmp_path_factory.mktemp("edits")
    html = "<link rel=stylesheet href=a.css>" + "".join(f"<p id=case{n} class=case{n}>x</p>" for n in range(len(CASES)))
    write(root, {"index.html": html, "a.css": SHEET})
    page = measured(root, "index.html")
    styles = Styles(page, page.cascade)

    def edits(case):
        name = f"case{CASES.index(case)}"
        element = index(page, name)
        rule = next(one.order for one in styles.reaching(element) if one.match.selector == f".{name}")
        for one in TrialSheet(styles, SourceWriter(styles, Project(root, ())).offers).settings_for(
            Scope(rule), element, *case[1:4]
        ):
            values = {"value": one.text, "actual": one.actual, "expected": one.expected}
            yield StyleEdit(step=0, rule=rule, property=one.name, elements=[element], **values)

    def run(*cases):
        splices = SourceWriter(styles, Project(root, ())).splices([edit for case in cases for edit in edits(case)])
        return next((new.text for _, new in spliced(splices)), SHEET)

    return run


def expected_sheet(*cases):
    sheet = SHEET
    for case in cases:
        name = f".case{CASES.index(case)}"
        sheet = sheet.replace(f"{name} {{ {case[0]} }}", f"{name} {{ {case[4]} }}")
    return sheet


@pytest.mark.parametrize("case", CHANGES, ids=[f"{case[0]} {case[1]}" for case in CHANGES])
def test_only_the_value_changes(edited, case):
    assert edited(case).splitlines() == expected_sheet(case).splitlines()


@pytest.mark.parametrize("case", REFUSALS, ids=[f"{case[0]} {case[1]}" for case in REFUSALS])
def test_what_cannot_be_spelled_is_refused_with_the_reason(edited, case):
    with pytest.raises(Unfixable, match=case[4]):
        edited(case)


@given(cases=st.lists(st.sampled_from(CHANGES), unique=True))
def test_edits_in_any_number_and_order_do_not_disturb_each_other(edited, cases):
    assert edited(*cases) == expected_sheet(*cases)


@given(
    pieces=st.lists(st.tuples(st.text(min_size=1), st.text(), st.text()), min_size=1),
    form=st.sampled_from(
        [(b"", "utf-8"), (b"\xef\xbb\xbf", "utf-8"), (b"/* \xe9 */", "utf-8"), (b"\xfe\xff", "utf-16-be")]
    ),
    random=st.randoms(),
)
def test_splices_leave_every_other_byte_alone(pieces, form, random):
    """Each piece is text that stays, text that goes, and what takes its place."""
    start, encoding = form
    file = File("a.css", start + "".join(stays + goes for stays, goes, _ in pieces).encode(encoding))
    splices, at = [], len(File("a.css", start).text)
    for stays, goes, comes in pieces:
        at += len(stays + goes)
        splices.append(Splice(file, (at - len(goes), at), comes, "a.css"))
    random.shuffle(splices)
    after = next((new for _, new in spliced(splices)), file)
    assert after.content == start + "".join(stays + comes for stays, _, comes in pieces).encode(encoding)


def test_splices_that_overlap_are_refused():
    file = File("a.css", b"a { top: 10px }")
    with pytest.raises(Unfixable, match="two values"):
        spliced([Splice(file, (9, 13), "1px", "a.css"), Splice(file, (9, 13), "2px", "a.css")])
