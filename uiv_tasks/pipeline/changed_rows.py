"""Whether a row, or a difference that someone decided on, has to do with one change to the design."""

import re

from uiv_tasks.formats.design_changes import DesignChange
from uiv_tasks.formats.difference import CATEGORIES, Difference
from uiv_tasks.formats.members import every_mark, mark
from uiv_tasks.model.geometry import Rect

SLACK = 1.5
"""Pixels. A gap that is measured between things is this far from the one that a layer states."""
_PLAIN = re.compile(r"-?[\d.]+(px)?|#[0-9a-f]{6,8}")
_LENGTH = re.compile(r"-?\d+(?:\.\d+)?(?=px)")
_VERTICAL, _HORIZONTAL = re.compile("top|bottom|above|below|height|row"), re.compile("left|right|width|column")
_ABSENT = ("missing", "hidden")
_NAMES_IN_ROWS = {
    "background-color": ("background-image", "paint"),
    "border-color": ("border", "box-shadow", "background-color"),
    "border-width": ("border", "height", "width"),
    "icon stroke": ("icon color",),
    "style of a part": ("color", "font-weight", "font-style", "font-size", "text-decoration-line"),
}


def comes_from(row: Difference, change: DesignChange) -> bool:
    """Return whether the row is at the changed place, and the page still has there what the design had."""
    named = row.layer is not None and row.layer.id in _ids(change)
    match change.kind:
        case "added":
            return named or (row.property in _ABSENT and _lies_in(row.design_boxes, change.boxes))
        case "removed":
            words = re.search(r'"(.+?)(\.\.\.|…)?"', row.actual)
            was_there = words[1] in change.before if words else _lies_in(row.page_boxes, change.old_boxes)
            return row.property == "extra" and was_there
        case "area" if row.property == "extra":
            return _touches(row.page_boxes, change.old_boxes)
        case "area" if change.property == "space":
            return _is_same_step(row, change) and _touches(row.design_boxes, change.boxes)
        case "area":
            return _touches(row.design_boxes, change.boxes)
        case "spacing":
            return _is_same_step(row, change) and (named or _touches(row.design_boxes, change.boxes))
        case "arrangement":
            moves = row.category == "layout" or row.property == "order"
            return moves and (named or _lies_in(row.design_boxes, change.boxes))
    comparable = row.property == change.property and all(map(_PLAIN.fullmatch, (row.actual, change.before)))
    if not _is_about(row.property, change) or (comparable and row.actual != change.before):
        return False
    return named or _lies_in(row.design_boxes, change.boxes)


def outdates(change: DesignChange, property: str, expected: str, members: str) -> bool:
    """Return whether a difference that was decided on held the page to a value or layer that this change replaced."""
    marks = set(every_mark(members))
    names = [property] if property else [change.property, *_ABSENT]
    own = any(mark(category, name, id) in marks for category in CATEGORIES for name in names for id in _ids(change))
    if change.kind == "removed":
        return own
    was_expected = change.kind != "added" and change.before != "" and expected.strip('"') == change.before
    return was_expected and (own or (not members and property == change.property))


def _ids(change: DesignChange) -> list[str]:
    return [*(layer.id for layer in change.layers), *change.inside]


def _is_about(property: str, change: DesignChange) -> bool:
    return property in (change.property, "drawn differently", *_NAMES_IN_ROWS.get(change.property, ()))


def _is_same_step(row: Difference, change: DesignChange) -> bool:
    """The page may make with a margin what the design makes with a gap, so only axis and amount are compared."""
    if row.category not in ("dimensions", "layout") or any(
        one.search(row.property) and other.search(change.property)
        for one, other in ((_VERTICAL, _HORIZONTAL), (_HORIZONTAL, _VERTICAL))
    ):
        return False
    steps = [_steps(row.actual, row.expected), _steps(change.before, change.after)]
    return any(abs(abs(one) - abs(other)) <= SLACK for one in steps[0] for other in steps[1])


def _steps(before: str, after: str) -> list[float]:
    pairs = zip(_LENGTH.findall(before), _LENGTH.findall(after), strict=False)
    return [float(now) - float(then) for then, now in pairs if now != then]


def _touches(boxes: list[Rect], places: list[Rect]) -> bool:
    return any(box.grown(SLACK).clipped(place.grown(SLACK)).area for box in boxes for place in places)


def _lies_in(boxes: list[Rect], places: list[Rect]) -> bool:
    return any(place.contains(box, SLACK) for box in boxes for place in places)
