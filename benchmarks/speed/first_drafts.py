"""A FAIL with proofs and a whole `uiv fix` on first drafts, each against the floor of its own page."""

import shutil
import statistics
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import click

from benchmarks.accuracy.drafts import Draft, uiv
from benchmarks.speed import contenders
from benchmarks.speed.subject import Subject

COMMANDS = ("verify", "fix")


@dataclass(frozen=True)
class Timing:
    draft: str
    command: str
    floors: float
    seconds: float


def measure(subject: Subject, drafts: Sequence[Draft], repeats: int) -> Iterator[Timing]:
    """Yield each command's median on each draft."""
    for draft in drafts:
        root = draft.project(subject.scratch / f"floor-{draft.name}")
        width, height = map(round, draft.frame["frame"])
        size = width, min(height, contenders.TALLEST_VIEWPORT)
        floor = contenders.floor(subject, root, size, (root / "index.html").as_uri())
        if draft is drafts[0]:
            _cold(subject, draft, "verify")  # Fills the machine's caches.
        floors, runs = [floor()], {command: [] for command in COMMANDS}
        for command in COMMANDS * repeats:
            taken = _cold(subject, draft, command)
            floors.append(floor())
            runs[command].append((taken / statistics.mean(floors[-2:]), taken))
        for command, found in runs.items():
            yield Timing(draft.name, command, *map(statistics.median, zip(*found, strict=True)))


def _cold(subject: Subject, draft: Draft, command: str) -> float:
    """Each run has a new project, so it finds the draft unfixed and nothing stored."""
    root = draft.project(subject.scratch / "draft")
    began = time.perf_counter()
    report = uiv(command, root, subject.env)
    taken = time.perf_counter() - began
    shutil.rmtree(root)
    if report["verdict"] not in ("PASS", "FAIL"):
        raise click.ClickException(f"uiv {command} on {draft.name} is {report['verdict']}: {report.get('blocker')}")
    if command == "verify" and not any(row.get("proof") for row in report["differences"]):
        raise click.ClickException(f"{draft.name} has no proofs, so its time would mean nothing: {report.get('notes')}")
    return taken
