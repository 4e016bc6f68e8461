import json
import sys
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from uiv_tasks.decisions import rulings
from uiv_tasks.pipeline.reviewer_reply import Malformed, read_reply

SCRIPT = """
import pathlib, sys
asked = len(list(pathlib.Path().glob("prompt-*")))
pathlib.Path(f"prompt-{asked}").write_text(sys.stdin.read())
print(sys.argv[1:][min(asked, len(sys.argv) - 2)])
"""
ROW = {"property": "icon", "expected": "a star", "actual": "a heart", "severity": "major", "fix": "Use the star."}
PASS = json.dumps({"verdict": "PASS", "differences": []})
FAIL = json.dumps({"verdict": "FAIL", "confidence": "HIGH", "differences": [ROW]})


def reviewed(page, *replies):
    page.recipe(reviewer={"command": [sys.executable, "-S", "-c", SCRIPT, *replies]})
    report = page.verify()
    return report, [path.read_text() for path in sorted(page.item.root.glob("prompt-*"))]


def test_it_adds_differences_anew_on_every_pass_and_they_can_be_ruled_on(page):
    report, (prompt,) = reviewed(page, f"Here it is:\n```json\n{FAIL}\n```")
    (row,) = report.failing
    assert (report.verdict, row.confidence, report.score < 100) == ("FAIL", "MEDIUM", True)
    assert "iteration-1/actual.png" in prompt
    rulings.rule_on_difference(page.item, row.id, "Hearts are fine.")
    assert page.verify().verdict == "PASS"
    assert "Hearts are fine." in (page.item.root / "prompt-1").read_text()


def test_it_removes_none_and_is_asked_once_more_strictly(page):
    page.show(gap="1px")
    report, prompts = reviewed(page, "Looks good!", PASS)
    assert [row.id for row in report.failing] == ["d-gap"]
    assert ["refused" in prompt for prompt in prompts] == [False, True]


@pytest.mark.parametrize("reply", ["Looks good!", PASS.replace("PASS", "FAIL"), FAIL.replace("Use the star.", "")])
def test_a_second_bad_report_is_not_run(page, reply):
    report, prompts = reviewed(page, reply)
    assert (report.blocker.type, len(prompts), page.status().fails) == ("reviewer_malformed", 2, 0)


@pytest.mark.parametrize(
    ("reviewer", "blocker"),
    [
        ({"command": ["no-such-reviewer"]}, "reviewer_missing"),
        ({"command": [sys.executable, "-c", "raise SystemExit(1)"]}, "reviewer_failed"),
        ({"command": [sys.executable, "-c", "import time; time.sleep(99)"], "timeout": 0.2}, "reviewer_failed"),
    ],
)
def test_a_review_that_was_not_had_is_no_pass(page, reviewer, blocker):
    page.recipe(reviewer=reviewer)
    assert page.verify().blocker.type == blocker


@pytest.mark.parametrize("name", ["report.md", "report.json"])
def test_both_forms_of_our_own_report_are_read(page, name):
    page.show(gap="a | b", width="2px")
    page.verify()
    reply = read_reply((page.item.folder / "iteration-1" / name).read_text())
    rows = [(row.property, row.actual, row.fix) for row in reply.differences]
    assert rows == [("gap", "a | b", "Mend it."), ("width", "2px", "Mend it.")]


MARKDOWN = "## Verification Result: FAIL\n" + "".join(
    f"### {name}\nNONE\n"
    for name in ("Component", "Sources", "Artifact Directory", "Artifact Status", "Clarification Needed")
)
MARKDOWN += """### Differences
| Property | Expected | Actual | Severity |
| --- | --- | --- | --- |
| **display** | none | block | Major |
### Recommended Fixes
1. Hide it.
### Blocker Resolution
NONE
"""


@pytest.mark.parametrize("text", [MARKDOWN, f"Here:\n```markdown\n{MARKDOWN}```", MARKDOWN.replace("\n", "\r\n")])
def test_markdown_is_read_as_a_model_writes_it(text):
    (row,) = read_reply(text).differences
    assert (row.property, row.expected, row.severity, row.fix) == ("display", "none", "major", "Hide it.")


def test_a_broken_table_is_not_taken_for_none():
    with pytest.raises(Malformed, match="neither a table nor NONE"):
        read_reply(MARKDOWN.replace("FAIL", "PASS").replace("| --- | --- | --- | --- |\n", ""))


@given(st.integers(0, len(FAIL)), st.integers(0, 9), st.text(max_size=4))
def test_a_damaged_reply_is_refused_or_still_a_fail(at, cut, junk):
    with suppress(Malformed):
        assert read_reply(FAIL[:at] + junk + FAIL[at + cut :]).verdict == "FAIL"
