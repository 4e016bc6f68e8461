"""The parts that every finding about a pair has in common."""

from typing import Any

from uiv_tasks.formats.difference import Category
from uiv_tasks.judge.finding import Finding
from uiv_tasks.judge.scene.things import Pair
from uiv_tasks.judge.sides import Sides

QUOTE_LIMIT = 120


def about(sides: Sides, pair: Pair, category: Category, name: str, expected: str, actual: str, **more: Any) -> Finding:
    """`more` are further fields of the finding."""
    fields: dict[str, Any] = {
        "elements": [pair.page.owner],
        "layer": sides.layers.label(pair.design.owner),
        "token": sides.layers.token(pair.design.owner, name, expected),
        "design_boxes": [pair.expected],
        "page_boxes": [pair.actual],
        "confidence": "HIGH" if pair.sure else "MEDIUM",
    }
    return Finding(category=category, property=name, expected=expected, actual=actual, **(fields | more))


def shortened(text: str) -> str:
    return text if len(text) <= QUOTE_LIMIT else text[: QUOTE_LIMIT - 1] + "…"
