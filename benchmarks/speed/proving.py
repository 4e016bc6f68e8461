"""How a FAIL with proofs grows with the page, on the faulty catalogue of `scaling`."""

import json
import statistics
import subprocess
import sys
import time
from pathlib import Path

from benchmarks.speed import scaling
from uiv_tasks.capture import shut_down
from uiv_tasks.pipeline.passes import run_trial
from uiv_tasks.recipe.selection import load_item
from uiv_tasks.system.tuning import tune_process


def measure(scratch: Path, repeats: int, cards: int = scaling.CARDS) -> tuple[float, int, str]:
    """The time ratio, the peak memory in bytes, and the times and proofs in words."""
    roots = []
    for count in (cards, 10 * cards):
        roots.append(scratch / f"proving-{count}")
        scaling.make_project(roots[-1], count)
        scaling.write_page(roots[-1], count, scaling.MISTAKE)
    # In a process of its own, so that the peak memory is that of the passes.
    command = [sys.executable, "-m", __name__, str(repeats), *map(str, roots)]
    return tuple(json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout))


def _pass(root: Path, *, prove: bool = True) -> tuple[float, str]:
    """The trials run in the browser, so this is wall time."""
    began = time.perf_counter()
    report = run_trial(load_item(root, "page"), root / "pass", reference=root / "reference", prove=prove)
    taken = time.perf_counter() - began
    if report.verdict != "FAIL" or prove and not any(row.proof for row in report.failing):
        raise RuntimeError(f"{root.name} is {report.verdict}, and should be a FAIL with proofs: {report.notes}")
    return taken, f"{sum(row.proof == 'proven' for row in report.failing)}/{len(report.failing)}"


def _rounds(repeats: int, small: Path, large: Path) -> tuple[float, int, str]:
    """The browser is open and the designs are exported beforehand, as a fixed cost would flatter the ratio."""
    _pass(large, prove=False)
    _pass(small)
    short, ratios = [_pass(small)], []
    for _ in range(repeats):
        taken, proven = _pass(large)
        short.append(_pass(small))
        ratios.append(taken / statistics.mean(seconds for seconds, _ in short[-2:]))
    detail = f"{short[-1][0]:.1f} s with {short[-1][1]} rows proven; {taken:.1f} s with {proven}"
    return statistics.median(ratios), scaling.peak_memory(), detail


if __name__ == "__main__":
    tune_process()
    try:
        print(json.dumps(_rounds(int(sys.argv[1]), *map(Path, sys.argv[2:]))))
    finally:
        shut_down()
