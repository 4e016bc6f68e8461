"""Where every item stands, one line each, with the command that takes an open one further."""

from uiv_tasks.formats.summary import ItemSummary, Summary
from uiv_tasks.report import standing as told
from uiv_tasks.report.summary import variants, wording
from uiv_tasks.report.wording import one_line, uiv_command

_STATE_WIDTH = len("NOT VERIFIED")


def render(summary: Summary, *, steps: bool, shared: bool = True) -> str:
    """The text, without a newline at its end.

    `steps`: whether each open item gets its next commands. `shared`: whether to tell the mistakes that variants share.
    """
    width = max(len(item.name) for item in summary.items)
    blocks = []
    for recipe, items in variants.grouped(summary):
        lines = [one_line(f"{recipe.name}: {variants.tally(recipe)}")] if recipe else []
        common = _common_steps(recipe.name, items) if recipe and steps else {}
        for item in items:
            why = one_line(wording.standing(item))
            lines.append(f"{item.state:{_STATE_WIDTH}}  {one_line(item.name):{width}}  {why}")
            own = _details(item)[: -1 if item.name in common else None] if steps else []
            lines += [" " * (_STATE_WIDTH + 2) + one_line(line) for line in own]
        if recipe and shared:
            lines += [f"  Shared: {one_line(variants.told(recipe.name, mistake))}" for mistake in recipe.shared]
        blocks.append("\n".join([*lines, *(f"  {one_line(step)}" for step in dict.fromkeys(common.values()))]))
    return "\n\n".join([*blocks, f"{wording.gate(summary)}."])


def _common_steps(recipe: str, items: list[ItemSummary]) -> dict[str, str]:
    """Return, for each variant that has no other way forward, the one command that takes them all further."""
    return {
        item.name: f"Next: {uiv_command(command, recipe)}"
        for item in items
        for command in ("verify", "fix")
        if _details(item)[-1:] == [f"Next: {uiv_command(command, item.name)}"]
    }


def _details(item: ItemSummary) -> list[str]:
    if item.state in ("FAILED", "ESCALATED") and item.report and item.standing:
        steps = told.next_steps(item.report, item.standing)
        labelled = [f"{'or:' if at else 'Next:':5} {step}" for at, step in enumerate(steps)]
        return [*told.remarks(item.report, item.standing), *labelled]
    if item.state in ("STALE", "NOT VERIFIED") and not item.refused:
        return [f"Next: {uiv_command('verify', item.name)}"]
    return []
