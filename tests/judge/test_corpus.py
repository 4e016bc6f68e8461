"""The judge's figures on a quick, fixed part of the corpus. `./do accuracy` measures all of it."""

from dataclasses import replace

import pytest

from benchmarks.accuracy import cases, runs
from benchmarks.accuracy.bench import Bench
from benchmarks.accuracy.grading import Tally
from uiv_tasks.capture import shut_down

MARKS = ("quiet", "caught", "located", "exact", "concise")


@pytest.fixture(scope="module")
def corpus(shared):
    yield {case.name: case for case in cases.corpus(shared / "corpus")}
    shut_down()


def figures(tally):
    return {mark: f"{sum(tally.marks[mark])}/{len(tally.marks[mark])}" for mark in MARKS}


def part_of(case, start, step):
    """Every `step`th rewrite and fault. A case lists its faults by category, so this takes from most of them."""
    return replace(case, harmless=dict(list(case.harmless.items())[start::step]), faults=case.faults[start::step])


def test_figures_with_layers(corpus, tmp_path):
    tally = Tally()
    for start, name in enumerate(("feedback", "list", "payments")):
        runs.known_answers(Bench(part_of(corpus[name], start, 3), tmp_path / name), tally)
    expected = {"quiet": "8/8", "caught": "14/14", "located": "14/14", "exact": "11/11", "concise": "14/14"}
    assert figures(tally) == expected, tally.misses


def test_figures_with_only_the_image(corpus, tmp_path):
    tally = Tally()
    bench = Bench(part_of(corpus["orders"], 1, 2), tmp_path, image_only=True)
    runs.known_answers(bench, tally, skip="components")
    expected = {"quiet": "3/3", "caught": "6/6", "located": "6/6", "exact": "5/5", "concise": "6/6"}
    assert figures(tally) == expected, tally.misses
