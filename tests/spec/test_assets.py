"""`uiv assets`: each icon and picture once, from the source or from the render, and never over a file of the user's."""

import json
from io import BytesIO

import pytest
from PIL import Image, ImageDraw

from tests import made
from tests.figma.made import encoded
from tests.figma.replay import Replay
from uiv_tasks.model.errors import UsageError
from uiv_tasks.setup.design_only import subject_of
from uiv_tasks.spec.assets import told, write_assets
from uiv_tasks.spec.describe import describe

RED, BLUE = (220, 38, 38), (37, 99, 235)
PHOTO = {"type": "IMAGE", "scaleMode": "FILL", "imageRef": "abc"}


def design(*names):
    """Two triangles on two grounds, a bar, and a photo with a word on it."""

    def icon(name, x, height):
        return made.frame(name, x, 10, 24, 24, made.vector("Vector", 4, 4, 16, height, "M0 0", fill="#dc2626"))

    first, second = names or ("Play", "Minus")
    ground = made.frame("Ground", 40, 0, 40, 44, icon(first, 10, 16), fill="#eeeeee")
    photo = made.frame("Beach.JPG", 0, 50, 160, 50, made.text("Hi", 20, 10, color="#ffffff"), fill=PHOTO)
    page = made.frame("Page", 0, 0, 160, 100, icon(first, 10, 16), ground, icon(second, 90, 6), photo, fill="#ffffff")
    image = Image.new("RGB", (320, 200), "white")
    draw = ImageDraw.Draw(image)
    draw.rectangle((80, 0, 159, 87), "#eeeeee")
    for left in (28, 108):
        draw.polygon([(left, 28), (left + 31, 44), (left, 59)], RED)
    draw.rectangle((188, 28, 219, 39), RED)
    draw.rectangle((0, 100, 319, 199), BLUE)
    draw.rectangle((44, 130, 50, 160), "white")
    return made.reply(page), encoded(image)


def save(project, *names):
    reply, png = design(*names)
    project.write("designs/home.json", json.dumps(reply))
    project.write("designs/home.png", png)
    project.recipe()


def write(project):
    return write_assets(subject_of(project.root, ["home"]), project.root / "out", "out")


def test_each_is_cut_once_under_the_specs_name_without_its_ground_or_what_lies_on_it(project):
    save(project)
    written = write(project)
    named = [(asset.name, asset.uses) for asset in describe(subject_of(project.root, ["home"])).assets]
    assert sorted(named) == [("beach.png", 1), ("minus.png", 1), ("play.png", 2)]
    assert sorted(path.name for path in (project.root / "out").iterdir()) == sorted(name for name, _ in named)
    play = Image.open(project.root / "out/play.png")
    assert (play.size, play.getpixel((12, 24)), play.getpixel((1, 1))[3]) == ((48, 48), (*RED, 255), 0)
    assert Image.open(project.root / "out/beach.png").getcolors() == [(320 * 100, BLUE)]
    assert "beach.png: cut from the render; what lay on it is painted over" in told(written)


@pytest.mark.parametrize("names", [("../../up", "/etc/x"), ("C:\\x", "..\\x"), ("NUL", "con"), ("図", "."), ("A", "a")])
def test_no_name_leads_outside_the_folder_or_onto_another(project, names):
    save(project, *names)
    files = [asset.file for asset in write(project).assets]
    assert len({name.casefold() for name in files}) == 3 and not {"nul.png", "con.png"} & set(files)
    assert sorted(path.name for path in (project.root / "out").iterdir()) == sorted(files)


def test_no_file_is_overwritten_or_written_through_a_link(project):
    save(project)
    project.write("out/play.png", "mine")
    (project.root / "out/minus.png").symlink_to(project.root / "elsewhere.png")
    assert {asset.file: asset.status for asset in write(project).assets} == {
        "play.png": "kept",
        "minus.png": "kept",
        "beach.png": "written",
    }
    again = project.uiv("assets", "home", "--out", "out")
    assert again.returncode == 0 and "NOT WRITTEN" in again.stdout and "already there" in again.stdout
    assert (project.root / "out/play.png").read_text() == "mine" and not (project.root / "elsewhere.png").exists()
    assert project.uiv("assets", "home", "--out", "dodo.py").returncode == 3


def test_a_linked_design_gives_svgs_and_originals_in_two_calls_and_the_rest_from_the_render(project, monkeypatch):
    reply, png = design()
    original = encoded(Image.new("RGB", (900, 600), BLUE), "JPEG")
    with Replay() as api:
        document = reply["nodes"]["1:1"]["document"]
        link = api.add(document, png)
        icons = [layer["id"] for layer in made.layers.walk(document) if layer["name"] == "Play"]
        api.svgs = dict.fromkeys(icons, b'<svg width="24" height="24" viewBox="0 0 24 24" fill="none"><path/></svg>')
        api.fills = {"abc": original}
        for name, value in api.env.items():
            monkeypatch.setenv(name, value)
        project.recipe(figma=link)
        origins = {asset.file: asset.origin for asset in write(project).assets}
        write(project)
    assert origins == {"play.svg": "svg", "minus.png": "render", "beach.jpg": "original"}
    assert api.calls == ["nodes", "images", "images", "fills"]
    assert b'viewBox="0 0 24 24"' in (project.root / "out/play.svg").read_bytes()
    assert Image.open(BytesIO((project.root / "out/beach.jpg").read_bytes())).size == (900, 600)


def only(project, root, image, **design):
    project.write("designs/home.json", json.dumps(made.reply(root)))
    project.write("designs/home.png", encoded(image))
    project.recipe(design={"nodes": "designs/home.json", "image": "designs/home.png", **design})
    return describe(subject_of(project.root, ["home"]))


@pytest.mark.parametrize("cut_out, file, size", [(False, "hero.png", (160, 100)), (True, "copy.png", (60, 50))])
def test_an_image_that_fills_the_frame_or_lies_behind_it_is_an_asset(project, cut_out, file, size):
    hero = made.frame(
        "Hero", 0, 0, 160, 100, made.frame("Copy", 0, 0, 60, 50, made.text("Hi", 20, 10), id="7:7"), fill=PHOTO
    )
    (top,) = only(project, hero, Image.new("RGB", (160, 100), BLUE), **({"node": "7:7"} if cut_out else {})).tree
    assert (top.kind, top.asset, "background-color" in top.css) == ("picture", file, False)
    write(project)
    assert Image.open(project.root / "out" / file).getcolors() == [(size[0] * size[1], BLUE)]


def test_a_design_that_is_one_icon_gives_it_its_name_and_says_that_it_has_no_fill(project):
    icon = made.frame("Icon/Star", 0, 0, 24, 24, made.vector("Vector", 4, 4, 16, 16, "M0 0", fill="#dc2626"))
    spec = only(project, icon, Image.new("RGB", (24, 24), "white"))
    assert [asset.name for asset in spec.assets] == ["icon-star.png"]
    assert "no fill of its own" in spec.notes[-1]


def test_a_drawing_is_one_file_wherever_it_lies_on_the_pixels(project):
    logos = [made.vector("Logo", x, 10, 20.5, 20, "M0 0", fill="#dc2626") for x in (10, 60.75)]
    image = Image.new("RGB", (400, 160), "white")
    for left in (40, 243):
        ImageDraw.Draw(image).polygon([(left, 40), (left + 81, 80), (left, 119)], RED)
    spec = only(project, made.frame("Page", 0, 0, 100, 40, *logos, fill="#ffffff"), image)
    assert [(asset.name, asset.uses) for asset in spec.assets] == [("logo.png", 2)]
    assert [(node.x, node.width) for node in spec.tree[0].children] == [(10, 21), (60.75, 21)]


@pytest.mark.parametrize("out, said", [("", "name is empty"), ("dodo.py/icons", "dodo.py is a file")])
def test_what_cannot_be_a_folder_is_refused(project, out, said):
    save(project)
    with pytest.raises(UsageError, match=said):
        write_assets(subject_of(project.root, ["home"]), project.root / out, out)
