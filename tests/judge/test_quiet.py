"""What shows is judged, not how it was coded."""

import json
from pathlib import Path

import pytest

from tests.made import ellipse, frame, rectangle, text, vector
from uiv_tasks.judge.scene.design import reading

REWRITES = {
    "as it is": "",
    "border as a shadow": ".card {border: 0; padding: 25px; box-shadow: inset 0 0 0 1px var(--line)}",
    "border as a ring": ".card {border: 0; margin: 1px; border-radius: 15px; box-shadow: 0 0 0 1px var(--line)}",
    "line as a pseudo-element": """.footer {border: 0; padding-top: 19px; position: relative}
        .footer::before {content: ''; position: absolute; inset: 0 0 auto; height: 1px; background: var(--line)}""",
    "fill as a pseudo-element": """.header {background: none; position: relative; isolation: isolate}
        .header::before {content: ''; position: absolute; inset: 0; z-index: -1; background: white}""",
    "margins for a gap": ".chores {display: block} .chore + .chore {margin-top: 8px}",
    "flex for grid": ".features {display: flex} .card {flex: 1}",
    "another colour space": ":root {--green: oklch(from #0f7a55 l c h)}",
    "a blended colour": ".footer {border-top-color: color-mix(in srgb, #c2d2c9 50%, transparent)}",
    "a line height that moves nothing": ".sign-in {line-height: 40px; padding-block: 0}",
    "text of another width": ".nav, .button, .badge {word-spacing: 1.5px; font-kerning: none}",
    "a pixel off": ".pitch {padding-left: 1px}",
}


@pytest.mark.parametrize("name", REWRITES)
def test_the_same_look_passes(landing, name):
    report = landing.judge(REWRITES[name])
    assert (report.verdict, report.score, report.confidence) == ("PASS", 100, "HIGH"), report.failing


@pytest.fixture(scope="module")
def form(site):
    dots = [ellipse("Dot", 300 + 8 * n, 30, 4, 4, fill="#111111") for n in range(3)]
    hint = text("you@example.com", 13, 12, color="#888888")
    design = frame(
        "Form", 0, 0, 360, 320,
        text("Total", 20, 20), text("$40", 62, 20, weight=700), *dots,
        text("First paragraph\n\nSecond paragraph", 20, 60, 320, lines=3),
        frame("Input", 20, 150, 320, 48, hint, stroke="#cccccc", radius=8, component="Input"),
        rectangle("Divider", 20, 220, 320, 1, fill="#dddddd"),
        text("Hidden", 20, 240, visible=False),
        text("Covered", 30, 250), rectangle("Panel", 20, 240, 320, 60, fill="#eef2ff"),
        fill="#ffffff",
    )  # fmt: skip
    css = """body {padding: 20px} .top {display: flex; margin-bottom: 16px} svg {margin: 10px 20px 0 auto}
        p + p {margin-top: 24px} hr {border: 0; border-top: 1px solid #ddd; margin: 22px 0 19px}
        input {display: block; width: 100%; height: 48px; margin-top: 18px; padding: 12px; font: inherit;
            border: 1px solid #ccc; border-radius: 8px}
        ::placeholder {color: #888} aside {height: 60px; background: #eef2ff}"""
    circles = "".join(f'<circle cx="{2 + 8 * n}" cy="2" r="2" fill="#111"/>' for n in range(3))
    body = f"""<div class="top"><span>Total <b>$40</b></span><svg width="20" height="4">{circles}</svg></div>
        <p>First paragraph</p><p>Second paragraph</p><input placeholder="you@example.com"><hr><aside></aside>"""
    return site(design, css, body)


def test_layers_and_elements_need_not_have_one_shape(form):
    assert form.rows() == []


def test_a_placeholder_is_text(form):
    assert form.rows("::placeholder {color: #999}") == [("color", "#888888", "#999999")]


def test_each_style_within_a_line_is_checked(form):
    assert form.rows("b {font-weight: 500}") == [("font-weight", "700", "500")]


def test_the_space_between_paragraphs_of_one_layer(form):
    assert form.rows("p + p {margin-top: 16px}") == [("margin-top", "24px", "16px")]


def test_a_field_must_be_one(form):
    css = ".field {margin-top: 18px; padding: 11px 12px; border: 1px solid #ccc; border-radius: 8px; color: #888}"
    edit = ('<input placeholder="you@example.com">', '<div class="field">you@example.com</div>')
    assert form.rows(css, edit) == [("role", "textbox", "div")]


def test_data_fails_with_a_question_and_its_style_is_still_checked(form):
    report = form.judge("b {color: red}", ("$40", "$45"))
    assert [row.property for row in report.failing] == ["text", "color"]
    assert [question.difference for question in report.clarifications] == [report.failing[0].id]


@pytest.fixture(scope="module", params=["said", "left out"])
def flattened(site, request):
    """A button whose ground is a vector, and a list item whose node data may not say that it is one."""
    ground = vector("Ground", 20, 20, 160, 40, "M0 0H160V40H0Z", fill="#2255ee")
    item = text("List item", 44, 80)
    design = frame("Page", 0, 0, 200, 124, ground, text("Go on", 36, 28, color="#ffffff"), item, fill="#ffffff")
    design["children"].append(ellipse("Dot", 29, 90, 5, 5, fill="#111111"))
    css = """body {padding: 20px} ul {margin-top: 20px; padding: 0 24px}
        p {padding: 8px 16px; background: #25e; color: #fff}"""
    built = site(design, css, "<p>Go on</p><ul><li>List item</li></ul>")
    # As Figma gives a list: one text layer, whose box takes in the bullet.
    nodes = Path(built.design["nodes"])
    data = json.loads(nodes.read_bytes())
    layers = data["nodes"]["1:1"]["document"]["children"]
    layers.pop()
    layers[-1]["absoluteBoundingBox"]["x"] -= 24
    layers[-1]["absoluteBoundingBox"]["width"] += 24
    layers[-1] |= {"lineTypes": ["UNORDERED"]} if request.param == "said" else {}
    nodes.write_text(json.dumps(data))
    return built


def test_a_flattened_rectangle_is_a_box_and_a_bullet_is_the_lists(flattened, request):
    assert flattened.rows() == []
    assert flattened.rows("p {background: #2255e9}") == [("background-color", "#2255ee", "#2255e9")]
    named = {"said": "list-style-type", "left out": "paint"}[request.node.callspec.id]
    assert [row[0] for row in flattened.rows("ul {list-style: none}")] == [named]


def test_a_pass_is_not_swayed_by_the_one_before(flattened):
    def rows():
        return [(row.id, row.expected, row.fix) for row in flattened.judge("p {background: none; color: #fff}").failing]

    reading._last.clear()
    first = rows()
    assert flattened.rows() == []
    assert rows() == first != []
