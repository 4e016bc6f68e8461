"""Structure: text that the page shows as a picture. It looks right, but cannot be read, found or translated."""

import re
from collections import defaultdict
from collections.abc import Iterator

from uiv_tasks.judge.check import Check, LookOf, Threshold
from uiv_tasks.judge.finding import Finding, shortened
from uiv_tasks.judge.match.matching import Matching
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.things import Text, Thing
from uiv_tasks.judge.sides import Sides
from uiv_tasks.model.geometry import Rect

WORDMARK = Threshold(3, "With shapes round them, so many words may be a wordmark; in a drawing, so may each label.")
GLYPH = Threshold(48, "A picture up to this size is an icon, whatever letters the design draws it with.")
WHOLE_PAGE = Threshold(0.9, "Pictures that cover this share of a page with no text are the page.")
PICTURED = Check(
    "text.pictured", "structure", "text as a picture", thresholds=(WORDMARK, GLYPH, WHOLE_PAGE), look=LookOf.COLORS
)
_BRAND = re.compile(r"logo|brand|word-?mark|badge", re.IGNORECASE)
_HOME = re.compile(r"(https?://[^/]+)?\.?/?(index\.html?)?#?")
_DRAWN_WITH_TEXT = ("svg", "canvas")
_OWN_TEXT = ("iframe", "input", "video", "audio", "object", "embed", "math")
"""Elements whose text is real, although it cannot be measured."""


def check_pictured_text(matching: Matching) -> Iterator[Finding]:
    sides = matching.sides
    if not sides.layered:
        yield from _picture_alone(matching)
        return
    held: dict[Thing, list[Text]] = defaultdict(list)
    for text in (t for t in matching.by_pixels if isinstance(t, Text) and t.type.figma):
        picture = _picture_at(sides, matching.across(text, on_page=False))
        if picture and not _is_logo(sides, text, picture):
            held[picture].append(text)
    written = sum(isinstance(pair.design, Text) for pair in matching.pairs)
    mostly_pictures = sum(map(len, held.values())) > max(1, written)
    for picture, texts in held.items():
        words = [len(text.text.split()) for text in texts]
        count = max(words) if sides.dom.elements[picture.owner].tag in _DRAWN_WITH_TEXT else sum(words)
        pair = Pair(texts[0], picture, Rect.around(text.shown for text in texts), picture.shown)
        allowed = WORDMARK if _is_artwork(matching, picture, texts) else 0
        if PICTURED.decided(
            texts[0], mostly_pictures or count > allowed, "text", f"{count} words in a picture", allowed
        ):
            expected = shortened(" / ".join(text.text for text in texts))
            fix = "Write the design's words as text: {} shows them as a picture."
            yield Finding.for_pair(sides, pair, PICTURED, expected, "a picture", fix=fix, changes=[])


def _is_artwork(matching: Matching, picture: Thing, texts: list[Text]) -> bool:
    """Return whether a picture is more than its words: an icon, signs, the link home, or words among shapes."""
    dom, place = matching.sides.dom, matching.across(picture, on_page=True)
    links = (dom.elements[up].attrs.get("href") for up in dom.upward(picture.owner))
    shapes = (shape for shape in matching.sides.design.shapes if shape.kind != "picture" and not shape.unseen)
    return (
        max(picture.rect[2:]) <= GLYPH
        or not any(character.isalnum() for text in texts for character in text.text)
        or any(href is not None and _HOME.fullmatch(href) for href in links)
        or any(place.contains(shape.shown, matching.sides.tolerances.length) for shape in shapes)
    )


def _picture_at(sides: Sides, place: Rect) -> Thing | None:
    """Return the topmost picture that holds most of a place."""
    pictures = [shape for shape in (sides.page.canvas, *sides.page.shapes) if shape.art or shape.paint.image]
    top = next((one for one in reversed(pictures) if one.shown.clipped(place).area > place.area / 2), None)
    return top if top and sides.dom.elements[top.owner].tag not in _OWN_TEXT else None


def _is_logo(sides: Sides, text: Text, picture: Thing) -> bool:
    """Return whether a layer round the text, or the picture's element, is named as one. A whole page is none."""
    layers, dom = sides.layers, sides.dom
    names = [layers.nodes[up].name for up in layers.upward(text.owner) if up and layers.nodes[up].name != text.text]
    names += [value for up in (picture.owner, dom.parents[picture.owner]) for value in dom.elements[up].attrs.values()]
    is_part = bool(dom.root) or picture.shown.area < sides.page.bounds.area / 2
    return is_part and any(map(_BRAND.search, names))


def _picture_alone(matching: Matching) -> Iterator[Finding]:
    """Without layers the design's text is not known, but a page with pictures alone has none."""
    sides, scene = matching.sides, matching.sides.page
    pictures = [
        shape for shape in (scene.canvas, *scene.shapes) if (shape.art or shape.paint.image) and not shape.unseen
    ]
    covered = sum(picture.shown.area for picture in pictures) / (scene.bounds.area or 1)
    wordless = not sides.dom.root and all(text.unseen for text in scene.texts)
    if wordless and PICTURED.differs(matching.canvas, 0.0, covered, WHOLE_PAGE):
        fix = "Build the page from text and boxes: {} shows it as a picture."
        finding = Finding.for_pair(sides, matching.canvas, PICTURED, "a page", "a picture", fix=fix, changes=[])
        finding.elements = [picture.owner for picture in pictures]
        finding.question = "The page is nothing but pictures. Does the design have no text either?"
        yield finding
