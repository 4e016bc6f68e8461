"""Matchers for a design that has its layers, in order: each gives the next more to go by."""

from uiv_tasks.judge.match.by_layers import confirm, leftovers, shapes, swaps, text
from uiv_tasks.judge.match.by_layers.candidates import LayerMatching
from uiv_tasks.judge.match.matching import Matching
from uiv_tasks.judge.sides import Sides

MATCHERS = (
    text.equal_texts,
    text.similar_texts,
    text.hidden_texts,
    swaps.swapped_texts,
    shapes.same_contents,
    shapes.same_looks_nearby,
    shapes.plain_boxes_in_place,
    shapes.art_in_pieces,
    shapes.nearest_shapes,
    shapes.same_looks_far_off,
    swaps.swapped_icons,
    shapes.rings_as_borders,
    confirm.overlook_unseen_edges,
    leftovers.unpainted_twins,
    leftovers.drop_unseen_pairs,
)


def match(sides: Sides) -> Matching:
    return LayerMatching(sides).run(MATCHERS)
