"""Findings for the checks that declare no `Check` yet: theirs is made from the label."""

from typing import Any

from uiv_tasks.formats.difference import Category
from uiv_tasks.judge.check import Check, Effect
from uiv_tasks.judge.finding import Finding
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.sides import Sides


def check_for(category: Category, name: str) -> Check:
    effects = {
        Effect.RECOLORS: name.endswith("color"),
        Effect.CHANGES_GLYPH_WIDTHS: name.startswith(("font-", "letter-")),
        Effect.CHANGES_DRAWING: name == "icon",
        Effect.ABSENT_FROM_PAGE: name == "missing",
        Effect.ABSENT_FROM_DESIGN: name == "extra",
    }
    return Check(name, category, name, Effect(sum(effect.value for effect, holds in effects.items() if holds)))


def about(sides: Sides, pair: Pair, category: Category, name: str, expected: str, actual: str, **more: Any) -> Finding:
    return Finding.for_pair(sides, pair, check_for(category, name), expected, actual, **more)


def legacy(*, category: Category, property: str, **more: Any) -> Finding:
    return Finding(check_for(category, property), **more)
