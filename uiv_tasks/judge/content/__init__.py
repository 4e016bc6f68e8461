"""Rulings with `only: content`. The design is given the page's rows, words and pictures, and then judged as any other.

So no check has to know of lists: a row that the design lacks is compared with a copy of one that it has.
"""

from copy import deepcopy
from dataclasses import dataclass, field, replace

from msgspec import structs

from uiv_tasks.formats.design import Node
from uiv_tasks.formats.rules import Rules
from uiv_tasks.judge.content.fill import fill_in
from uiv_tasks.judge.content.pattern import design_rows, likely_shift
from uiv_tasks.judge.content.redraw import Redrawing
from uiv_tasks.judge.content.reflow import Reflow
from uiv_tasks.judge.content.repeat import repeat_rows
from uiv_tasks.judge.scene.design.layers import Layers
from uiv_tasks.judge.scene.design.reading import with_stand_ins
from uiv_tasks.judge.scene.design.scene import design_scene
from uiv_tasks.judge.scene.page.lists import ListRow, branches, rows_in, why_no_data
from uiv_tasks.judge.scene.page.query import select
from uiv_tasks.judge.sides import Sides
from uiv_tasks.model.geometry import Rect

MAX_LISTS = 20  # the design is read anew for each list whose rows change; further ones keep the design's rows
SHADOW_ROOM = 16  # pixels round a list that its rows' shadows may reach


@dataclass
class Fitted:
    """The sides, with a design that has the page's content."""

    sides: Sides
    ignored_areas: list[Rect] = field(default_factory=list)
    """Where the design's picture no longer shows what its layers say."""
    unchecked: list[str] = field(default_factory=list)
    redrawings: list[Redrawing] = field(default_factory=list)

    def in_export(self, box: Rect) -> Rect:
        """Return where a box of the fitted design is in the picture that reports show."""
        for redrawing in reversed(self.redrawings):
            box = Rect(*(round(value, 1) for value in redrawing.undone(box)))
        return box


def fit_content(sides: Sides, rules: Rules) -> Fitted:
    selectors = [ruling.selector for ruling in rules.rulings if ruling.only and ruling.selector and sides.layered]
    if not selectors:
        return Fitted(sides)
    dom, on_page, design = sides.dom, branches(sides.page), sides.layers.design
    fitted = Fitted(replace(sides, layers=Layers(structs.replace(design, document=deepcopy(design.document)))))
    elements = sorted({element for selector in selectors for element in select(dom, selector)})
    lists = [on_page[element] for element in elements if not why_no_data(dom, on_page, element)]
    copies = [_fit_rows(fitted, whole, rows_in(dom, on_page, whole.owner), rules) for whole in lists]
    in_design, layers = branches(fitted.sides.design), fitted.sides.layers
    layer_of = {id(node): layer for layer, node in enumerate(layers.stored)}
    rows: list[tuple[ListRow, ListRow]] = []
    for whole, pairs in reversed(list(zip(lists, copies, strict=True))):  # a list within a row goes before that row
        found = [(in_design[at], row) for node, row in pairs if (at := layer_of.get(id(node), -1)) in in_design]
        found = found or _by_place(fitted.sides, whole)
        if found:
            areas = (Rect.around(pair[side].extent for pair in found) for side in (0, 1))
            fitted.ignored_areas += [area.grown(SHADOW_ROOM) for area in areas]
        rows += found
    fitted.sides = fill_in(fitted.sides, rows)
    return fitted


def _fit_rows(fitted: Fitted, whole: ListRow, rows: list[ListRow], rules: Rules) -> list[tuple[Node, ListRow]]:
    """Give the design as many rows as this list has. Return the layer that stands for each."""
    sides, dom = fitted.sides, fitted.sides.dom
    pattern = design_rows(sides, rows[0], likely_shift(sides, whole)) if rows else None
    like = len({dom.style_group(row.owner) for row in rows}) < len(rows)
    if pattern is None or len(fitted.redrawings) >= MAX_LISTS or not (like or len(pattern.rows) > 1):
        if like:
            name = dom.selector(whole.owner)
            fitted.unchecked.append(f"Another number of rows in {name}: the design's rows there were not repeated.")
        return []
    redrawing = Redrawing()
    repeated = repeat_rows(sides.layers, pattern, rows, redrawing)
    # What the page's words add to the height. The layout allows for that, as it does for another font.
    wrapped = Rect.around(row.extent for row in rows).h - Rect.around(row.extent for row in pattern.rows).h
    wrapped -= repeated.growth
    Reflow(sides, whole.owner, wrapped, redrawing).run(repeated)
    sides = replace(sides, live_lists=(*sides.live_lists, (whole.owner, abs(repeated.growth) + abs(wrapped))))
    picture, layers = redrawing.drawn(sides.expected), Layers(sides.layers.design)
    scene = with_stand_ins(design_scene(layers, picture.bounds, picture), rules.fonts)
    fitted.sides = replace(sides, layers=layers, design=scene, expected=picture)
    fitted.ignored_areas += [area.grown(SHADOW_ROOM) for area in redrawing.spoiled(picture.bounds)]
    fitted.redrawings.append(redrawing)
    return list(zip(repeated.nodes, rows, strict=False))


def _by_place(sides: Sides, whole: ListRow) -> list[tuple[ListRow, ListRow]]:
    """Take an element with no rows to repeat, such as a user's name, as one row of what the design has there."""
    place = (sides.dom.elements[whole.owner].box or whole.extent).moved(0, -likely_shift(sides, whole))
    texts = [text for text in sides.design.texts if text.drawn and text.rect.clipped(place).area]
    shapes = [shape for shape in sides.design.shapes if shape.drawn and place.contains(shape.rect, SHADOW_ROOM)]
    return [(ListRow(0, [*texts, *shapes]), whole)] if texts or shapes else []
