"""Reports that are already on disk."""

from itertools import count

import msgspec

from uiv_tasks.formats.decisions import Attempt
from uiv_tasks.formats.report import Report
from uiv_tasks.workspace.files import write_whole
from uiv_tasks.workspace.layout import ATTEMPT, JSON, MARKDOWN, Iteration


def stored_report(iteration: Iteration) -> Report | None:
    """None where there is no report that can be trusted; the iteration then counts as not judged."""
    try:
        report = msgspec.json.decode((iteration.path / JSON).read_bytes(), type=Report)
    except (OSError, ValueError, RecursionError):
        return None
    return report if report.format == 1 else None


def stored_attempt(iteration: Iteration) -> Attempt | None:
    """What a fixer did about the iteration's report, if one was started."""
    try:
        return msgspec.json.decode((iteration.path / ATTEMPT).read_bytes(), type=Attempt)
    except (OSError, ValueError, RecursionError):
        return None


def keep_earlier_report(iteration: Iteration) -> None:
    """Copy the present report to `report-<n>.md` and `report-<n>.json`, before another takes its place."""
    folder = iteration.path
    present = (folder / JSON).read_bytes()
    number = next(n for n in count(1) if not (folder / f"report-{n}.json").exists())
    if number > 1 and (folder / f"report-{number - 1}.json").read_bytes() == present:
        return  # A run that was then killed has kept it.
    if (folder / MARKDOWN).exists():
        write_whole(folder / f"report-{number}.md", (folder / MARKDOWN).read_bytes())
    write_whole(folder / f"report-{number}.json", present)
