"""What people decide, from the command line."""

import json

import pytest

from tests.project import NO_BROWSER


def test_a_ruling_is_applied_at_once_and_an_edit_makes_it_stale(failed):
    run = failed.uiv("rule", "home", failed.report()["differences"][0]["id"], "Red is fine.", env=NO_BROWSER)
    assert (run.returncode, "PASS  home" in run.stdout) == (0, True)
    assert (failed.folder() / "iteration-1/report-1.md").exists()
    failed.write("site/new.css", "")
    assert json.loads(failed.uiv("status", "--json").stdout)["items"][0]["state"] == "STALE"
    assert failed.doit("summary").returncode == 0
    assert "STALE" in (failed.root / "specifications/ui-verification-summary.md").read_text()


@pytest.mark.parametrize(
    ("words", "told"),
    [
        (["decide", "home", "acept", "x"], "`accept`"),
        (["decide", "home", "continue", "many"], "continue N"),
        (["decide", "home", "accept", "--intended", " "], "words are empty"),
        (["rule", "home", "d-nope", "x"], "It has: d-"),
        (["rule", "home", "--selector", "a[", "x"], "not a CSS selector"),
    ],
)
def test_a_wrong_decision_is_refused_and_nothing_is_recorded(failed, words, told):
    before = failed.files()
    run = failed.uiv(*words)
    assert (run.returncode, told in run.stderr, failed.files()) == (3, True, before)
