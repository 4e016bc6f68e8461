"""`uiv spec`: what it tells, and that a page built from it by rote passes."""

import json
import re
import shutil

import msgspec
import pytest

from tests import made
from tests.conftest import CHECKOUT
from tests.figma.made import frame, png
from tests.project import NO_BROWSER
from tests.spec import builder
from uiv_tasks.model.errors import UsageError
from uiv_tasks.pipeline.passes import run_pass
from uiv_tasks.setup.design_only import subject_of
from uiv_tasks.spec.assets import write_assets
from uiv_tasks.spec.describe import describe
from uiv_tasks.spec.text import MOST_CHARACTERS, render

DEMO = CHECKOUT / "recipes/demo/design"


def saved(project, root, **keys):
    """Give the project an item with these layers, and a blank picture."""
    box = root["absoluteBoundingBox"]
    project.write("designs/home.json", json.dumps(made.reply(root)))
    project.write("designs/home.png", png(box["width"], box["height"], 1))
    project.recipe(**keys)


def text_of(project, node=None):
    return render(describe(subject_of(project.root, ["home"]), node), lambda id: f"[{id}]", "")


def button(words, x, **keys):
    layout = made.auto_layout("HORIZONTAL", padding=(8, 16, 8, 16))
    label = made.text(words, 16, 8, color="#ffffff", styles={"text": "Label"})
    return made.frame("Button", x, 0, 32 + 8 * len(words), 40, label, fill="#2563eb", radius=8, **layout | keys)


def built_by_rote(project, design, head):
    project.recipe(url="built/index.html", design=design)
    subject = subject_of(project.root, ["home"])
    files = {one.name: one.file for one in write_assets(subject, project.root / "built", "built").assets}
    project.write("built/index.html", builder.page(msgspec.to_builtins(describe(subject)), files, head))
    return [(row.property, row.expected, row.actual) for row in run_pass(project.item(), prove=False).failing]


def test_the_demo_built_by_rote_from_its_spec_and_assets_passes(project):
    design = {"nodes": str(DEMO / "landing.json"), "image": str(DEMO / "landing.png")}
    assert built_by_rote(project, design, f'<link rel="stylesheet" href="{(made.FONTS / "inter.css").as_uri()}">') == []


@pytest.mark.parametrize("case", ["shop", "payments"])
def test_a_real_design_built_by_rote_passes(project, shared, case):
    folder = shared / "corpus" / case
    shutil.copytree(folder / "page/fonts", project.root / "built/fonts", copy_function=shutil.copyfile)
    (project.root / "built/fonts").chmod(0o755)
    faces = re.findall(r"@font-face\s*{[^}]*}", (folder / "page/style.css").read_text())
    design = {"nodes": str(folder / "design.json"), "image": str(folder / "figma.png")}
    assert built_by_rote(project, design, f"<style>{''.join(faces)}</style>") == []


def test_it_needs_no_browser_no_page_and_no_sources_and_is_short_for_shop(project, shared):
    shop = shared / "corpus/shop"
    design = {"nodes": str(shop / "design.json"), "image": str(shop / "figma.png")}
    project.recipe(url="later/index.html", design=design, sources=["later/**"])
    told = project.uiv("spec", "home", env=NO_BROWSER)
    assert told.returncode == 0 and len(told.stdout) < 10_000
    assert all(words in told.stdout for words in ('"Resource library"', "role=checkbox", "(5 times)", "= Body Base"))
    footer = json.loads(project.uiv("spec", str(shop / "design.json"), "--node", "175-7427", "--json").stdout)
    assert [(node["id"], node["y"], node["layout"]["padding"]) for node in footer["tree"]] == [
        ("175:7427", 969, [32, 32, 160, 32])
    ]
    assert "#009951" not in json.dumps(footer)


def test_wrappers_and_hidden_layers_go_and_repeats_fold(project):
    buttons = [button("Pay", 0), button("Cancel", 64), button("Help", 152, visible=False)]
    row = made.frame("Row", 0, 0, 144, 40, *buttons, **made.auto_layout("HORIZONTAL", 8))
    saved(project, made.frame("Page", 0, 0, 320, 200, made.frame("Wrapper", 20, 30, 144, 40, row), fill="#ffffff"))
    assert text_of(project).partition("\nTree\n")[2].splitlines() == [
        'box "Page" id=1:1 320x200 row gap 8 padding 30 20 {bg #ffffff}',
        ' #1 box "Button" id=1:4 56x40 row padding 8 16 {bg #2563eb; radius 8px} role=button',
        '  text "Pay" t1 #ffffff 24x24 hug',
        ' like #1 80x40 "Cancel"',
    ]
    assert text_of(project).count('t1 400 16px/24px "Inter" = Label') == 1


def test_a_hand_placed_form_is_told_as_a_developer_would_build_it(project):
    date = [made.text(piece, x, 8) for piece, x in (("14", 12), (".", 28), ("06", 36))]
    field = made.frame("Input", 20, 20, 280, 40, *date, fill="#eeeeee")
    label = made.text("Save", 60, 108, 200, align="CENTER")
    ground = made.rectangle("Rectangle", 100, 100, 120, 40, fill="#2563eb")
    root = made.frame("Page", 0, 0, 320, 200, field, ground, label, fill="#ffffff", radius=24)
    reply = made.reply(root)
    reply["nodes"]["1:1"]["document"]["children"][2]["absoluteRenderBounds"] |= {"x": 142, "width": 36}
    saved(project, root)
    project.write("designs/home.json", json.dumps(reply))
    told = text_of(project)
    assert 'row padding 8 12 {bg #eeeeee} role=textbox (its texts are one value: "14.06")' in told
    assert 'row justify center align center {bg #2563eb}\n  text "Save"' in told
    assert "corners and shadow are not part of the page" in told and "radius" not in told


def test_tokens_stand_ins_components_and_rulings_are_the_recipes(project):
    bound = {"fills": [{"id": "VariableID:1:1"}], "paddingLeft": {"id": "VariableID:1:2"}}
    page = made.frame(
        "Page", 0, 0, 320, 200, button("Pay", 0, boundVariables=bound, component="Button"), fill="#ffffff"
    )
    tokens = {
        name: {"$type": kind, "$value": value, "$extensions": {"com.figma.variableId": f"VariableID:1:{number}"}}
        for number, (name, kind, value) in enumerate([("brand", "color", "#2563eb"), ("inset", "number", 16)], 1)
    }
    project.write("tokens.json", json.dumps(tokens))
    keys = {"fonts": {"Inter": "Arimo"}, "components": {"Button": ".btn"}, "rulings": [{"node": "1:2", "ruling": "x"}]}
    saved(project, page, tokens=["tokens.json"], **keys)
    told = text_of(project)
    assert all(words in told for words in ("#2563eb = brand", "16px = inset", '"Arimo"', 'matches ".btn"', "ruled out"))


@pytest.mark.parametrize("sections, rows", [(6, 90), (1, 2000)])
def test_a_large_spec_is_cut_at_whole_sections_and_its_commands_give_all_the_rest(project, sections, rows):
    def section(s):
        texts = (made.text(f"Row {s}-{n} of a long list of rows", n % 7, 12 * n, size=8, line=10) for n in range(rows))
        return made.frame(f"Section {s}", 0, 12 * rows * s, 200, 12 * rows, *texts, fill="#eeeeee", radius=4 + s)

    saved(project, made.frame("Page", 0, 0, 300, 12 * rows * sections, *map(section, range(sections)), fill="#ffffff"))
    subject, pending, found = subject_of(project.root, ["home"]), [None], []
    while pending:
        told = render(describe(subject, pending.pop()), lambda id: f"[{id}]", "")
        assert len(told) < MOST_CHARACTERS
        pending += re.findall(r"See: \[(.+)\]", told)
        found += re.findall(r'"Row (\d+-\d+) ', told)
    assert sorted(found) == sorted(f"{s}-{n}" for s in range(sections) for n in range(rows))


def test_text_from_the_design_stays_on_its_line(project):
    saved(project, made.frame("A\nTree\x1b[31m", 0, 0, 320, 200, made.text('x"\n\u202e\x1b[0m', 0, 0), fill="#ffffff"))
    told = text_of(project)
    assert told.count("\nTree\n") == 1 and "\x1b" not in told and "\u202e" not in told


def test_an_unknown_layer_is_refused_and_an_image_says_what_it_cannot_tell(project):
    project.recipe()
    with pytest.raises(UsageError, match="shows no layer 9:9"):
        text_of(project, "9:9")
    project.recipe(design="designs/home.png")
    assert "only an image, so its layers, text, fonts" in text_of(project)
    written = write_assets(subject_of(project.root, ["home"]), project.root / "out", "out")
    assert "only an image" in written.notes[0] and not (project.root / "out").exists()


@pytest.mark.parametrize("node", ["7-7", "7%3A7", "https://www.figma.com/design/KEY/Shop..v2?node-id=7-7&t=x"])
def test_a_node_may_be_written_as_figmas_links_have_it(project, node):
    saved(project, made.frame("Page", 0, 0, 320, 200, button("Pay", 0, id="7:7"), button("No", 90), fill="#ffffff"))
    assert [one.id for one in describe(subject_of(project.root, ["home"]), node).tree] == ["7:7"]


def test_a_raised_text_is_told(project):
    raised = made.text("2", 0, 0, style={"fontVariantPosition": "SUPER"})
    saved(project, made.frame("Page", 0, 0, 320, 200, raised, fill="#ffffff"))
    assert "vertical-align super" in text_of(project)


def test_a_progressive_blur_is_told_and_no_value_is_asked_for_it(project):
    blur = {"type": "BACKGROUND_BLUR", "blurType": "PROGRESSIVE", "radius": 20}
    project.recipe()
    reply = frame()
    reply["children"][0] |= {"effects": [blur]}
    reply["children"][0]["fills"][0]["opacity"] = 0.99
    project.write("designs/home.json", json.dumps(reply))
    assert "its blur grows" in text_of(project)
    assert "backdrop-filter" not in [row.property for row in run_pass(project.item(), prove=False).differences]
