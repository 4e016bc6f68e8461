"""The words that a design shows."""

from collections.abc import Iterator
from pathlib import Path

from uiv_tasks.formats.design import DesignNodes, Node
from uiv_tasks.workspace.layout import NODES
from uiv_tasks.workspace.reports import stored


def visible_texts(nodes: DesignNodes) -> list[str]:
    return list(_texts(nodes.document)) if nodes.document else []


def exported_texts(reference: Path) -> list[str]:
    """Return the texts of the design in a folder; none if it has not been exported."""
    nodes = stored(reference / NODES, DesignNodes)
    return visible_texts(nodes) if nodes else []


def _texts(layer: Node) -> Iterator[str]:
    if layer.get("visible", True):
        if text := layer.get("characters"):
            yield text
        for child in layer.get("children") or ():
            yield from _texts(child)
