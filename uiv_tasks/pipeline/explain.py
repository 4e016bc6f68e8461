"""Explaining an item's last judged pass, from its stored evidence. Nothing is written."""

from difflib import get_close_matches

from uiv_tasks.decisions.known import rules_after
from uiv_tasks.decisions.tally import last_judged
from uiv_tasks.formats.difference import row_named
from uiv_tasks.formats.explanation import ExplainedRow, Explanation
from uiv_tasks.judge.explain import Explainer
from uiv_tasks.model.errors import Blocked, UsageError
from uiv_tasks.pipeline.as_written import as_written
from uiv_tasks.pipeline.evidence import BadEvidence, read_evidence
from uiv_tasks.pipeline.tokens import with_tokens
from uiv_tasks.recipe.item import Item
from uiv_tasks.report.wording import change, uiv_command
from uiv_tasks.system.secrets import scrubbed

NEAREST = 5


def explain(item: Item, id: str | None = None, *, selector: str | None = None, node: str | None = None) -> Explanation:
    """Explain one row, or what was checked at a selector or a layer. Raises `UsageError`."""
    make_one = f"Run `{uiv_command('verify', item.name)}` first."
    if not (last := last_judged(item)):
        raise UsageError(f"{item.name} has no judged pass to explain. {make_one}")
    iteration, report = last
    try:
        evidence = read_evidence(iteration)
        explainer = Explainer(evidence, with_tokens(rules_after(item, report), item, evidence))
        things = explainer.at_selector(selector) if selector else explainer.at_node(node) if node else []
    except BadEvidence as bad:
        raise UsageError(f"Iteration {iteration.number} cannot be judged again: {bad} {make_one}") from bad
    except Blocked as blocked:
        raise UsageError(item.redacted(blocked.blocker.message)) from blocked
    rows = explainer.rows
    for row in report.differences:
        # The stored row also has its source line. One that the judge does not give was added by the recipe's reviewer.
        if row.id in rows:
            rows[row.id].row = row
        elif row.id.startswith("r-"):
            rows[row.id] = ExplainedRow(row=row, check="reviewer", raised_in="the recipe's `reviewer` command")
    if things is None:
        where = f"No element matches {selector!r}" if selector else f"The design shows no layer {node}"
        raise UsageError(
            f"{where} in iteration {iteration.number}. Its report names the elements and layers that differ."
        )
    if id and (named := row_named([one.row for one in rows.values()], id)):
        id = named.id
    if id is not None and id not in rows:
        nearest = get_close_matches(id, rows, NEAREST, cutoff=0)
        listed = "".join(f"\n  {near}  {change(rows[near].row)}" for near in nearest)
        advice = f"The nearest ids:{listed}" if nearest else "It has no rows; try --selector or --node."
        raise UsageError(f"Iteration {iteration.number} of {item.name} has no row {id!r}. {advice}")
    explanation = Explanation(item=item.name, iteration=iteration.number, rows=[rows[id]] if id else [], things=things)
    if id is None and not things:
        explanation.notes = ["Nothing that is compared shows there.", *explainer.rulings()]
    return scrubbed(explanation, as_written(item)) if item.filled else explanation
