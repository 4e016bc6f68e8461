"""What the layout checks tell the trace."""

import pytest

from uiv_tasks.judge import trace
from uiv_tasks.judge.finding import Finding
from uiv_tasks.judge.scene.pair import Pair


def test_a_wrong_gap_is_traced_with_its_lengths_and_suspects(landing):
    with trace.recording() as kept:
        assert landing.rows(".header {padding-top: 24px}") == [("padding-top", "16px", "24px")]
    finding = next(one for one, _ in kept.entries if isinstance(one, Finding) and one.check.id == "layout.gap")
    entries = kept.about(finding)
    raised = next(entry for entry in entries if isinstance(entry, trace.Comparison) and entry.result == "differs")
    assert float(raised.actual.removesuffix("px")) - float(raised.expected.partition("px")[0]) == 8
    assert "the top of header" in raised.expected
    best, *others = (entry for entry in entries if isinstance(entry, trace.Ranking))
    assert best.candidate.startswith("padding-top to 16px on header")
    assert best.terms["already set"] > 0
    assert others
    assert all(sum(other.terms.values()) <= sum(best.terms.values()) for other in others)
    assert any(isinstance(entry, str) and "since it follows from padding-top" in entry for entry in entries)


@pytest.mark.parametrize(
    ("css", "check", "function", "tolerance"),
    [
        (".header {padding-top: 24px}", "layout.gap", "Layout._is_wrong", "length"),
        (".tile {color: #1f7a55}", "art.icon-color", "_color", "color"),
    ],
)
def test_a_comparison_names_the_function_and_the_tolerance_that_decide(landing, css, check, function, tolerance):
    with trace.recording() as kept:
        landing.rows(css)
    compared = [entry for _, entry in kept.entries if isinstance(entry, trace.Comparison) and entry.check == check]
    wrong = {(one.decided_in.split()[1], one.tolerance) for one in compared if one.result == "differs"}
    assert wrong == {(function, tolerance)}


def test_gaps_and_sizes_that_pass_are_traced_under_their_pairs(landing):
    with trace.recording() as kept:
        assert landing.rows() == []
    compared = [entry for one, entry in kept.entries if isinstance(one, Pair) and isinstance(entry, trace.Comparison)]
    assert {"layout.gap", "layout.size"} <= {entry.check for entry in compared if entry.result == "passed"}
