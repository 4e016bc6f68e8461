"""One file checks word spacing, against layers and against a picture alike."""

import pytest

PICTURE = {"design": {"image": "site/design/landing.png", "scale": 2}}


@pytest.mark.parametrize("recipe", [{}, PICTURE], ids=["layers", "picture"])
@pytest.mark.parametrize("spacing", [5, 12])
def test_wider_spaces_are_one_row(landing, recipe, spacing):
    [(name, expected, actual)] = landing.rows(f".plan h2 {{word-spacing: {spacing}px}}", **recipe)
    assert (name, actual) == ("word-spacing", f"{spacing}px")
    assert abs(float(expected.removesuffix("px"))) <= (1 if recipe else 0)


@pytest.mark.parametrize("recipe", [{}, PICTURE], ids=["layers", "picture"])
def test_spacing_that_no_space_shows_is_no_row(landing, recipe):
    assert landing.rows(".nav a:first-child {word-spacing: 12px} .plan h2 {word-spacing: 1px}", **recipe) == []
