import pytest

from uiv_tasks.formats.rules import Tolerances
from uiv_tasks.model.errors import UsageError
from uiv_tasks.recipe.env import read_env, with_addresses
from uiv_tasks.recipe.schema import Command, Step
from uiv_tasks.recipe.selection import project_root, select

START = "url: site/index.html\ndesign: designs/home.png\n"


def load(project, text):
    project.write("recipes/home.yml", text)
    return project.item()


def test_yaml_traps(project):
    item = load(project, "url: a b.html\ndesign: {image: d\\a b.png, node: 12:34}\ntask: 007\nlabel: 1.10\nlocale: no")
    recipe = item.recipe
    assert (recipe.url, recipe.design.image, recipe.design.node, recipe.locale) == (
        "a b.html",
        "d/a b.png",
        "12:34",
        "no",
    )
    assert item.shown(item.folder) == "specifications/007/ui-verification/1.10"


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("localhost:5173/a?b=c", "http://localhost:5173/a?b=c"),
        ("127.0.0.1/index.html", "http://127.0.0.1/index.html"),
        ("shop.test/cart", "http://shop.test/cart"),
        ("example.com/a.html", "https://example.com/a.html"),
        ("index.html", "index.html"),
        ("./site/index.html#top", "./site/index.html#top"),
        ("my.site/index.html", "my.site/index.html"),
    ],
)
def test_addresses_without_a_scheme(project, written, meant):
    project.write("my.site/index.html", "")
    project.recipe(url=written)
    assert project.item().recipe.url == meant


def test_a_list_under_auth_is_its_steps(project):
    assert load(project, START + "auth: [{press: Enter}]").recipe.auth.steps == [Step(action="press", value="Enter")]


def test_short_forms(project):
    recipe = load(
        project,
        START
        + """
steps:
  - click: "text=Pay"
  - press: Enter
  - fill: {selector: "#q", value: 007}
  - fill: "#r"
    value: ""
  - {action: hover, selector: a}
rulings: {node: 12-35, ruling: Not part of the page.}
sources: ./site/**
reviewer: look --at "the page"
fixer: {command: [mend, -x]}
""",
    ).recipe
    assert recipe.steps == [
        Step(action="click", selector="text=Pay"),
        Step(action="press", value="Enter"),
        Step(action="fill", selector="#q", value="007"),
        Step(action="fill", selector="#r", value=""),
        Step(action="hover", selector="a"),
    ]
    assert recipe.rulings[0].node == "12:35"
    assert (recipe.reviewer, recipe.fixer) == (
        Command(command=["look", "--at", "the page"]),
        Command(command=["mend", "-x"]),
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (START + "selecter: a", "recipes/home.yml:3: selecter: unknown key. The nearest valid key is `selector`."),
        (START + "steps:\n  - clik: a", ":4: steps[1].clik: unknown key. The nearest valid key is `click`."),
        (START + "steps:\n  - click: #pay", ":4: steps[1].click: has no value, since `#`"),
        (START + "steps:\n  - fill: a", ":4: steps[1]: `fill` needs a `value`"),
        (START + "steps:\n  - click: a\n    hover: b", ":5: steps[1].hover: is a second action"),
        (START + "rulings:\n  - ruling: words", ":4: rulings[1]: covers nothing"),
        (START + "rulings:\n  - {selector: ul, only: colour, ruling: Why}", ":4: rulings[1].only: "),
        (START + "rulings:\n  - {difference: d-4f2a, only: content, ruling: Why}", ":4: rulings[1].only: goes with"),
        (START + "tolerances:\n  length: -1", ":4: tolerances.length: must be from 0"),
        (START + "task: ../up", ":3: task: must name a folder inside specifications/"),
        (START + "task: /tmp/x", ":3: task: must name a folder"),
        (START + "label: a/b", ":3: label: must name a folder"),
        (START + "label: iteration-1", ":3: label: is a name that uiv uses"),
        (START + "sources:\n  - site/**\n  - sit/**", ":5: sources[2]: 'sit/**' matches no file"),
        (START + "locale: ${UIV_TEST_UNSET}", ":3: locale: ${UIV_TEST_UNSET} is not set"),
        (START + "figma: https://www.figma.com/design/K/S", "design: cannot be given with `figma`"),
        ("url: a.html", "home.yml:1: figma: is missing"),
        ("", "url: is missing"),
        ("url: /checkout\ndesign: a.png", ":1: url: is neither a web address nor an .html file"),
        ("url: ftp://localhost/a\ndesign: a.png", "url: must start with http"),
        ("url: http://localhost:port/\ndesign: a.png", "url: has no valid host and port"),
    ],
)
def test_invalid_recipes(project, text, message):
    with pytest.raises(UsageError) as error:
        load(project, text)
    assert message in str(error.value)


def test_defaults_lie_under_the_item(project):
    project.write(
        "recipes/_defaults.yaml", "figma: figma.com/x\nlocale: fr\ntimeout: 9\ntolerances: {length: 3, color: 4}"
    )
    recipe = load(project, START + "locale: de\ntolerances: {color: 2}").recipe
    assert (recipe.figma, recipe.locale, recipe.timeout) == (None, "de", 9)
    assert recipe.tolerances == Tolerances(length=3, color=2)
    project.write("recipes/_defaults.yaml", "\ntimout: 9")
    with pytest.raises(UsageError, match="recipes/_defaults.yaml:2: timout"):
        project.item()


def test_variables_are_filled_in_but_not_in_what_is_shown(project, monkeypatch):
    project.write(".env", "BASE=localhost:1\r\nexport KEY='s3cret word'\r\nWAIT=4\r\n".encode("utf-16"))
    monkeypatch.setenv("BASE", "localhost:3000")
    monkeypatch.setenv("KEY", "")
    item = load(
        project, "url: ${BASE}/?k=${KEY}\ndesign: a.png\ntimeout: ${WAIT}\nlocale: ${UIV_NONE:-fr}\nclock: $${A}"
    )
    assert item.recipe.url == "http://localhost:3000/?k=s3cret word"
    assert (item.recipe.timeout, item.recipe.locale, item.recipe.clock) == (4, "fr", "${A}")
    assert item.written.url == "${BASE}/?k=${KEY}"
    assert item.redacted("http://me:pw@localhost:3000/?k=s3cret%20word") == "http://localhost:3000/?k=${KEY}"
    assert with_addresses(item.written.url, item.env) == "localhost:3000/?k=${KEY}"
    assert "s3cret" not in repr(item)


def test_a_folder_called_env_is_not_read(tmp_path):
    (tmp_path / ".env").mkdir()
    assert "PATH" in read_env(tmp_path)


@pytest.mark.parametrize(
    ("patterns", "names"),
    [([], "a-1 a-2 b"), (["b"], "b"), (["b, a-1", "b"], "b a-1"), (["a-*"], "a-1 a-2"), (["recipes/b.yml"], "b")],
)
def test_choosing_items(project, patterns, names):
    for name in ("a-1", "a-2", "b", "_draft"):
        project.recipe(name)
    assert [item.name for item in select(project.root, patterns).items] == names.split()


def test_an_unknown_item_names_the_nearest(project):
    project.recipe("checkout")
    with pytest.raises(UsageError, match="no item 'chekout'.*nearest is 'checkout'"):
        select(project.root, ["chekout"])


def test_items_may_not_share_a_folder_or_a_name(project):
    project.recipe("a", task="PAY-1")
    project.recipe("b", task="pay-1")
    project.recipe("c", task="PAY-1", label="ar")
    project.recipe("d")
    project.write("recipes/d.yaml", START)
    selection = select(project.root, ["a,c,d"])
    assert [item.name for item in selection.items] == ["c"]
    assert "'a' and 'b' (recipes/b.yml) would share the folder" in selection.invalid["a"]
    assert "recipes/d.yaml and recipes/d.yml" in selection.invalid["d"]


def test_the_root_is_found_from_below_but_not_across_repositories(project):
    project.recipe()
    assert project_root(project.root / "site") == project.root
    (project.root / "site/.git").mkdir()
    assert project_root(project.root / "site") == project.root / "site"
