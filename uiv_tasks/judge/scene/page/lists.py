"""The rows of a list on the page, and whether they show data at all."""

import re
from dataclasses import dataclass

from uiv_tasks.judge.scene.page.dom import Dom
from uiv_tasks.judge.scene.resolve import Scene
from uiv_tasks.judge.scene.things import Text, Thing
from uiv_tasks.model.geometry import Rect

_ROW_GROUPS = ("table-row-group", "table-header-group", "table-footer-group", "contents")
_STATE_CLASS = re.compile(r"(?<![a-z])(skeleton|shimmer|loading|error|empty)(?![a-z])", re.IGNORECASE)
_STATE_WORDS = re.compile(
    r"\W*(loading|error|failed to|could ?n.t|unable to|something went wrong|nothing (found|here|to show)"
    r"|no \w+( (found|yet))?\W*$)",
    re.IGNORECASE,
)


@dataclass
class ListRow:
    """One row of either side: its element or layer, and what is drawn in it."""

    owner: int
    things: list[Thing]

    @property
    def extent(self) -> Rect:
        return Rect.around(thing.rect for thing in self.things)

    @property
    def texts(self) -> list[Text]:
        return [thing for thing in self.things if isinstance(thing, Text)]

    @property
    def pictures(self) -> list[Thing]:
        return [thing for thing in self.things if thing.kind == "picture"]

    @property
    def has_content(self) -> bool:
        return any(thing.art or thing.kind == "text" for thing in self.things)


def branches(scene: Scene) -> dict[int, ListRow]:
    """Return each element or layer in which something is drawn, as the row that it would be."""
    found: dict[int, ListRow] = {}
    for thing in (thing for thing in (*scene.texts, *scene.shapes) if thing.drawn):
        for up in scene.tree.upward(thing.owner):
            found.setdefault(up, ListRow(up, [])).things.append(thing)
    return found


def rows_in(dom: Dom, drawn: dict[int, ListRow], element: int) -> list[ListRow]:
    """Return the rows of a list, looking through wrappers and a table's sections. A divider is no row."""
    rows = []
    for child in (drawn[child] for child in dom.children[element] if child in drawn):
        if dom.style(child.owner).get("display") in _ROW_GROUPS:
            rows += rows_in(dom, drawn, child.owner)
        elif any(thing.kind != "line" for thing in child.things):
            rows.append(child)
    if len(rows) == 1 and not _is_item(dom, rows[0].owner):
        inner = rows_in(dom, drawn, rows[0].owner)
        if len({dom.style_group(row.owner) for row in inner}) < len(inner) or _is_item(dom, *(r.owner for r in inner)):
            return inner
    return rows


def _is_item(dom: Dom, *elements: int) -> bool:
    entries = [dom.elements[element] for element in elements]
    return any(one.tag in ("li", "tr", "article") or one.attrs.get("role") in ("row", "listitem") for one in entries)


def why_no_data(dom: Dom, drawn: dict[int, ListRow], element: int) -> str:
    """Return what a list shows in the place of its data, or nothing. Such a list is held to the design as it is."""
    whole, rows = drawn.get(element), rows_in(dom, drawn, element)
    if whole is None or not any(not thing.unseen and thing.kind in ("text", "picture") for thing in whole.things):
        return "it shows no words and no pictures, as an empty list or a skeleton does"
    if any(dom.elements[inner].attrs.get("aria-busy") == "true" for inner in dom.within(element)):
        return "it is still loading"
    # One row among many may well be about an error.
    if len(rows) <= 1 and whole.texts:
        around = [dom.elements[up].attrs for up in dom.upward(whole.texts[0].owner) if dom.holds(element, up)]
        marked = any(one.get("role") == "alert" or _STATE_CLASS.search(one.get("class", "")) for one in around)
        if marked or (not whole.pictures and _STATE_WORDS.match(whole.texts[0].text)):
            return "it shows a message in the place of its rows"
    return ""
