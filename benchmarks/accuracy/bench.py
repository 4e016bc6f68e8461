"""A scratch project in which one case's page is changed, captured and judged, as `verify` would."""

import shutil
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import msgspec
import yaml

from benchmarks.accuracy.cases import Case, Files
from benchmarks.accuracy.replay import keep
from uiv_tasks import fixers
from uiv_tasks.decisions.rules import rules_for
from uiv_tasks.formats.page import Measurements
from uiv_tasks.formats.report import Report
from uiv_tasks.pipeline.passes import run_trial
from uiv_tasks.recipe.selection import load_item
from uiv_tasks.workspace.layout import Iteration

FIX_ROUNDS = 5


@dataclass(frozen=True)
class Trial:
    report: Report
    page: Measurements
    png: bytes


class Bench:
    def __init__(self, case: Case, root: Path, *, image_only: bool = False, store: Path | None = None) -> None:
        """`store` is where each capture is kept for a replay."""
        self.case, self.root, self.store = case, root, store
        self._numbers = count(1)
        self.site, self.scratch = root / "site", root / ".uiv" / "trial"
        self._changed: set[str] = set()
        for source in (path for path in case.site.rglob("*") if path.is_file()):
            target = self.site / source.relative_to(case.site)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target)
        recipe = {"url": f"site/{case.page}", "design": case.design, "rulings": case.rulings}
        if image_only:
            recipe["design"] = {"image": case.design["image"], "scale": case.image_scale}
        (root / "recipes").mkdir()
        (root / "recipes" / "page.yml").write_text(yaml.safe_dump(recipe), encoding="utf-8")
        self.item = load_item(root, "page")

    def judge(self, files: Files, name: str = "random") -> Trial:
        """The faithful page with these files in place of its own."""
        for file in self._changed | files.keys():
            (self.site / file).write_text(files.get(file) or self.case.text(file), encoding="utf-8")
        self._changed = set(files)
        report = run_trial(self.item, self.scratch)
        if report.blocker:
            raise RuntimeError(f"{self.case.name}: {report.blocker.message}")
        if self.store:
            capture, name = Iteration(0, self.scratch, self.item.folder), f"{next(self._numbers):03}-{name}"
            keep(self.store / self.root.name, name, capture, rules_for(self.item))
        page = msgspec.json.decode((self.scratch / "computed-styles.json").read_bytes(), type=Measurements)
        return Trial(report, page, (self.scratch / "actual.png").read_bytes())

    def repair(self, report: Report) -> Report:
        """Let the `css` fixer work on the page that was judged last, and judge what it leaves."""
        trial = self.root / ".uiv" / "fixer"
        for _ in range(FIX_ROUNDS):
            job = fixers.Job(
                root=self.root,
                item=self.item,
                report=report,
                evidence=self.scratch,
                log=trial / "fixer.log",
                remeasure=fixers.remeasurer(self.item, trial),
                trial=trial,
                allowed=[row.id for row in report.failing if row.confidence != "LOW"],
            )
            changed = fixers.run("css", job).files
            self._changed.update(name.removeprefix("site/") for name in changed)
            report = run_trial(self.item, self.scratch, prove=True) if changed else report
            if not changed or not report.failing:
                break
        return report
