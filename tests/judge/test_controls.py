"""A design that is one small control, where its own edge, opacity and padding are nearly all there is."""

import pytest

from tests import made

STYLE = """body{padding:16px}button{display:inline-flex;padding:10px 16px;border:0;border-radius:8px;opacity:.5;
background:#2563eb;color:#fff;font:600 14px/20px Inter;box-shadow:0 0 0 3px #93c5fd}"""


@pytest.fixture(scope="module")
def button(site):
    label = made.text("Add to cart", 16, 10, size=14, weight=600, line=20, color="#ffffff")
    looks = {"fill": "#2563eb", "radius": 8, "opacity": 0.5, "effects": [made.shadow(0, 0, 0, "#93c5fd", 3)]}
    layout = made.auto_layout("HORIZONTAL", padding=(10, 16, 10, 16))
    return site(made.frame("Button", 0, 0, 107, 40, label, **looks, **layout), STYLE, "<button>Add to cart</button>")


@pytest.mark.parametrize(
    ("css", "rows"),
    [
        ("box-shadow:none;outline:3px solid #93c5fd", []),
        ("box-shadow:none", [("box-shadow", "0 0 0 3px #93c5fd", "none")]),
        ("opacity:1", [("opacity", "0.5", "1")]),
        ("padding-block:6px", [("padding-block", "10px", "6px")]),
    ],
)
def test_a_mistake_is_named_by_its_own_property(button, css, rows):
    assert button.rows(f"button{{{css}}}", selector="button") == rows
