import json

import pytest
from msgspec.structs import replace

from tests.figma import made
from uiv_tasks import capture
from uiv_tasks.pipeline.passes import run_pass
from uiv_tasks.pipeline.review import review_latest
from uiv_tasks.workspace.layout import CAPTURE_FILES

DAMAGE = {
    "missing": lambda path: path.unlink(),
    "empty": lambda path: path.write_bytes(b"" if path.stat().st_size else b"\0"),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:-20] + b"{"),
    "null": lambda path: path.write_text("null"),
    "another picture": lambda path: path.write_bytes(made.png(scale=1)),
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("name", CAPTURE_FILES)
def test_review_cannot_run_on_a_damaged_file(failed, name, damage):
    DAMAGE[damage](failed.folder() / "iteration-1" / name)
    report = review_latest(failed.item())
    assert (report.verdict, report.differences) == ("VERIFICATION NOT RUN", [])
    assert report.blocker.message.startswith(name)
    statuses = {artifact.name: artifact.status for artifact in report.artifacts if artifact.status != "present"}
    assert statuses == {name: "missing" if damage == "missing" else "invalid"}
    assert failed.report()["verdict"] == report.verdict


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"size": [320, 900]}, "the page measured 320x900px"),
        ({"viewport": None}, "cannot be read"),
        ({"elements": []}, "no measurement of the page's root"),
        ({"styles": []}, "no parent or style"),
        ({"styles": [{"color": "undefined"}] * 9}, "in place of a value"),
        ({"elements": [{"parent": -1, "tag": "html"}], "styles": [{}]}, "nothing in the page was measured"),
        ({"elements": [{"parent": -1, "tag": "html"}], "viewport": [320, 50]}, "the measurements end at 0px"),
        ({"format": 2}, "reads format 1"),
    ],
)
def test_measurements_must_agree_with_the_screenshot(failed, change, message):
    path = failed.folder() / "iteration-1/computed-styles.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | change))
    assert message in review_latest(failed.item()).blocker.message


def test_a_capture_of_another_width_is_not_judged(failed):
    path = failed.folder() / "figma-source.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"width": 300}))
    assert "the design's frame is 300px wide" in review_latest(failed.item()).blocker.message


@pytest.mark.parametrize(("spoiled", "verdict"), [(1, "FAIL"), (2, "VERIFICATION NOT RUN")])
def test_an_unsound_capture_is_tried_once_more(failed, monkeypatch, spoiled, verdict):
    real, shots = capture.capture, []

    def unsteady(*arguments, **options):
        shots.append(shot := real(*arguments, **options))
        if len(shots) > spoiled:
            return shot
        return capture.Capture(png=shot.png, page=replace(shot.page, size=(320, 1)), a11y=shot.a11y)

    monkeypatch.setattr(capture, "capture", unsteady)
    assert run_pass(failed.item(), fresh=True).verdict == verdict
    assert (len(shots), failed.iterations()) == (2, ["iteration-1", "iteration-2"])
