import pytest
import yaml
from jsonschema import Draft7Validator

from uiv_tasks.model.errors import UsageError
from uiv_tasks.pipeline.reuse import inputs_fingerprint
from uiv_tasks.recipe.selection import select
from uiv_tasks.setup.json_schema import schema_text

BUTTON = """\
url: site/index.html
design: {image: a.png, nodes: a.json}
tolerances: {length: 3}
variants:
  small: {design: {node: 1-2}, tolerances: {color: 4}}
  live: {figma: "https://www.figma.com/design/K/S?node-id=1-2", url: site/wrong.html}
  plain:
"""


def names(project, *patterns):
    selection = select(project.root, patterns)
    return [item.name for item in selection.items] + [f"!{name}" for name in selection.invalid]


def test_a_variants_keys_lie_over_the_recipes(project):
    project.write("recipes/button.yml", BUTTON)
    small, live, plain = (item.recipe for item in select(project.root).items)
    assert (small.design.image, small.design.nodes, small.design.node) == ("a.png", "a.json", "1:2")
    assert (small.tolerances.length, small.tolerances.color, plain.tolerances.color) == (3, 4, 1)
    assert (live.design, live.url, plain.design.node) == (None, "site/wrong.html", None)
    assert Draft7Validator(yaml.safe_load(schema_text())).is_valid(yaml.safe_load(BUTTON))


def test_defaults_may_give_every_recipe_variants(project):
    project.write("recipes/_defaults.yml", "variants:\n  light:\n  dark: {color_scheme: dark, figma: figma.com/x}")
    project.write("recipes/a.yml", "url: a.html\ndesign: a.png\nvariants: {dark: {design: {scale: 2}}}")
    project.write("recipes/b.yml", "url: a.html\ndesign: a.png\nvariants:")
    assert names(project) == ["a.light", "a.dark", "b"]
    dark = project.item("a.dark").recipe
    assert (dark.color_scheme, dark.figma, dark.design.image, dark.design.scale) == ("dark", None, "a.png", 2)


@pytest.mark.parametrize(
    ("recipe", "variant", "folder"),
    [
        ({}, {}, "b.v/ui-verification"),
        ({"label": "ar"}, {}, "b.v/ui-verification/ar"),
        ({"task": "T"}, {}, "T/ui-verification/b.v"),
        ({"task": "T", "label": "ar"}, {}, "T/ui-verification/ar.v"),
        ({"task": "T", "label": "ar"}, {"label": "fr"}, "T/ui-verification/fr"),
        ({"task": "T"}, {"task": "T"}, "T/ui-verification"),
        ({}, {"task": "b"}, "b/ui-verification"),
    ],
)
def test_each_variant_has_its_own_folder(project, recipe, variant, folder):
    project.recipe("b", **recipe, variants={"v": variant, "w": {}})
    item = project.item("b.v")
    assert (item.shown(item.folder), item.recipe_name, item.variant) == (f"specifications/{folder}", "b", "v")
    assert names(project) == ["b.v", "b.w"]


@pytest.mark.parametrize(
    ("pattern", "found"),
    [
        ("button", "small live plain"),
        ("recipes/button.yml", "small live plain"),
        (".\\recipes\\button.yml", "small live plain"),
        ("*ton", "small live plain"),
        ("button.*l*", "small live plain"),
        ("*.live,button.small", "live small"),
    ],
)
def test_choosing_variants(project, pattern, found):
    project.write("recipes/button.yml", BUTTON)
    project.recipe("button.group")
    expected = [f"button.{name}" for name in found.split()]
    assert names(project, pattern) == expected


def test_a_command_for_one_item_lists_the_choice(project):
    project.write("recipes/button.yml", BUTTON)
    with pytest.raises(UsageError, match="Name one: button.small, button.live, button.plain"):
        project.item("button")
    with pytest.raises(UsageError, match="no such variant. The nearest is 'button.small'"):
        project.item("button.smal")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        *((f'"{name}": {{}}', "cannot name a folder") for name in ("../../x", "..", "a/b", "a=b", "", "x" * 300)),
        ("x: {selecter: a}", "variants.x.selecter: unknown key"),
        ("x: {task: ../up}", "variants.x.task: must name a folder"),
        ("x: {task: button.small}", "would share the folder"),
        ("SMALL: {}", "would share the folder"),
        ("x: dark", "variants.x: must be a mapping"),
        ("x: {variants: {y: {}}}", "cannot have variants"),
        ("x: {url: null}", "variants.x.url: has no value"),
        ("group: {}", "also the name of recipes/button.group.yml"),
    ],
)
def test_a_bad_variant_is_told_with_its_line_and_spares_the_others(project, line, message):
    project.write("recipes/button.yml", f"{BUTTON}  {line}\n")
    project.recipe("button.group")
    selection = select(project.root)
    assert [one for one in selection.problems if one.startswith("recipes/button.yml:8: ") and message in one]
    assert {"button.live", "button.plain"} <= {item.name for item in selection.items}
    assert not selection.invalid.keys() & {item.name for item in selection.items}


@pytest.mark.parametrize(
    ("text", "message"),
    [("variants: [a, b]", "must map each name"), ("variant: {a: {}}", "is `variants`"), ("variants: {a", "not valid")],
)
def test_a_recipe_that_cannot_be_read_answers_for_any_variant(project, text, message):
    project.write("recipes/button.yml", f"url: a.html\ndesign: a.png\n{text}")
    project.recipe("card", variants={"dark": {}})
    assert message in select(project.root, ["button.a"]).invalid["button"]
    assert names(project, "*.dark") == ["card.dark", "!button"]
    assert names(project, "card") == ["card.dark"]


def test_editing_one_variant_leaves_the_others_current(project):
    def fingerprints(**variants):
        project.recipe(sources=["site/**"], variants=variants)
        return [inputs_fingerprint(project.item(name)) for name in ("home.a", "home.b")]

    before, after = fingerprints(a={}, b={}), fingerprints(new={}, a={}, b={"locale": "fr"})
    assert before[0] == after[0]
    assert before[1] != after[1]
