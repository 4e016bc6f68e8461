"""`python -m benchmarks.speed`, which `doit bench` runs. docs/speed.md has the method."""

import compileall
import statistics
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import click

from benchmarks.accuracy import cases, drafts
from benchmarks.speed import backstop, contenders, first_drafts, large_tree, memory, proving, scaling
from benchmarks.speed.contenders import Contender
from benchmarks.speed.subject import Subject, find_browser, serving

PARTS = ("single", "pass", "backstop", "batch", "drafts", "scaling", "scaling-proofs", "sources", "memory")
BATCH, MEGABYTE = 20, 10**6
FLOOR = "The floor"
ON_DRAFTS = {"verify": ("A cold FAIL with proofs", 4), "fix": ("A cold, whole uiv fix", 8)}


class Entrant(NamedTuple):
    name: str
    run: Contender
    most: float | None = None
    """The target, in floors."""


class Figure(NamedTuple):
    name: str
    value: float
    unit: str
    most: float | None = None
    detail: str = ""

    @property
    def missed(self) -> bool:
        return self.most is not None and self.value > self.most

    def __str__(self) -> str:
        value = f"{self.value:.{0 if self.unit == 'MB' else 2}f} {self.unit}"
        target = f"at most {self.most:g}: {'MISSED' if self.missed else 'met'}" if self.most else ""
        return f"{self.name:42} {value:>13}   {target:21} {self.detail}".rstrip()


@click.command()
@click.option("--corpus", type=click.Path(path_type=Path), default=cases.CHECKOUT.parent / "shared" / "corpus")
@click.option("--case", "name", default="shop", help="The corpus page to measure.")
@click.option("--part", "parts", multiple=True, type=click.Choice(PARTS), default=PARTS, help="Only these parts.")
@click.option("--repeats", type=click.IntRange(min=1), default=5, help="Rounds of each part.")
@click.option("--items", type=click.IntRange(min=1), default=200, help="Items in the run whose memory is measured.")
def main(corpus: Path, name: str, parts: tuple[str, ...], repeats: int, items: int) -> None:
    """Measure uiv's speed. Exits 1 if a target is missed."""
    case = next((case for case in cases.corpus(corpus) if case.name == name), None)
    if case is None:
        click.echo(f"No {name} in {corpus}: the demo page is measured. Name a corpus with --corpus.")
    # An installed package has its bytecode, as Playwright and doit do here.
    compileall.compile_dir(cases.CHECKOUT / "uiv_tasks", quiet=1)
    missed = False
    with tempfile.TemporaryDirectory(prefix="uiv-speed-") as scratch, serving(Path(scratch)) as server:
        subject = Subject(case or cases.demo(), Path(scratch), server, find_browser())
        click.echo(f"{subject.case.name} in {subject.browser}")
        for figure in _figures(subject, corpus, parts, repeats, items):
            click.echo(figure)
            missed |= figure.missed
    sys.exit(missed)


def _figures(subject: Subject, corpus: Path, parts: tuple[str, ...], repeats: int, items: int) -> Iterator[Figure]:
    if {"single", "pass", "backstop", "batch"} & set(parts):
        with ExitStack() as running:
            yield from _race(list(_entrants(subject, parts, running)), repeats)
    if "drafts" in parts and (found := drafts.static(corpus.parent / "drafts", corpus.parent)):
        yield from _on_drafts(subject, found, repeats)
    if "scaling" in parts:
        ratio, peak = scaling.measure(subject.scratch, repeats)
        yield Figure("Judging ten times the layers: time", ratio, "x", 12)
        yield Figure("Judging ten times the layers: memory", peak / MEGABYTE, "MB", 1000)
    if {"scaling", "scaling-proofs"} & set(parts):
        ratio, peak, detail = proving.measure(subject.scratch, repeats)
        yield Figure("Proving ten times the elements: time", ratio, "x", 12, detail)
        yield Figure("Proving ten times the elements: memory", peak / MEGABYTE, "MB", 1000)
    if "sources" in parts:
        ratio, detail = large_tree.measure(subject, repeats)
        yield Figure(f"Five reused verdicts, {large_tree.FILES:,} sources", ratio, "x one", 1.5, detail)
    if "memory" in parts:
        own, driver = memory.measure(subject, items)
        yield Figure(f"Peak memory of a worker over {items} items", own / MEGABYTE, "MB", 500)
        yield Figure("Peak memory of its Playwright driver", driver / MEGABYTE, "MB")


def _on_drafts(subject: Subject, found: list[drafts.Draft], repeats: int) -> Iterator[Figure]:
    timings = []
    for timing in first_drafts.measure(subject, found, repeats):
        timings.append(timing)
        yield Figure(f"  {timing.draft}: {timing.command}", timing.floors, "x floor", detail=f"{timing.seconds:.2f} s")
    for command, (name, most) in ON_DRAFTS.items():
        ratios = [timing.floors for timing in timings if timing.command == command]
        detail = f"{min(ratios):.2f} to {max(ratios):.2f} over {len(ratios)} drafts"
        yield Figure(name, statistics.median(ratios), "x floor", most, detail)


def _entrants(subject: Subject, parts: tuple[str, ...], running: ExitStack) -> Iterator[Entrant]:
    root = subject.project("cold")
    viewport = contenders.viewport(subject, root)
    yield Entrant(FLOOR, contenders.floor(subject, root, viewport, subject.url(root)))
    if "backstop" in parts and (rival := backstop.contender(subject, subject.url(root), viewport)):
        yield Entrant(f"BackstopJS {backstop.VERSION}", rival)
    if "single" in parts:
        yield Entrant("One cold doit verify", contenders.cold(subject, root), 1.6)
        yield Entrant("The same, exporting its design too", contenders.from_nothing(subject, 1), 1.6)
        yield Entrant("A reused verdict", contenders.reused(subject), 0.25)
        yield Entrant("A warm pass in watch", running.enter_context(contenders.watching(subject)), 0.5)
    if "pass" in parts:
        yield Entrant("A cold PASS of uiv verify", contenders.passing(subject, root), 1.6)
        yield Entrant("The same with --no-prove", contenders.passing(subject, root, "--no-prove"))
    if "batch" in parts:
        yield Entrant(f"Each of {BATCH} items under -n 2", contenders.from_nothing(subject, BATCH, "-n", "2"), 0.5)
        apart = contenders.from_nothing(subject, BATCH, "-n", "2", own_pictures=True)
        yield Entrant("The same, each with its own design picture", apart)


def _race(entrants: list[Entrant], repeats: int) -> Iterator[Figure]:
    """The first entrant is the floor, and runs between all others: a machine's speed drifts within seconds."""
    floor, *others = entrants
    click.echo("Warming up ...", err=True)
    for entrant in entrants:
        entrant.run()
    floors = [floor.run()]
    runs: dict[Entrant, list[tuple[float, float]]] = {entrant: [] for entrant in others}
    for number in range(1, repeats + 1):
        click.echo(f"Round {number} of {repeats} ...", err=True)
        for entrant in others:
            taken = entrant.run()
            floors.append(floor.run())
            runs[entrant].append((taken, taken / statistics.mean(floors[-2:])))
    yield Figure(floor.name, statistics.median(floors), "s", detail=f"{min(floors):.2f} to {max(floors):.2f}")
    for entrant, found in runs.items():
        times, ratios = zip(*found, strict=True)
        detail = f"{min(ratios):.2f} to {max(ratios):.2f}; {statistics.median(times):.2f} s"
        yield Figure(entrant.name, statistics.median(ratios), "x floor", entrant.most, detail)


if __name__ == "__main__":
    main()
