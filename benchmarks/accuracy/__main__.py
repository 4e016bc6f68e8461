"""`python -m benchmarks.accuracy`, which `doit accuracy` runs. docs/accuracy.md has the method."""

import tempfile
from collections import defaultdict
from pathlib import Path

import click

from benchmarks.accuracy import cases, runs
from benchmarks.accuracy.bench import Bench
from benchmarks.accuracy.grading import Tally
from uiv_tasks.pipeline.capturing import shut_down

PARTS = ("known", "fixer", "image", "rewrites", "mistakes")


@click.command()
@click.option("--corpus", type=click.Path(path_type=Path), default=cases.CHECKOUT.parent / "shared" / "corpus")
@click.option("--case", "names", multiple=True, help="Only these cases.")
@click.option("--part", "parts", multiple=True, type=click.Choice(PARTS), default=PARTS)
@click.option("--seed", default=1)
@click.option("--count", default=12, help="Random rewrites, and random mistakes, for each case.")
def main(corpus: Path, names: tuple[str, ...], parts: tuple[str, ...], seed: int, count: int) -> None:
    found = cases.corpus(corpus)
    if not found:
        click.echo(f"No corpus at {corpus}: only the demo page is measured. Name one with --corpus.")
    tallies: dict[str, Tally] = defaultdict(Tally)
    with tempfile.TemporaryDirectory(prefix="uiv-accuracy-") as scratch:
        for case in (case for case in found or [cases.demo()] if not names or case.name in names):
            click.echo(f"{case.name}...", err=True)
            bench = Bench(case, Path(scratch, case.name))
            if {"known", "fixer"} & set(parts):
                runs.known_answers(bench, tallies["Known answers"], tallies["css fixer"] if "fixer" in parts else None)
            if "image" in parts and case.image_scale:
                flat = Bench(case, Path(scratch, f"{case.name}-image"), image_only=True)
                runs.known_answers(flat, tallies["Image only"], skip="components")
            if "rewrites" in parts:
                runs.random_rewrites(bench, tallies["Random rewrites"], seed, count)
            if "mistakes" in parts:
                runs.random_mistakes(bench, tallies["One random mistake"], tallies["Two to five at once"], seed, count)
        shut_down()
    for name, tally in tallies.items():
        click.echo("".join(f"{name}: {miss}\n" for miss in tally.misses), nl=False)
    for name, tally in tallies.items():
        click.echo(f"{name:20} {tally}")


main()
