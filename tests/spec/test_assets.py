"""`uiv assets`: each icon and picture once, from the source or from the render, and never over a file of the user's."""

import json
from io import BytesIO

import pytest
from PIL import Image, ImageDraw

from tests import made
from tests.figma.made import encoded
from tests.figma.replay import Replay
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


def test_a_linked_design_gives_svgs_and_originals_in_two_calls_and_the_rest_from_the_render(project):
    reply, png = design()
    original = encoded(Image.new("RGB", (900, 600), BLUE), "JPEG")
    with Replay() as api:
        document = reply["nodes"]["1:1"]["document"]
        link = api.add(document, png)
        icons = [layer["id"] for layer in made.layers.walk(document) if layer["name"] == "Play"]
        api.svgs = dict.fromkeys(icons, b'<svg width="24" height="24" viewBox="0 0 24 24" fill="none"><path/></svg>')
        api.fills = {"abc": original}
        project.write(".env", "".join(f"{name}={value}\n" for name, value in api.env.items()))
        project.recipe(figma=link)
        origins = {asset.file: asset.origin for asset in write(project).assets}
        write(project)
    assert origins == {"play.svg": "svg", "minus.png": "render", "beach.jpg": "original"}
    assert api.calls == ["nodes", "images", "images", "fills"]
    assert b'viewBox="0 0 24 24"' in (project.root / "out/play.svg").read_bytes()
    assert Image.open(BytesIO((project.root / "out/beach.jpg").read_bytes())).size == (900, 600)
