"""`--brief`: what it holds, and how long it is."""

import msgspec
import pytest

from tests.report.samples import AWKWARD, difference, failed, passed
from uiv_tasks.report.brief import Judged, brief_of, brief_of_variants, render


def test_it_has_each_cause_once_with_its_fix_source_and_proof():
    rows = [
        difference(proof="proven"),
        difference(id="d-0002", caused_by="d-4f2a"),
        difference(id="d-0003", severity="minor"),
        difference(id="d-0004", property="missing", expected='"Pay"', actual="absent", fix="Add it.", source=None),
    ]
    assert render(brief_of(failed(differences=rows, clarifications=[], progress=None))).splitlines() == [
        "FAIL shop: 2 causes",
        "d-4f2a Set padding-top to 16px. [src/card.css:12, proven]",
        'd-0004 missing: expected "Pay", actual absent, at li.card:nth-child(1) and 1 more. Add it. [not tried]',
        "1 more within tolerance, which need no fix.",
        "Report: specifications/shop/ui-verification/iteration-3/report.md",
    ]


@pytest.mark.parametrize("mistakes, most, told", [(5, 2500, 5), (20, 8000, 20), (300, 8000, 15)])
def test_it_keeps_its_length_however_long_the_rows_are(mistakes, most, told):
    long = {"fix": AWKWARD * 20, "expected": AWKWARD * 9, "selectors": ["li > " * 90]}
    brief = brief_of(failed(differences=[difference(id=f"d-{n:04}", **long) for n in range(mistakes)]))
    assert max(len(render(brief)), len(msgspec.json.encode(brief).decode())) < most
    assert len(brief.causes) >= told and len(brief.causes) + brief.more == mistakes
    assert "\x1b" not in render(brief) and "\n###" not in render(brief)


def test_five_mistakes_in_many_variants_are_as_short_as_in_one():
    rows = [difference(id=f"d-{n:04}", source=f"a.css:{n}") for n in range(5)]
    reports = [failed(item=f"button.size-{n}-hover", differences=rows) for n in range(200)]
    brief = brief_of_variants("button", [Judged(one, reused=True) for one in [passed(item="button.ok"), *reports]])
    assert max(len(render(brief)), len(msgspec.json.encode(brief).decode())) < 2500
    assert (brief.verdict, len(brief.causes), brief.notes[0]) == ("FAIL", 5, "PASS in 1 variant: ok")
    assert all(cause.variants.startswith("200 variants: size-0-hover, ") for cause in brief.causes)
