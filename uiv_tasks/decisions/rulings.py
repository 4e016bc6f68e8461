"""Rulings given on the command line. Each function records one and says so, or raises `UsageError`."""

import re

from uiv_tasks.decisions.decide import command, failing_row, in_own_words, record
from uiv_tasks.decisions.ledger import seen
from uiv_tasks.decisions.tally import last_judged
from uiv_tasks.formats.report import Report
from uiv_tasks.model.errors import Blocked, UsageError
from uiv_tasks.pipeline import required_text
from uiv_tasks.pipeline.admission import admit
from uiv_tasks.pipeline.evidence import BadEvidence, read_reference
from uiv_tasks.pipeline.latest import latest_report, why_page_may_differ
from uiv_tasks.pipeline.review import review
from uiv_tasks.recipe.item import Item
from uiv_tasks.workspace.layout import Iteration

_NODE = re.compile(r"I?\d+[:-]\d+(;\d+[:-]\d+)*")


def rule_on_difference(item: Item, id: str, words: str) -> str:
    words = in_own_words(words)
    if text := lacking_text(item).get(id):
        return record(item, "ruling", f'ruling on the design\'s lack of "{text}"', words=words, text=text)
    if not (judged := last_judged(item)):
        raise UsageError(f"{item.name} has no verdict with a difference {id!r}. Run `{command('verify', item)}` first.")
    (row,) = seen([failing_row(item, judged[1], id)])
    return record(item, "ruling", f"ruling on {id} ({row.property} at {row.actual})", words=words, differences=[row])


def rule_on_node(item: Item, node: str, words: str) -> str:
    if not _NODE.fullmatch(node):
        raise UsageError(f"{node!r} is not a layer's id. Write it like 12:34.")
    node = node.replace("-", ":")
    return record(item, "ruling", f"ruling on layer {node}", words=in_own_words(words), node=node)


def rule_on_selector(item: Item, selector: str, words: str) -> str:
    import soupsieve

    # The file is only added to, and a selector that cannot be run would make every later pass NOT RUN.
    try:
        soupsieve.compile(selector)
    except (soupsieve.SelectorSyntaxError, NotImplementedError) as error:
        raise UsageError(f"{selector!r} is not a CSS selector. Write it like .ad or #banner.") from error
    return record(item, "ruling", f"ruling on selector {selector}", words=in_own_words(words), selector=selector)


def judge_again(item: Item) -> Report | None:
    """The latest capture under the rulings as they now are; None where only a new pass can tell."""
    report = latest_report(item)
    if not report or report.blocker or why_page_may_differ(item, report):
        return None
    try:
        admit(item)
    except (UsageError, Blocked):
        return None  # The next pass says what bars it.
    return review(item, Iteration.of(item.folder, report.iteration))


def lacking_text(item: Item) -> dict[str, str]:
    """Required text that the exported design lacks, by id. Without an export, nothing is known to be lacking."""
    try:
        return required_text.lacking(item, read_reference(item.folder)[1]) if item.recipe.requires_text else {}
    except BadEvidence:
        return {}
