"""The steps of matching, in order: each gives the next more to go by."""

from uiv_tasks.judge.match.by_layers.confirm import overlook_unseen_edges
from uiv_tasks.judge.match.by_layers.leftovers import settle_leftovers
from uiv_tasks.judge.match.by_layers.shapes import match_shapes
from uiv_tasks.judge.match.by_layers.swaps import unswap
from uiv_tasks.judge.match.by_layers.text import match_text
from uiv_tasks.judge.match.matching import Matching
from uiv_tasks.judge.scene.things import Text, Thing
from uiv_tasks.judge.sides import Sides


def match(sides: Sides) -> Matching:
    matching = Matching(sides)
    words: list[list[Thing]] = []
    shapes: list[list[Thing]] = []
    for texts, scene in zip(match_text(matching), (sides.design, sides.page), strict=True):
        words.append([text for text in texts if not _is_sign(text)])
        signs = [_as_icon(text) for text in texts if _is_sign(text)]
        shapes.append([*(shape for shape in scene.shapes if shape.drawn), *signs])
    unswap(matching, "text")
    by_text = matching.copy()
    match_shapes(matching, *shapes)
    unswap(matching, "icon")
    overlook_unseen_edges(matching, by_text)
    settle_leftovers(matching, [*words[0], *shapes[0]], [*words[1], *shapes[1]])
    matching.pairs = [pair for pair in matching.pairs if not (pair.design.unseen and pair.page.unseen)]
    return matching


def _is_sign(text: Text) -> bool:
    """A bullet, a cross or an arrow, which the other side may well draw as a shape."""
    return len(text.text) == 1 and not text.text.isalnum()


def _as_icon(text: Text) -> Thing:
    ink = [text.type.color] if text.type.color else []
    return Thing("icon", text.owner, text.rect, text.shown, text.order, text.opacity, ink=ink, backdrop=text.backdrop)
