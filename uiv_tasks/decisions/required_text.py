"""Text that the ticket requires, against the text that the design has."""

import unicodedata

from uiv_tasks.decisions.ledger import ledger_of
from uiv_tasks.formats.design import DesignNodes
from uiv_tasks.formats.difference import Exclusion, Judgement
from uiv_tasks.formats.rules import Ruling
from uiv_tasks.model.errors import Blocked
from uiv_tasks.recipe.item import Item
from uiv_tasks.report.wording import rule_command
from uiv_tasks.workspace import fingerprint
from uiv_tasks.workspace.design_texts import visible_texts as visible_texts
from uiv_tasks.workspace.layout import NODES
from uiv_tasks.workspace.reports import stored

_TYPOGRAPHY = str.maketrans("‘’“”–—", "''\"\"--")


def _lacking(item: Item, nodes: DesignNodes) -> dict[str, str]:
    """Required text that the design does not have, by the id that `uiv rule` takes."""
    if not item.recipe.requires_text or _has_no_text_layers(nodes):
        return {}
    design = _plain(" ".join(visible_texts(nodes)))
    pairs = zip(item.recipe.requires_text, item.written.requires_text, strict=True)
    return {f"t-{fingerprint.of_values(written)[:4]}": written for text, written in pairs if _plain(text) not in design}


def lacking_text(item: Item) -> dict[str, str]:
    """The same for the exported design. Without an export, nothing is known to be lacking."""
    nodes = stored(item.folder / NODES, DesignNodes) if item.recipe.requires_text else None
    return _lacking(item, nodes) if nodes else {}


def check_required_text(item: Item, nodes: DesignNodes) -> None:
    missing = _lacking(item, nodes)
    ruled = {ruling.text for ruling in ledger_of(item).rulings} if missing else set()
    if conflicts := {id: text for id, text in missing.items() if text not in ruled}:
        listed = "".join(f'\n{id}  "{text}"' for id, text in conflicts.items())
        commands = "".join(f"\n{rule_command(item.name, id)}" for id in conflicts)
        raise Blocked(
            "required_text_conflict",
            "capture",
            f"The ticket and the design conflict: the design lacks text that `requires_text` lists.{listed}",
            f"Have it added to the design, or take it out of `requires_text`, or rule on the conflict:{commands}",
        )


def add_remarks(item: Item, nodes: DesignNodes, judgement: Judgement) -> None:
    """Quote the rulings on conflicts, and own up where none could be looked for."""
    if item.recipe.requires_text and _has_no_text_layers(nodes):
        judgement.unchecked.append("Whether the design has the text in `requires_text`: it came without its text.")
    missing = _lacking(item, nodes).values()
    judgement.excluded += [
        Exclusion(ruling=Ruling(ruling=one.words), covers=f'required text "{one.text}"', matched=one.text in missing)
        for one in ledger_of(item).rulings
        if one.text
    ]


def _has_no_text_layers(nodes: DesignNodes) -> bool:
    return nodes.detail != "full" and not visible_texts(nodes)


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY).casefold().split())
