"""Keep captures, and judge them again with no browser, to see what a change to the judge does to each row.

A store has one folder for each design, with its `figma-*` files, and in that one folder for each capture.
"""

import shutil
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import msgspec
from msgspec.structs import asdict

from uiv_tasks.formats.difference import Difference
from uiv_tasks.formats.rules import Rules
from uiv_tasks.judge import judge
from uiv_tasks.pipeline.evidence import read_evidence
from uiv_tasks.system.tuning import tune_process
from uiv_tasks.workspace.layout import CAPTURE_FILES, REFERENCE_FILES, Iteration

RULES, ROWS = "rules.json", "rows.json"
FOR_DECISIONS = ("own_id", "members", "look")


def keep(design: Path, name: str, iteration: Iteration, rules: Rules) -> None:
    """Copy a capture into the store's folder `design`, with the rows that the judge gives it today."""
    folder = design / name
    folder.mkdir(parents=True, exist_ok=True)
    for file in REFERENCE_FILES:
        shutil.copyfile(iteration.reference / file, design / file)
    for file in CAPTURE_FILES:
        shutil.copyfile(iteration.path / file, folder / file)
    (folder / RULES).write_bytes(msgspec.json.encode(rules))
    (folder / ROWS).write_bytes(_judged(folder))


def replay(store: Path, only: tuple[str, ...] = (), *, update: bool = False) -> Iterator[tuple[str, list[str]]]:
    """Yield each capture's name with one line for each row that changed. `update` keeps the new rows."""
    names = sorted(path.parent.relative_to(store).as_posix() for path in store.glob(f"*/*/{ROWS}"))
    names = [name for name in names if not only or any(part in name for part in only)]
    with ProcessPoolExecutor(2, initializer=tune_process) as workers:
        for name, rows in zip(names, workers.map(_judged, [store / name for name in names], chunksize=4), strict=True):
            before = msgspec.json.decode((store / name / ROWS).read_bytes(), type=list[Difference])
            if update:
                (store / name / ROWS).write_bytes(rows)
            yield name, list(changes(before, msgspec.json.decode(rows, type=list[Difference])))


def _judged(folder: Path) -> bytes:
    rules = msgspec.json.decode((folder / RULES).read_bytes(), type=Rules)
    return msgspec.json.encode(judge(read_evidence(Iteration(0, folder, folder.parent)), rules).differences)


def changes(before: list[Difference], after: list[Difference]) -> Iterator[str]:
    """`-` marks a row that is gone, `+` a new one, and `~` one that kept its id but changed."""
    old, new = ({row.id: row for row in rows} for rows in (before, after))
    yield from (f"- {_line(row)}" for row in before if row.id not in new)
    yield from (f"+ {_line(row)}" for row in after if row.id not in old)
    for row in (row for row in after if row.id in old):
        was, now = asdict(old[row.id]), asdict(row)
        now = {name: value for name, value in now.items() if name not in FOR_DECISIONS}
        if changed := [f"{name} {was[name]!r:.90} > {now[name]!r:.90}" for name in now if was[name] != now[name]]:
            yield f"~ {row.id} {row.property}: {'; '.join(changed)}"


def _line(row: Difference) -> str:
    return f"{row.id} {row.severity} {row.property}: {row.expected:.60} > {row.actual:.60} at {row.selectors[:2]}"
