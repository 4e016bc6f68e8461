"""`uiv explain`, on the demo page with its five mistakes."""

import json
import re
import shutil

import pytest

from tests import made
from tests.conftest import CHECKOUT
from tests.project import NO_BROWSER, Project

LAYERS = {"nodes": "demo/design/landing.json", "image": "demo/design/landing.png"}


@pytest.fixture(scope="module")
def judged(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("explain"))
    shutil.copytree(made.FONTS.parent, project.root / "demo")
    project.recipe("layers", url="demo/mistakes/index.html", design=LAYERS)
    project.recipe("picture", url="demo/mistakes/index.html", design={"image": LAYERS["image"], "scale": 2})
    assert project.uiv("verify").returncode == 1
    project.recipe("unjudged")
    project.env |= NO_BROWSER
    return project


def row_id(project, item, name):
    return next(row["id"] for row in project.report(item)["differences"] if row["property"] == name)


def explained(project, *words):
    done = project.uiv("explain", *words, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_a_spacing_row_gives_its_pair_measurements_and_suspects(judged):
    before = judged.files()
    done = judged.uiv("explain", "layers", row_id(judged, "layers", "padding-top"))
    assert done.returncode == 0
    assert re.search(r"Paired by +judge\.match\.by_layers\.", done.stdout)
    assert re.search(r"Measured +design 56px .*page 80px; limit 2.05, based on .* tolerances.length", done.stdout)
    assert re.search(r"Decided in +judge/layout/steps\.py:\d+ Layout\._is_wrong\n", done.stdout)
    assert re.search(r"Blamed in +judge/layout/blame\.py:\d+ Blame\.charge chose the declaration", done.stdout)
    assert re.search(r"Proof +proven: with the edits", done.stdout)
    assert re.search(r"Suspects +padding-top to 56px on section\.hero: score .*already set", done.stdout)
    assert re.search(r"Source +demo/mistakes/styles\.css:\d+", done.stdout)
    assert judged.files() == before


def test_a_thing_with_no_counterpart_says_that_no_matcher_paired_it(tmp_path):
    project = Project(tmp_path)
    shutil.copytree(made.FONTS.parent, project.root / "demo")
    page = project.root / "demo/mistakes/index.html"
    page.write_text(re.sub("<h1.*?</h1>", "", page.read_text(), flags=re.DOTALL))
    project.recipe("layers", url="demo/mistakes/index.html", design=LAYERS)
    project.uiv("verify")
    done = project.uiv("explain", "layers", row_id(project, "layers", "missing"))
    assert re.search(r"Paired by +No matcher .* this thing of the design ", done.stdout)


def test_one_check_decides_for_layers_and_for_a_picture(judged):
    found = [explained(judged, item, row_id(judged, item, "font-weight"))["rows"][0] for item in ("layers", "picture")]
    assert [row["check"] for row in found] == ["text.font-weight"] * 2
    assert [row["comparisons"][0]["uncertainty"] > 0 for row in found] == [False, True]
    assert found[0]["thresholds"][0]["name"] == "HEAVIER"
    assert all(row["folded"] and row["thing"]["matched_by"] for row in found)
    for row in found:
        file, line, function = re.match(r"(\S+):(\d+) (\S+)", row["comparisons"][0]["decided_in"]).groups()
        lines = (CHECKOUT / "uiv_tasks" / file).read_text().split("\n")
        assert ".differs(" in lines[int(line) - 1]
        assert any(f"def {function.rpartition('.')[2]}(" in text for text in lines)


def test_a_place_that_passed_lists_what_was_checked(judged):
    [thing] = explained(judged, "layers", "--selector", "h1")["things"]
    passed = {one["check"] for one in thing["comparisons"] if one["result"] == "passed"}
    assert {"text.words", "text.font-size", "text.color", "layout.gap"} <= passed
    assert explained(judged, "layers", "--node", thing["layer"]["id"].replace(":", "-"))["things"] == [thing]


def test_what_a_picture_cannot_tell_has_a_reason(judged):
    things = explained(judged, "picture", "--selector", ".plan")["things"]
    untold = [one for thing in things for one in thing["comparisons"] if one["result"] == "cannot tell"]
    assert "paint.shadow" in {one["check"] for one in untold}
    assert all(one["reason"] for one in untold)


def test_an_unknown_id_lists_the_nearest(judged):
    known = row_id(judged, "layers", "font-weight")
    done = judged.uiv("explain", "layers", known[:-1])
    assert done.returncode == 3
    assert f"nearest ids:\n  {known}  font-weight" in done.stderr


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (("unjudged", "d-1234"), "Run `uiv verify unjudged` first"),
        (("layers",), "Give one row's id, --selector or --node"),
        (("layers", "--selector", "a[["), "is not a CSS selector"),
        (("layers", "--selector", ".nowhere"), "No element matches"),
        (("picture", "--node", "1:2"), "shows no layer 1:2"),
    ],
)
def test_bad_input_names_the_next_step(judged, words, said):
    done = judged.uiv("explain", *words)
    assert done.returncode == 3
    assert said in done.stderr
