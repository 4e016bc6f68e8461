"""Following a text that the design sets in another size, by enlarging or shrinking the page's drawing of it."""

from dataclasses import replace

from PIL import Image

from uiv_tasks.judge.match.by_pixels.reading import Piece, TextTrail, follow, head_of
from uiv_tasks.judge.measure.correlate import Hit, Tones
from uiv_tasks.judge.measure.pixels import Picture, window
from uiv_tasks.model.geometry import Rect, X, Y

SCALES = tuple(1.1**step for step in range(-6, 8) if step)  # a few letters still match when they are 5% off
MARGIN = 4  # pixels round a text that its patches may take in


class ResizedText:
    """A text of the page, drawn `scale` times as large on a picture of its own."""

    def __init__(self, tones: Tones, pieces: list[Piece], scale: float) -> None:
        self.scale, self._original = scale, pieces
        box = window(Rect.around(piece.rect for piece in pieces).grown(MARGIN))
        drawn = Image.fromarray(tones.page.crop(box))
        size = int(drawn.width * scale), int(drawn.height * scale)
        resized = drawn.resize(size, Image.Resampling.BICUBIC, (0, 0, size[0] / scale, size[1] / scale))
        self._tones = Tones(tones.design, Picture(resized))
        self._pieces = [_scaled(piece, box[:2], scale) for piece in pieces]

    def starts(self, place: tuple[float, float], reach: tuple[int, int], count: int, least: float) -> list[Hit]:
        """Return where its first letters may be, within `reach` of this place for its top left corner."""
        first = self._pieces[0].rect
        return self._tones.hits(head_of(self._pieces), (place[0] - first.x, place[1] - first.y), reach, count, least)

    def head_at(self, start: Hit) -> Rect:
        """Return the place in the design that a start stands for."""
        return self._pieces[0].rect.moved(start.dx, start.dy)

    def follow(self, start: Hit) -> TextTrail | None:
        """Return the trail of the text as the page has it: each hit leads from a piece's centre to its counterpart."""
        if (trail := follow(self._tones, self._pieces, start)) is None:
            return None
        hits = [
            Hit(hit.score, place.centre(X) - piece.rect.centre(X), place.centre(Y) - piece.rect.centre(Y))
            for hit, place, piece in zip(trail.hits, trail.places, self._original, strict=True)
        ]
        return TextTrail(self._original, hits, self.scale)


def _scaled(piece: Piece, origin: tuple[int, int], scale: float) -> Piece:
    style = piece.span.type
    span = piece.span._replace(type=style._replace(size=style.size * scale, line_height=style.line_height * scale))
    return replace(piece, rect=Rect(*(value * scale for value in piece.rect.moved(-origin[0], -origin[1]))), span=span)
