"""How each form of a report tells what the trials showed."""

import re

import pytest
from bs4 import BeautifulSoup
from msgspec.structs import replace

from tests.report.parsed import parsed, shape, texts
from tests.report.samples import AWKWARD, difference, failed, proven
from uiv_tasks.report import html, markdown, proofs, terminal
from uiv_tasks.report.marks import marks


def lines(report):
    return [line.strip() for line in terminal.render(report, color=False).split("\n")]


def test_causes_that_clear_the_most_lead_and_keep_the_numbers_of_their_marks():
    report = proven()
    rows = proofs.folded(report)
    assert [(row.number, [n for n, _ in row.cleared]) for row in rows] == [(4, [2, 6]), (1, []), (3, []), (5, [])]
    marked = {mark.difference.id: mark.number for mark in marks(report, "page", (600, 400), 12)}
    assert all(marked[row.difference.id] == row.number for row in rows)


@pytest.mark.parametrize("causes", [["d-9", None], ["d-1", "d-0"], ["d-0", None]])
def test_a_row_whose_cause_cannot_be_listed_stands_alone(causes):
    report = failed(differences=[difference(id=f"d-{n}", caused_by=cause) for n, cause in enumerate(causes)])
    assert [row.number for row in proofs.folded(report)] == [1, 2]


def test_the_terminal_gives_each_rows_proof_and_what_would_remain():
    shown = [line for line in lines(proven()) if line and "knock-on" not in line]
    assert shown[1:-2] == [
        "4  padding-top: expected 16px, actual 24px",
        "Proven fix: gap { gap: gap } and 1 more edit",
        "Also clears 2: gap of gap  d-2",
        "Also clears 6: color of li.card:nth-child(1) and 1 more  d-6",
        "1  element: expected 16px, actual 24px",
        "3  width: expected 16px, actual 24px",
        "Fix failed: no style edit that was tried mends it",
        "5  height: expected 16px, actual 24px",
        "Partial fix: height: 40px on li.card",
        "Fixes were tried in the page: 3 proven, 1 partial, 1 failed. With all the edits, 3 differences would remain.",
        "1 more proven edit, for mistakes that the present ones hide:",
        "gap { margin-top: 4px }  gap",
        "gap",
    ]
    assert shown[-1] == "Next:   uiv fix shop"


def test_the_terminal_counts_what_it_leaves_out():
    causes = [difference(id=f"d-{n}") for n in range(13)]
    report = failed(differences=[*causes, *(difference(caused_by=cause.id) for cause in causes * 5)])
    assert lines(report).count("Also clears 2 more rows") == 12
    assert "and 6 more in the report" in lines(report)


def test_the_terminal_says_why_there_are_no_proofs():
    note = f"{proofs.STOPPED}the page crashed."
    assert note in lines(failed(notes=["Console error: oops", note]))


def test_the_markdown_table_keeps_its_order_and_the_fixes_are_folded():
    soup = parsed(markdown.render(proven()))
    cells = texts(soup.select("table")[1], "td:first-child")
    assert [cell[0] for cell in cells] == list("123456")
    assert "proven fix · goes with row 4" in cells[1] and "fix failed" in cells[2] and "fix" not in cells[0]
    fixes = soup.find("h3", string="Recommended Fixes").find_next("ul")
    assert texts(fixes, ":scope > li > strong") == ["4.", "1.", "3.", "5."]
    assert texts(fixes, "li li") == [
        "gap { gap: gap } at gap",
        ".list { row-gap: 8px } at src/list.css:3",
        "Also clears 2. gap of gap (d-2)",
        "Also clears 6. color of li.card:nth-child(1) and 1 more (d-6)",
    ]
    assert texts(fixes.find_next_sibling("ul"), "li") == ["gap { margin-top: 4px } at gap"]
    assert texts(soup, "h3") == texts(parsed(markdown.render(failed())), "h3")


def test_a_report_with_no_proofs_says_nothing_of_them():
    page = BeautifulSoup(html.render(failed(), None), "html.parser").main.get_text()
    for told in (page, markdown.render(failed()), *lines(failed())):
        assert not re.search(r"(?i)proven|tried|clears|would remain", told)


def test_a_pass_with_no_recipe_offers_no_fix_command():
    assert "uiv fix" not in html.render(replace(proven(), iteration=0), None)


def test_the_pages_text_in_an_edit_stays_text():
    awkward, plain = proven(AWKWARD), proven()
    assert shape(parsed(markdown.render(awkward))) == shape(parsed(markdown.render(plain)))
    pages = [shape(BeautifulSoup(html.render(report, None), "html.parser")) for report in (awkward, plain)]
    assert pages[0] == pages[1]
    assert len(lines(awkward)) == len(lines(plain)) and all(line.isprintable() for line in lines(awkward))
