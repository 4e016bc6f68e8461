"""Writing proven edits: what is kept, what is taken back, and what a kill leaves."""

import json
import signal

import pytest

from tests.figma import made
from tests.fixers.jobs import fix
from tests.project import finish
from tests.proving.plans import BLUE, GAP, RIGHT, with_mistakes
from uiv_tasks.pipeline.passes import run_pass

WEIGHT = ("font-weight: 700", "font-weight: 400")
CARD = '<!doctype html><html lang="en"><link rel=stylesheet href=a.css><link rel=stylesheet href=b.css><div></div>'
BODY = "body { margin: 0; padding: 20px }\n"
BOX = "div { width: 120px; height: 60px; background: #3366cc }\n"
KILLED_AFTER_ONE_FILE = """
import os, runpy, signal
from uiv_tasks.fixers.css import editor

rewrite = editor.rewrite
editor.rewrite = lambda *given: (rewrite(*given), os.kill(os.getpid(), signal.SIGKILL))
runpy.run_module("uiv_tasks", run_name="__main__")
"""


def test_an_edit_with_no_effect_in_the_file_is_taken_back_alone(plans):
    """An animation outweighs a rule in the file, but not a trial."""
    css = "@keyframes red { to { background: #cc3333 } }\n.pay { animation: red 0s forwards }\n"
    (left,) = fix(plans.write(BLUE, GAP, WEIGHT, css=css).project.item()).left
    assert "has no effect when it is written to the file" in left.reason
    assert plans.sheet.read_text() == with_mistakes(BLUE) + css


def test_an_edit_that_does_more_in_the_file_is_taken_back_alone(plans):
    script = """<script>
        if (getComputedStyle(document.querySelector(".pay")).backgroundColor === "rgb(37, 99, 235)")
            document.querySelector(".note").style.background = "black";
    </script>"""
    (left,) = fix(plans.write(BLUE, GAP, WEIGHT, html=script).project.item()).left
    assert "does more in the file than in the trial" in left.reason
    assert plans.sheet.read_text() == with_mistakes(BLUE)


@pytest.fixture
def card(project):
    """A card of the wrong width and colour, with its place in a sheet of its own."""
    project.write("site/index.html", CARD)
    project.write("site/a.css", BODY)
    project.write("site/b.css", BOX.replace("120px", "100px").replace("#3366cc", "#cc3333"))
    project.recipe(sources=["site/**"])
    return project


@pytest.mark.parametrize("width", [100, 90], ids=["that was right", "that was off by less"])
def test_no_edit_is_kept_that_harms_the_same_page_at_another_width(card, width):
    frame, picture = made.frame(width=240), made.picture(240, 200, 2)
    for bounds in ("absoluteBoundingBox", "absoluteRenderBounds"):
        frame["children"][0][bounds]["width"] = width
    picture.paste("white", (2 * (20 + width), 0, *picture.size))
    card.write("designs/narrow.json", json.dumps(frame))
    card.write("designs/narrow.png", made.encoded(picture))
    card.recipe("narrow", design={"nodes": "designs/narrow.json", "image": "designs/narrow.png"})
    done = card.uiv("fix", "home")
    assert done.returncode == 1 and "its edit harms narrow: width would be 120px" in done.stdout
    assert (card.root / "site/b.css").read_text() == BOX.replace("120px", "100px")
    assert card.iterations("narrow") == []


def test_a_dry_run_prints_the_diff_and_changes_no_source(plans):
    project = plans.write(BLUE, GAP).project

    def sources():
        return {name: content for name, content in project.files().items() if name.startswith(("site/", "recipes/"))}

    before, done = sources(), project.uiv("fix", "--dry-run")
    assert done.returncode == 1 and "+  gap: 20px;" in done.stdout and "+  background: #2563eb;" in done.stdout
    assert sources() == before and not list(project.folder().rglob("fix.json"))
    assert project.uiv("fix").returncode == 0 and plans.sheet.read_text() == RIGHT


@pytest.mark.unix("signals")
def test_a_fix_that_is_killed_while_writing_leaves_whole_files_and_the_next_one_finishes(card):
    card.write("site/a.css", BODY.replace("20px", "40px"))
    card.write("killed.py", KILLED_AFTER_ONE_FILE)
    sheets = card.root / "site/a.css", card.root / "site/b.css"
    untouched = sheets[1].read_text()
    assert finish(card.start("killed", "fix")).returncode == -signal.SIGKILL
    assert [sheet.read_text() for sheet in sheets] == [BODY, untouched]
    done = card.uiv("fix")
    assert done.returncode == 0 and "Took back an edit" in done.stdout
    assert [sheet.read_text() for sheet in sheets] == [BODY, BOX]
    assert run_pass(card.item()).verdict == "PASS"
