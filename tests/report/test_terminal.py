import re
import shlex

from tests.report.samples import AWKWARD, FOLDER, difference, failed, not_run, passed, saying
from uiv_tasks.report import terminal


def lines(report):
    return terminal.render(report, color=False).split("\n")


def test_a_fail_gives_verdict_rows_report_and_next_command():
    shown = lines(failed())
    assert shown[0].startswith("FAIL  shop: 3 differences to fix")
    assert "   2  padding-top: expected 16px, actual 24px" in shown
    assert shown[-2:] == [f"  Report: {FOLDER}/report.html", "  Next:   uiv fix shop"]


def test_a_pass_asks_for_nothing():
    assert lines(passed())[0].startswith("PASS")
    assert "Next:" not in lines(passed())[-1]


def test_not_run_gives_the_cause_and_its_next_step():
    shown = lines(not_run("It died:\nport in use"))
    assert shown[0].startswith("VERIFICATION NOT RUN")
    assert "  port in use" in shown
    assert shown[-1].endswith("Start the dev server.")


def test_when_only_questions_remain_the_next_command_is_the_ruling():
    report = failed(item="my shop; ls", differences=[difference(id="d-0001")])
    assert shlex.split(lines(report)[-1]) == ["Next:", "uiv", "rule", "my shop; ls", "d-0001", "words"]


def test_many_rows_are_cut_short():
    assert "      and 38 more in the report" in lines(failed(differences=[difference()] * 50))


def test_colour_changes_nothing_else():
    colored = terminal.render(failed(), color=True)
    assert "\x1b[" in colored
    assert re.sub(r"\x1b\[[\d;]+m", "", colored).split("\n") == lines(failed())


def test_page_text_cannot_drive_the_terminal():
    words = f"\x1b]0;title\x07\x9b2J\u202e{AWKWARD}"
    assert all(line.isprintable() for line in lines(saying(words)) + lines(not_run(words)))
    assert len(lines(saying(words))) == len(lines(saying("plain")))
