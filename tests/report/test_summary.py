from xml.etree import ElementTree

from tests.report.parsed import parsed, shape, texts
from tests.report.samples import AWKWARD, difference, failed, saying, summary
from uiv_tasks.formats.summary import ItemSummary, Summary
from uiv_tasks.report.summary import github, junit, markdown


def failing(report, name="shop"):
    return ItemSummary(name=name, state="FAILED", report=report)


def test_the_summary_has_each_item_its_gaps_and_its_decisions():
    soup = parsed(markdown.render(summary()))
    assert texts(soup, "p")[0] == "2 of 6 items closed."
    assert texts(soup, "tbody tr:nth-child(3) td")[:6] == ["shop", "FAILED", "FAIL", "3", "2 of 5", "82"]
    assert soup.a["href"] == "shop/ui-verification/iteration-3/report.md"
    assert texts(soup, "li") == ["home: The logo is ours."]
    assert texts(soup, "p")[-2:] == ["2026-03-01, accept:", "The logo is ours."]


def test_awkward_text_adds_no_markup_to_the_summary():
    assert shape(parsed(markdown.render(summary(AWKWARD)))) == shape(parsed(markdown.render(summary("two\nlines"))))


def test_junit_is_green_only_for_closed_items():
    suite = ElementTree.fromstring(junit.render(summary(AWKWARD))).find("testsuite")
    outcomes = {case.get("name"): case[0].tag for case in suite}
    closed, unchecked = (
        dict.fromkeys(["home", "about"], "system-out"),
        dict.fromkeys(["cart", "help", "terms"], "error"),
    )
    assert outcomes == closed | unchecked | {"shop": "failure"}
    assert [suite.get(count) for count in ("tests", "failures", "errors", "skipped")] == ["6", "1", "3", "0"]
    assert "Set padding-top to 16px." in suite.find("testcase/failure").text
    assert "<img src=x" in suite.find("testcase/error").get("message")


def test_annotations_point_at_the_source_line_and_leave_closed_items_alone():
    lines = github.annotations(summary(), project="web")
    assert len(lines) == 3 + 3
    assert "\n::error title=shop%3A element::" in "\n".join(["", *lines])
    assert "::error file=web/src/card.css,line=12,title=shop%3A padding-top::padding-top: expected" in "".join(lines)


def test_page_text_cannot_start_another_workflow_command():
    (line,) = github.annotations(Summary(items=[failing(saying("a,b 5%\r\n::notice::hi"))]))
    assert line.isprintable()
    assert line.split("::")[1] == "error title=shop%3A a%2Cb 5%25%0A%3A%3Anotice%3A%3Ahi"


def test_the_step_summary_lists_differences_and_stays_within_githubs_limit():
    report = failed(differences=[difference(expected="x" * 20_000)] * 10)
    written = github.step_summary(Summary(items=[failing(report, f"item{n}") for n in range(8)]))
    assert "### item0\n\n| Property" in written
    assert "further items" in written
    assert len(written.encode()) < 1024 * 1024
