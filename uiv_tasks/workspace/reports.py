"""Reports that are already on disk."""

from itertools import count
from pathlib import Path
from typing import TypeVar

import msgspec

from uiv_tasks.formats.decisions import Attempt
from uiv_tasks.formats.report import Report
from uiv_tasks.workspace.files import write_whole
from uiv_tasks.workspace.layout import ATTEMPT, JSON, MARKDOWN, Iteration, latest

Stored = TypeVar("Stored")


def stored(path: Path, type: type[Stored]) -> Stored | None:
    """Return a JSON file's content, or None if it is missing, damaged or not of that type."""
    try:
        return msgspec.json.decode(path.read_bytes(), type=type)
    except (OSError, ValueError, RecursionError):
        return None


def stored_report(iteration: Iteration) -> Report | None:
    """None where there is no report that can be trusted; the iteration then counts as not judged."""
    report = stored(iteration.path / JSON, Report)
    return report if report and report.format == 1 else None


def latest_report(folder: Path) -> Report | None:
    """None also where the latest capture was never judged."""
    iteration = latest(folder)
    return stored_report(iteration) if iteration else None


def stored_attempt(iteration: Iteration) -> Attempt | None:
    """What a fixer did about the iteration's report, if one was started."""
    return stored(iteration.path / ATTEMPT, Attempt)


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
