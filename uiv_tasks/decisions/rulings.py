"""Rulings given on the command line. Each function records one and says so, or raises `UsageError`."""

import re

from uiv_tasks.decisions.decide import failing_row, in_own_words, record
from uiv_tasks.decisions.ledger import seen_in_full
from uiv_tasks.decisions.required_text import lacking_text
from uiv_tasks.decisions.tally import last_judged
from uiv_tasks.model.errors import UsageError
from uiv_tasks.recipe.item import Item
from uiv_tasks.report.wording import uiv_command

_NODE = re.compile(r"I?\d+[:-]\d+(;\d+[:-]\d+)*")


def rule_on_difference(item: Item, id: str, words: str) -> str:
    words = in_own_words(words)
    if text := lacking_text(item).get(id):
        return record(item, "ruling", f'ruling on the design\'s lack of "{text}"', words=words, text=text)
    if not (judged := last_judged(item)):
        raise UsageError(
            f"{item.name} has no verdict with a difference {id!r}. Run `{uiv_command('verify', item.name)}` first."
        )
    (row,) = seen_in_full([failing_row(item, judged[1], id)])
    return record(
        item, "ruling", f"ruling on {row.id} ({row.property} at {row.actual})", words=words, differences=[row]
    )


def rule_on_node(item: Item, node: str, words: str) -> str:
    if not _NODE.fullmatch(node):
        raise UsageError(f"{node!r} is not a layer's id. Write it like 12:34.")
    node = node.replace("-", ":")
    return record(item, "ruling", f"ruling on layer {node}", words=in_own_words(words), node=node)


def rule_on_selector(item: Item, selector: str, words: str, only: str | None = None) -> str:
    import soupsieve

    # The file is only added to, and a selector that cannot be run would make every later pass NOT RUN.
    try:
        soupsieve.compile(selector)
    except (soupsieve.SelectorSyntaxError, NotImplementedError) as error:
        raise UsageError(f"{selector!r} is not a CSS selector. Write it like .ad or #banner.") from error
    told = f"ruling on the content of {selector}" if only else f"ruling on selector {selector}"
    return record(item, "ruling", told, words=in_own_words(words), selector=selector, only=only)
