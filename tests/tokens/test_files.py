"""Reading the files that a recipe's `tokens` names."""

import json

import pytest

from uiv_tasks.model.errors import UsageError
from uiv_tasks.model.limits import MAX_TOKENS_BYTES
from uiv_tasks.recipe.tokens import read_tokens
from uiv_tasks.sources.tokens.measures import same
from uiv_tasks.sources.tokens.names import VariableNames

BLUE = {"colorSpace": "srgb", "components": [0, 0, 1], "alpha": 1, "hex": "#0000FF"}
FIGMA = {"com.figma.variableId": "VariableID:1:2", "com.figma.codeSyntax": {"WEB": "var(--brand)"}}
PRIMITIVES = {
    "color": {
        "$type": "color",
        "blue": {"$value": BLUE, "$extensions": FIGMA},
        "red": {"$root": {"$value": "#f00"}, "pale": {"$value": {"hex": "#ff0000", "alpha": 0.5}}},
        "green": {"$value": {"colorSpace": "hsl", "components": [120, 100, 25]}},
    },
    "space": {"s": {"$value": 8}, "m": {"$value": "1rem"}, "l": {"$value": {"value": 1.5, "unit": "rem"}}},
    "roomy": {"$extends": "{space}"},
    "font": {"$type": "fontFamily", "$value": ["Inter", "sans-serif"]},
}
SHEET = """@import "tailwindcss";
/* --not: 1px; */
@theme inline {
  --color-*: initial;
  --color-brand: oklch(0.5 0.1 20);
}
@media (min-width: 40rem) { :root { --gap: var(--of-a-library) !important } }
"""


def read(project, **files):
    names = [name.replace("_", ".") for name in files]
    for name, content in zip(names, files.values(), strict=True):
        project.write(f"t/{name}", content if isinstance(content, str | bytes) else json.dumps(content, indent=1))
    project.recipe(tokens=[f"t/{name}" for name in names])
    return read_tokens(project.root, project.item().recipe.tokens)


def test_every_form_of_a_value_and_of_an_alias_is_read(project):
    mixed = {"colorSpace": "srgb", "components": [{"$ref": "a.json#/color/blue/$value/components/2"}, 0, 1]}
    aliases = {
        "link": {"$value": "{color.blue}"},
        "visited": {"$ref": "#/link"},
        "danger": {"$value": "{color.red}"},
        "gap": {"$value": {"$ref": "./a.json#/space/l/$value"}},
        "inset": {"$value": "{roomy.s}"},
        "mixed": {"$value": mixed},
    }
    found = {entry.name: entry for entry in read(project, a_json=PRIMITIVES, b_json=aliases).entries}
    wanted = {
        **dict.fromkeys(("color/blue", "link", "visited"), "#0000ff"),
        **{"color/red": "red", "danger": "red", "color/red/pale": "#ff000080", "color/green": "#008000"},
        **{"space/s": "8px", "inset": "8px", "space/m": "16px", "space/l": "24px", "gap": "24px"},
        **{"font": "Inter", "mixed": "#ff00ff"},
    }
    assert found.keys() == wanted.keys()
    assert [name for name, value in wanted.items() if not same(*found[name].values, value, 16)] == []
    assert (found["color/blue"].id, found["color/blue"].code_syntax) == ("VariableID:1:2", "var(--brand)")
    ((document, key),) = found["inset"].values.values()
    path, line = document.source(key).split(":")
    assert (project.root / path).read_text().split("\n")[int(line) - 1].strip() == '"s": {'


def test_an_alias_in_a_mode_means_that_mode(project):
    light, dark = ({"ink": {"$value": ink}, "text": {"$value": "{ink}"}} for ink in ("#000", "#fff"))
    entries = read(project, light_json=light, dark_json=dark, all_json={"icon": {"$value": "{text}"}}).entries
    assert [list(entry.values) for entry in entries if entry.name != "ink"] == [["#000"], ["#fff"], ["#000", "#fff"]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_files_read_the_same_however_they_are_saved(project, encoding):
    texts = {"a_json": json.dumps(PRIMITIVES, indent=1), "a_css": SHEET}
    files = read(project, **{name: text.replace("\n", "\r\n").encode(encoding) for name, text in texts.items()})
    assert len(files.entries) == 8
    assert [(one.name, one.value, one.source, one.in_theme) for one in files.properties] == [
        ("--color-brand", "oklch(0.5 0.1 20)", "t/a.css:5", True),
        ("--gap", "var(--of-a-library)", "t/a.css:7", False),
    ]


CHAIN = {f"t{n}": {"$value": f"{{t{n + 1}}}"} for n in range(2000)} | {"t2000": {"$value": 1}}
BAD = {
    "not JSON": ("a_json", '{\n"a": {"$value": 1},\n}', "t/a.json:3: is not valid JSON"),
    "no token": ("a_json", {"a": {"value": 1}}, "t/a.json: holds no token"),
    "a list": ("a_json", [1], "t/a.json: holds no token"),
    "cycle": ("a_json", {"g": {"a": {"$value": "{b}"}}, "b": {"$ref": "#/g/a"}}, ":3: g.a: its aliases form a cycle"),
    "cycle in a part": ("a_json", {"a": {"$value": {"color": ["{a}"]}}}, ":2: a: its aliases form a cycle: a -> a."),
    "nowhere": ("a_json", {"a": {"$value": 1}, "b": {"$value": "{c.d}"}}, ":5: b: its alias {c.d} names no token"),
    "$ref nowhere": ("a_json", {"a": {"$ref": "#/b"}}, "t/a.json:2: a: its $ref '#/b' leads nowhere"),
    "$ref unnamed": ("a_json", {"a": {"$ref": "b.json#/b"}}, "a: its $ref names 'b.json', which is not among"),
    "colour": ("a_json", {"a\x1b": {"$type": "color", "$value": {"components": [1]}}}, "a\\x1b: is not a colour"),
    "dimension": ("a_json", {"a": {"$value": {"value": "x", "unit": "px"}}}, "t/a.json:2: a: is not a dimension"),
    "chain": ("a_json", CHAIN, "t0: its aliases go deeper than the limit of 50"),
    "deep": ("a_json", '{"a":' * 60 + "1" + "}" * 60, "t/a.json: is deeper than the limit of 50"),
    "very deep": ("a_json", "[" * 100_000, "t/a.json: is deeper than the limit of 50"),
    "large": ("a_json", " " * (MAX_TOKENS_BYTES + 1), "t/a.json: is larger than the limit of 10,000,000 bytes"),
    "sheet cycle": ("a_css", ":root {\n--a: var(--b);\n--b: var(--a) }", "t/a.css:2: --a: its aliases form a cycle"),
    "sheet invalid": ("a_css", ':root {\n--a: "x;\n}', "t/a.css:2: --a: is not valid CSS"),
    "sheet empty": ("a_scss", "// it's --a: 1px\n$a: 1px;", "t/a.scss: defines no custom property"),
    "sheet deep": ("a_css", "a{" * 5000, "t/a.css: is deeper than the limit of 50"),
    "archive": ("a_zip", "", "tokens[1]: 't/a.zip' is neither a .json file nor a stylesheet"),
}


@pytest.mark.parametrize("case", BAD)
def test_a_bad_file_is_an_error_with_its_name_and_key(project, case):
    name, content, said = BAD[case]
    with pytest.raises(UsageError) as error:
        read(project, **{name: content})
    assert said in str(error.value)


def test_a_missing_file_in_the_defaults_exits_3(project):
    project.recipe()
    project.write("recipes/_defaults.yml", "tokens: design\\tokens.json\n")
    run = project.uiv("verify", "home")
    assert run.returncode == 3
    assert "recipes/_defaults.yml:1: tokens: 'design/tokens.json' is not a file" in run.stdout + run.stderr


def test_a_variable_is_matched_by_code_syntax_and_then_by_name():
    variables = ["--brand-500", "--ds-color-brand-500", "--colorBrand500", "--main", "--on-color-brand-500", "--500"]
    names = VariableNames(variables, ["Color/Brand/500", "on/color/brand/500", "space/500"])
    ranked = [["--main"], ["--colorBrand500"], ["--ds-color-brand-500"], ["--brand-500"]]
    assert names.ranked("Color/Brand/500", "var(--main, #00f)") == ranked
    assert names.ranked("space/500", "") == []
