"""A short run of the accuracy benchmark: on the project's own page, and on real designs where they are at hand."""

import msgspec
import pytest
from msgspec.structs import replace

from benchmarks.accuracy import cases, runs
from benchmarks.accuracy.bench import Bench
from benchmarks.accuracy.grading import Tally
from benchmarks.accuracy.replay import replay
from uiv_tasks.capture import shut_down
from uiv_tasks.formats.difference import Difference


@pytest.fixture(scope="module")
def bench(tmp_path_factory):
    yield Bench(cases.demo(), tmp_path_factory.mktemp("accuracy"))
    shut_down()


def test_random_rewrites_are_quiet(bench):
    tally = Tally()
    runs.random_rewrites(bench, tally, seed=1, count=6)
    assert len(tally.marks["quiet"]) >= 4
    assert not tally.misses


def test_random_mistakes_are_found_alone_and_together(bench):
    alone, together = Tally(), Tally()
    runs.random_mistakes(bench, alone, together, seed=1, count=6)
    assert alone.marks["located"] == [True] * 6, alone.misses
    assert together.marks["caught"] == together.marks["two rows a fault at most"] == [True] * 4, together.misses


def test_the_same_page_gives_the_same_rows_ids_and_order(bench):
    files = {bench.case.stylesheet: (bench.case.site / "mistakes/styles.css").read_text()}
    first, second = (bench.judge(files).report.differences for _ in range(2))
    assert len(first) >= 5
    assert first == second


def test_faithful_pages_of_real_designs_pass(shared, bench, tmp_path):
    found = cases.corpus(shared / "corpus")
    verdicts = {case.name: Bench(case, tmp_path / case.name).judge({}).report.verdict for case in found}
    assert set(verdicts.values()) == {"PASS"}, verdicts


def test_kept_captures_are_judged_again_and_changed_rows_are_told(bench, tmp_path):
    store, case = tmp_path / "store", bench.case
    keeper = Bench(case, tmp_path / "demo", store=store)
    keeper.judge({case.stylesheet: case.text("mistakes/styles.css")}, "mistakes")
    rows = msgspec.json.decode((store / "demo/001-mistakes/rows.json").read_bytes(), type=list[Difference])
    assert list(replay(store)) == [("demo/001-mistakes", [])]

    kept = [replace(rows[0], expected="1px"), replace(rows[1], id="d-gone"), *rows[2:]]
    (store / "demo/001-mistakes/rows.json").write_bytes(msgspec.json.encode(kept))
    [(_, lines)] = replay(store, update=True)
    assert [line.split()[:2] for line in lines] == [["-", "d-gone"], ["+", rows[1].id], ["~", rows[0].id]]
    assert list(replay(store)) == [("demo/001-mistakes", [])]
