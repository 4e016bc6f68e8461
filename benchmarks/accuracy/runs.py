"""The parts of the benchmark, each on one case."""

from itertools import cycle, islice
from random import Random

from benchmarks.accuracy.bench import Bench
from benchmarks.accuracy.grading import Tally, grade, rows_at
from benchmarks.accuracy.mistakes import Mistake, at_fault, candidates, made_in, same_picture
from benchmarks.accuracy.rewrites import REWRITES, rewritten

MOST_AT_ONCE = 5


def known_answers(bench: Bench, tally: Tally, repairs: Tally | None = None, *, skip: str | None = None) -> None:
    """The case's own harmless rewrites and faults, but for the category `skip`."""
    case = bench.case
    for name, files in {"faithful": {}, **case.harmless}.items():
        trial = bench.judge(files, name)
        tally.add(f"{case.name} {name}", trial, quiet=not trial.report.failing)
    for fault in (fault for fault in case.faults if fault.category != skip):
        trial = bench.judge(fault.files, fault.name)
        tally.add(f"{case.name} {fault.name}", trial, **grade(fault, trial))
        if repairs is not None and fault.one_value:
            after = bench.repair(trial.report)
            no_worse = (after.score or 0) >= (trial.report.score or 0)
            repairs.add(f"{case.name} {fault.name}", trial, **{"fixed": not after.failing, "no worse": no_worse})


def random_rewrites(bench: Bench, tally: Tally, seed: int, count: int) -> None:
    case, random = bench.case, Random(f"{seed} {bench.case.name}")
    faithful = bench.judge({})
    for first in islice(cycle(REWRITES), count):
        for chosen in ([first, random.choice(REWRITES)], [first]):
            html, css = rewritten(case.text(case.page), case.text(case.stylesheet), chosen, random)
            trial = bench.judge({case.page: html, case.stylesheet: css})
            if same_picture(faithful, trial):
                name = f"{case.name} {' + '.join(rewrite.__name__ for rewrite in chosen)}"
                tally.add(name, trial, quiet=not trial.report.failing)
                break


def random_mistakes(bench: Bench, alone: Tally, together: Tally, seed: int, count: int) -> None:
    """`count` mistakes that show, each alone, and then two to five of them at once."""
    case, random = bench.case, Random(f"{seed} {bench.case.name}")
    css, faithful = case.text(case.stylesheet), bench.judge({})
    shown: dict[Mistake, set[int]] = {}
    for mistake in candidates(css, random):
        trial = bench.judge({case.stylesheet: made_in(css, [mistake])})
        if elements := at_fault(mistake, faithful, trial):
            shown[mistake], failing = elements, trial.report.failing
            marks = {"caught": bool(failing), "located": bool(rows_at(trial, elements)), "one row": len(failing) == 1}
            alone.add(f"{case.name} {mistake}", trial, **marks)
        if len(shown) == count:
            break
    for size in range(2, min(MOST_AT_ONCE, len(shown)) + 1):
        chosen = random.sample(list(shown), size)
        trial = bench.judge({case.stylesheet: made_in(css, chosen)})
        name, failing = f"{case.name} {'; '.join(map(str, chosen))}", trial.report.failing
        together.add(name, trial, **{"caught": bool(failing), "two rows a fault at most": len(failing) <= 2 * size})
        for mistake in chosen:
            together.add(f"{name}: {mistake}", trial, **{"faults located": bool(rows_at(trial, shown[mistake]))})
