"""Things are also compared as drawn, and a row that was read from pixels needs the pictures to differ."""

import pytest
from PIL import Image, ImageDraw, ImageOps

from tests.made import frame, text
from uiv_tasks.judge.checks.drawn.verdict import OTHER_DRAWING
from uiv_tasks.judge.measure.drawings import agree, compare_drawings, compare_shapes
from uiv_tasks.judge.measure.noise import DesignPicture
from uiv_tasks.judge.measure.pixels import Picture
from uiv_tasks.model.geometry import Rect

WORDS = "Shipping today, gladly"
ICON = Rect(8, 8, 24, 24)


@pytest.fixture(scope="module")
def note(site):
    design = frame("Note", 0, 0, 360, 200, text(WORDS, 20, 20), text("Thank you", 20, 64), fill="#ffffff")
    css = "body {padding: 20px} p {width: fit-content; margin-bottom: 20px}"
    return site(design, css, f'<p class="first">{WORDS}</p><p>Thank you</p>')


@pytest.mark.parametrize(
    ("css", "row"),
    [
        (".first {transform: scaleX(-1)}", ("transform", "none", "matrix(-1, 0, 0, 1, 0, 0)")),
        (".first {clip-path: inset(0 0 7px)}", ("clip-path", "none", "inset(0px 0px 7px)")),
        (".first::first-letter {color: red}", ("drawn differently", "as in the design", "other colours")),
    ],
)
def test_a_text_that_looks_different_is_one_row_named_by_its_cause(note, css, row):
    assert note.rows(css) == [row]


def test_text_on_a_half_pixel_and_without_kerning_passes(note):
    assert note.rows("p {translate: 0.5px 0.5px; rotate: 0.01deg; font-kerning: none}") == []


def test_a_design_at_half_size_passes_the_right_text_and_not_a_mirrored_one(note):
    with Image.open(note.design["image"]) as clean:
        clean.resize((180, 100), Image.Resampling.LANCZOS).save(note.project.root / "half.png")
    design = note.design | {"image": "half.png"}
    assert note.rows(design=design) == []
    assert [row[0] for row in note.rows(".first {transform: scaleX(-1)}", design=design)] == ["transform"]


def test_a_value_that_explains_the_look_is_the_only_row(note):
    assert note.rows(".first {color: #ff0000}") == [("color", "#111111", "#ff0000")]


def test_a_wrong_colour_does_not_excuse_a_wrong_shape(note):
    assert [row[0] for row in note.rows(".first {color: #ff0000; transform: scaleX(-1)}")] == ["color", "transform"]


def ring(width, *, lower=0.0, color="black"):
    """A 24px ring, drawn eight times as large so that it can lie between pixels."""
    image = Image.new("RGB", (320, 320), "white")
    box = (64, 64 + 8 * lower, 255, 255 + 8 * lower)
    ImageDraw.Draw(image).ellipse(box, outline=color, width=round(8 * width))
    return image.reduce(8)


def test_a_drawing_is_measured_by_its_ink_and_its_holes():
    def against(image):
        return compare_drawings(Picture(ring(2)), ICON, Picture(image), ICON)

    assert against(ring(2, lower=0.5)) == (0, pytest.approx(1, abs=0.02))
    assert against(ring(1)) == (0, pytest.approx(0.52, abs=0.03))
    assert against(ring(12)).opposite > 200


def test_a_shape_is_the_same_in_any_colour_and_on_any_ground():
    def against(image):
        return compare_shapes(Picture(ring(2)), ICON, Picture(image), ICON)

    assert against(ring(2, lower=0.5, color="#ffcc00")) == (0, pytest.approx(1, abs=0.02))
    assert against(ImageOps.invert(ring(2))) == (0, pytest.approx(1, abs=0.02))
    assert against(ring(12, color="#ffcc00")).opposite > OTHER_DRAWING


@pytest.mark.parametrize(
    ("page", "same"), [(ring(2, lower=0.5), True), (ring(2, color="#666666"), False), (ring(4), False)]
)
def test_two_pictures_agree_but_for_antialiasing(page, same):
    assert agree(DesignPicture(ring(2)), ICON, Picture(page), ICON) is same
