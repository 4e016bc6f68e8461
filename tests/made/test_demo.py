"""The demo's files agree with the code that makes them, and with each other."""

import json
import shutil
import subprocess
import sys

from PIL import Image

from tests.made import FONTS, save
from tests.made.demo import landing

DEMO = FONTS.parent
MEASURED = {"width", "absoluteRenderBounds"}


def test_the_stored_design_is_what_its_code_makes(tmp_path):
    save(landing(), tmp_path)
    made, stored = (json.loads(path.read_bytes()) for path in (tmp_path / "design.json", DEMO / "design/landing.json"))
    assert layers(made) == layers(stored)
    with Image.open(tmp_path / "design.png") as picture:
        assert picture.size == (2400, 1600)
        assert picture.convert("RGB").getpixel((2 * 70, 2 * 416)) == (15, 122, 85)


def layers(reply):
    """Without the widths and ink bounds that were measured, which may vary with the browser."""
    return json.loads(json.dumps(reply), object_hook=lambda keys: {k: v for k, v in keys.items() if k not in MEASURED})


def test_the_failing_page_differs_in_five_css_values_and_nothing_else():
    assert (DEMO / "mistakes/index.html").read_bytes() == (DEMO / "page/index.html").read_bytes()
    right, wrong = ((DEMO / folder / "styles.css").read_text().splitlines() for folder in ("page", "mistakes"))
    changed = [a.split(":")[0].strip() for a, b in zip(right, wrong, strict=True) if a != b]
    assert changed == ["background", "gap", "padding", "border-radius", "font-weight"]


def test_the_demo_passes_and_its_copy_fails_on_exactly_those_values(tmp_path):
    shutil.copytree(DEMO.parent, tmp_path / "recipes")
    command = [sys.executable, "-m", "uiv_tasks", "verify", "demo,demo-fail"]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True, check=False).returncode == 1
    right, wrong = (
        json.loads((tmp_path / "specifications" / item / "ui-verification/iteration-1/report.json").read_bytes())
        for item in ("demo", "demo-fail")
    )
    assert right["verdict"] == "PASS"
    assert {(d["property"], d["expected"], d["actual"]) for d in wrong["differences"] if d["severity"] != "minor"} == {
        ("column-gap", "32px", "16px"),
        ("padding-top", "56px", "80px"),
        ("background-color", "#0f7a55", "#2563eb"),
        ("border-radius", "16px", "4px"),
        ("font-weight", "600", "400"),
    }
