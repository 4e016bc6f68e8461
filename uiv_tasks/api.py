"""uiv from Python: `assert verify("checkout")`."""

import os

from msgspec import field
from msgspec.structs import asdict, replace

from uiv_tasks.formats.report import EXIT_CODES, Report
from uiv_tasks.model.errors import UsageError
from uiv_tasks.pipeline.passes import run_pass
from uiv_tasks.recipe.selection import load_variants, project_root
from uiv_tasks.report import terminal, terminal_variants, wording
from uiv_tasks.workspace.files import typed_path

__all__ = ["Result", "UsageError", "verify"]
_PYTEST_SHOWS = 240
"""Of a longer `repr`, pytest cuts out the middle."""


class Result(Report, kw_only=True):
    """A report that is true only on PASS. Its `repr` is one line, and its `str` is what `uiv verify` prints."""

    recipe: str = ""
    variants: list["Result"] = field(default_factory=list)
    """Where a recipe's name stood for several variants: the result of each. The other fields are the worst one's."""

    @property
    def passed(self) -> bool:
        return self.verdict == "PASS"

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        if not self.variants:
            return terminal.render(self, color=False)
        verdicts = [terminal_variants.verdict(one, color=False, standing=None) for one in self.variants]
        told = terminal_variants.conclusion(self.recipe, self.variants, color=False)
        return "\n".join([*verdicts, "", told]).rstrip()

    def __repr__(self) -> str:
        rows = [f"{wording.place(row)} {wording.change(row)}" for row in self.failing]
        cause = self.blocker.message if self.blocker else "; ".join([wording.headline(self), *rows])
        start, end = f"<{self.verdict} {self.item}: ", f" ({self.directory}/report.html)>"
        room = max(_PYTEST_SHOWS - len(start + end), terminal.MOST_VALUE)
        return wording.one_line(start + wording.shortened(wording.one_line(cause), room) + end)


def verify(
    item: str,
    *,
    root: str | os.PathLike[str] | None = None,
    fresh: bool = False,
    refresh: bool = False,
    prove: bool = True,
) -> Result:
    """Run one pass on `recipes/<item>.yml`, with the same artifacts as `uiv verify`.

    The name of a recipe with variants runs them all, and gives the worst result with each in its `variants`.

    `root` is the project or a folder below it; by default the working folder. `fresh` captures anew even if `sources`
    are unchanged, and `refresh` asks Figma whether the design changed. `prove` tries fixes in the page after a FAIL.
    FAIL and VERIFICATION NOT RUN are returned; an unknown item or an invalid recipe raises `UsageError`. One browser
    serves every call, until the process ends.
    """
    start = typed_path(root or ".").resolve()
    if not start.is_dir():
        raise UsageError(f"{start} is not a folder. Give as `root` the folder that holds recipes/.")
    items = load_variants(project_root(start), item)
    results = [Result(**asdict(run_pass(one, fresh=fresh, refresh=refresh, prove=prove))) for one in items]
    worst = max(results, key=lambda result: EXIT_CODES[result.verdict])
    return replace(worst, recipe=items[0].recipe_name, variants=results if results[1:] else [])
