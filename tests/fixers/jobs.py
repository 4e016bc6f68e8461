"""Running a fixer as the loop does."""

from uiv_tasks import fixers
from uiv_tasks.pipeline.passes import run_pass


def job(item, report, **keys):
    trial = item.folder / "trial"
    evidence = item.root / report.directory if report else trial
    given = {"log": evidence / "fixer.log", "remeasure": fixers.remeasurer(item, trial)} | keys
    return fixers.Job(root=item.root, item=item, report=report, evidence=evidence, trial=trial, **given)


def fix(item, **keys):
    report = run_pass(item)
    assert report.verdict == "FAIL", report.blocker
    return fixers.run("css", job(item, report, **keys))


def changed_lines(outcome):
    return [line for line in outcome.diff.splitlines() if line[0] in "+-" and line[:3] not in ("+++", "---")]
