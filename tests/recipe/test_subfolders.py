import os

import pytest

from uiv_tasks.model.errors import UsageError
from uiv_tasks.recipe.finding import find_yaml
from uiv_tasks.recipe.selection import project_root, select

GOOD = "url: site/index.html\ndesign: designs/home.png\n"


def names(project, *patterns):
    selection = select(project.root, patterns)
    return [item.name for item in selection.items] + [f"!{name}" for name in selection.invalid]


def test_a_recipe_in_a_subfolder_is_an_item_under_every_defaults_above_it(project):
    project.write("recipes/_defaults.yml", "locale: fr\ntimeout: 9\ndesign: a.png")
    project.write("recipes/shop/_defaults.YAML", "timeout: 8\nbudget: 2")
    project.write("recipes/shop/checkout/pay.YML", "url: a.html\nbudget: 3".encode("utf-16"))
    project.write("recipes/home.yml", "url: a.html")
    item = project.item("shop/checkout/pay")
    assert (item.recipe.locale, item.recipe.timeout, item.recipe.budget) == ("fr", 8, 3)
    assert item.shown(item.folder) == "specifications/shop/checkout/pay/ui-verification"
    assert project.item().recipe.timeout == 9
    for typed in ("shop", "shop/", "shop/*", "*pay", "recipes/shop", "recipes\\shop\\checkout\\pay.YML"):
        assert names(project, typed) == [item.name], typed
    project.write("recipes/shop/_defaults.YAML", "timeout: [")
    assert names(project) == ["home", "!shop/checkout/pay"]


def test_the_root_is_found_by_recipes_in_subfolders_but_not_by_data(project):
    project.write("recipes/checkout/pay.yml", GOOD)
    project.write("site/recipes/soups/leek.yml", "name: Leek\nsteps: [Chop]")
    assert project_root(project.root / "site") == project.root


@pytest.mark.parametrize(
    "text",
    [
        "ulr: a.html\ndesign: a.png",
        "url: a.html\ndesing: a.png",
        "URL: a.html\nFigma: x",
        "page: a.html\nframe: 3\nfigma: https://www.figma.com/design/K",
        "url: a.html",
        "url: a.html\n  design: a.png",
        "url:a.html\ndesign:a.png",
        "url: a.html\ndesign: {image: a.png",
        '{"url": "a.html", "design": "a.png"',
        "- url: a.html\n  design: a.png",
        "url: a.html\nurl: b.html\ndesign: a.png",
        b"url: caf\xe9.html\ndesign: a.png",
    ],
)
def test_a_broken_recipe_is_an_error(project, text):
    project.write("recipes/checkout/pay.yml", text)
    assert select(project.root).invalid["checkout/pay"].startswith("recipes/checkout/pay.yml:")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "name: Ada\nurl: https://example.com",
        "- url: a\n- url: b",
        "name: Shirt\nprice: 3\nvariants: [s, m]",
        "locale: fr\ntimeout: 3",
        "user:\n  url: a\n  design: b",
        "{{ template }}: [",
        b"\xff\xfe\x00\x00\x01",
        "rows:\n" + "  - {url: a, design: b}\n" * 60_000,
    ],
    ids=lambda text: repr(text[:30]),
)
def test_other_yaml_is_left_alone(project, text):
    project.recipe()
    project.write("recipes/demo/data.yml", text)
    assert (names(project), select(project.root).left_alone) == (["home"], ["demo/data"])
    with pytest.raises(UsageError, match="is taken for data"):
        project.item("demo/data")


def test_a_canned_reply_and_what_is_set_aside_are_no_items(project):
    project.recipe(routes=[{"url": "**/api", "file": "recipes/data/reply.yml"}])
    project.write("recipes/data/reply.yml", "url: /next")
    for name in ("_old/a", ".trash/a", "a/_draft", "a/.b", "a/node_modules/b"):
        project.write(f"recipes/{name}.yml", GOOD)
    assert names(project) == ["home"]


def test_links_are_followed_once(project):
    project.write("recipes/real/a.yml", GOOD)
    project.write("elsewhere/b.yml", GOOD)
    links = {"again": "real", "shared": "../elsewhere", "up": "..", "real/loop": "loop", "real/gone.yml": "nothing"}
    for name, target in links.items():
        (project.root / "recipes" / name).symlink_to(target)
    assert names(project) == ["real/a", "shared/b", "!real/gone"]


def test_a_junction_does_not_rename_the_recipes_of_its_folder(project, system, monkeypatch):
    class AsOnWindows(type(project.root)):
        """An entry that, like a junction, does not say that it is a symbolic link."""

        path = property(str)

        def is_symlink(self):
            return False

    project.write("recipes/real/a.yml", GOOD)
    for name in ("again", "same"):
        (project.root / "recipes" / name).symlink_to("real")
    system("win32")
    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", lambda path, real=os.scandir: [AsOnWindows(one.path) for one in real(path)])
        assert list(find_yaml(project.root).files) == ["real/a"]


def test_a_folder_that_cannot_be_read_is_an_error(project, monkeypatch):
    def scandir(path, real=os.scandir):  # Permissions do not bind the superuser.
        if str(path).endswith("locked"):
            raise PermissionError(13, "Permission denied")
        return real(path)

    project.write("recipes/locked/a.yml", GOOD)
    monkeypatch.setattr(os, "scandir", scandir)
    for patterns in ([], ["locked"], ["locked/a"]):
        assert select(project.root, patterns).problems[0].startswith("recipes/locked/: cannot be read")
