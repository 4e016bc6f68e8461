import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.report.parsed import parsed, shape, texts
from tests.report.samples import AWKWARD, failed, not_run, passed, saying
from uiv_tasks.report import markdown
from uiv_tasks.report.markdown_text import code, table, text, verbatim
from uiv_tasks.report.wording import one_line

PARTS = ["Component", "Sources", "Artifact Directory", "Artifact Status", "Differences", "Clarification Needed"]
PARTS += ["Blocker Resolution", "Recommended Fixes", "Rulings Applied", "Progress", "Coverage", "Not Checked", "Notes"]
LABELS = ["**Confidence:**", "Figma URL:", "Verified page URL:", "Blocker Type:", "Blocking Step:"]
MARKUP = st.lists(st.sampled_from([*"\\`*_[]()<>|~#-+=!&;$.:1a \n\t", "&lt;", "```", "é"]), max_size=12).map("".join)


def part(report, heading):
    return markdown.render(report).split(f"\n### {heading}\n\n")[1].split("\n\n### ")[0].strip()


@pytest.mark.parametrize("report", [passed(), failed(), not_run()], ids=lambda report: report.verdict)
def test_every_verdict_has_the_same_parts_and_labels(report):
    written = markdown.render(report)
    assert written.startswith(f"## Verification Result: {report.verdict}\n")
    assert texts(parsed(written), "h3") == PARTS
    assert [label for label in [*LABELS, "Next Required Action:"] if label not in written] == []


@pytest.mark.parametrize("heading", ["Differences", "Clarification Needed", "Recommended Fixes", "Rulings Applied"])
def test_an_empty_part_says_none(heading):
    assert part(passed(), heading) == "NONE"


def test_a_row_has_four_columns_and_all_that_identifies_it():
    soup = parsed(part(failed(), "Differences"))
    assert texts(soup, "th") == ["Property", "Expected (Figma)", "Actual (Implementation)", "Severity"]
    subject, *values = texts(soup, "tbody tr:nth-child(2) td")
    assert values == ["16px", "24px", "major"]
    assert subject.startswith("2. padding-top")
    for fact in ["li.card:nth-child(1) and 1 more", "Card (12:40)", "space/4", "14 knock-on", "card.css:12", "d-4f2a"]:
        assert fact in subject


def test_only_failing_rows_get_a_fix_with_the_new_one_first_and_the_question_last():
    assert texts(parsed(part(failed(), "Recommended Fixes")), "strong") == ["3.", "2.", "1."]


def test_addresses_and_blockers_can_be_copied_from_the_raw_file():
    assert f"Figma URL: {passed().figma_url}" in part(passed(), "Sources")
    assert "Blocker Type: server_unreachable" in part(not_run(), "Blocker Resolution")


def test_rulings_are_verbatim_and_stale_ones_stand_out():
    rulings = part(failed(), "Rulings Applied")
    assert "> Adverts vary." in rulings
    assert "> No *status* bar <here>." in rulings
    assert rulings.count("No longer matches anything") == 1


def test_progress_names_rows():
    assert "New: row 3 (`d-0003`)" in part(failed(), "Progress")


def test_awkward_text_adds_no_markup():
    awkward, plain = parsed(markdown.render(saying(AWKWARD))), parsed(markdown.render(saying("two\nlines")))
    assert shape(awkward) == shape(plain)
    assert one_line(AWKWARD) in texts(awkward, "td")


@settings(max_examples=300)
@given(MARKUP.filter(str.strip))
def test_any_text_reads_back_unchanged(words):
    soup = parsed(f"{text(words)}\n\n{table(['a', 'b'], [[text(words), code(words)]])}")
    assert shape(soup) == ["p", "table", "thead", "tr", "th", "th", "tbody", "tr", "td", "td"]
    assert texts(soup, "p, td") == [one_line(words)] * 3


@given(MARKUP.filter(str.strip))
def test_any_quotation_reads_back_unchanged(words):
    assert texts(parsed(verbatim(words)), "blockquote p, blockquote code") in ([words], [f"{words}\n"])


def test_text_formats_load_no_heavy_library():
    script = "import sys; from uiv_tasks.report import markdown, terminal, html; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"PIL", "numpy", "playwright"} & set(loaded)
