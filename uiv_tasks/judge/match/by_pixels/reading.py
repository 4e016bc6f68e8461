"""Following a text through the design a few letters at a time, since no two renderers set it equally wide."""

from dataclasses import dataclass
from itertools import pairwise, takewhile
from statistics import fmean, median

import numpy as np

from uiv_tasks.judge.measure.correlate import Hit, Tones
from uiv_tasks.judge.measure.pixels import INKED, Array, Window, window
from uiv_tasks.judge.scene.page.text import line_boxes
from uiv_tasks.judge.scene.things import Text, TextRun
from uiv_tasks.model.geometry import Rect, X, Y

PIECE, HEAD = 1.3, 3.0  # font sizes: the letters that are looked for at once, and those that start the search
SMALLEST, NARROW, LEAST_PIECE = 3, 8, 12  # pixels: too little to see, to trim, and to cut further
WORD_GAP, SPACE, SPACE_PLAY = 0.24, 0.3, 0.4  # font sizes: the least space, the usual one, and how far it may be off
LETTER_DRIFT, WORD_DRIFT = 0.08, 0.16  # font sizes by which two renderers part at each piece, and at a space
BASELINE = 0.78  # its place down a glyph box
ASTRAY, SURE = 0.7, 0.9  # scores under which a piece is not where it was looked for, and over which it is
MOST_MISSES = 3  # pieces astray in a row: more are other words
TURN_COST = 0.05  # how much better a word must match to count as lying on another line
NEW_LINE = 4  # pixels down between two pieces that mean another line
LINE_BACK, LINE_PLAY = 0.75, 0.6  # the next line starts this share of the width back, give or take this share
HEAD_PIECES, LINE_PIECES = 4, 80  # the most pieces in a head, and in a line
MIN_CONTRAST = 10  # steps of 255: fainter text cannot be followed
ROUNDED_UP = 0.5  # Figma rounds a text's width up, which its ink does not show: by this much on average


@dataclass(frozen=True)
class Piece:
    """A few letters on the page."""

    rect: Rect
    span: TextRun
    line: int
    starts_word: bool

    @property
    def patch(self) -> Window:
        return window(Rect(self.rect.x - 1, self.rect.y, self.rect.w + 2, self.rect.h))


@dataclass
class TextTrail:
    pieces: list[Piece]
    hits: list[Hit]
    scale: float = 1  # the size at which it was followed, over the page's

    @property
    def score(self) -> float:
        return fmean([hit.score for hit in self.hits], [piece.rect.w for piece in self.pieces])

    @property
    def places(self) -> list[Rect]:
        """Of the pieces, in the design."""
        return [piece.rect.moved(hit.dx, hit.dy) for piece, hit in zip(self.pieces, self.hits, strict=True)]

    @property
    def lines(self) -> int:
        """How many lines it takes in the design."""
        return 1 + sum(b.centre(Y) - a.centre(Y) > a.h / 2 and b.x < a.x for a, b in pairwise(self.places))

    def stretches(self) -> list["TextTrail"]:
        """Cut wherever either side starts a new line or style."""
        parts: list[TextTrail] = []
        for n, (piece, hit) in enumerate(zip(self.pieces, self.hits, strict=True)):
            last, dropped = self.pieces[n - 1], abs(hit.dy - self.hits[n - 1].dy) > NEW_LINE
            if not n or dropped or (last.line, last.span.type) != (piece.line, piece.span.type):
                parts.append(TextTrail([], [], self.scale))
            parts[-1].pieces.append(piece)
            parts[-1].hits.append(hit)
        return parts

    def extents(self) -> tuple[Rect, Rect]:
        """Of one stretch, in the design and on the page."""
        actual = Rect.around(piece.rect for piece in self.pieces)
        start, end = self.hits[0].dx, self.hits[-1].dx
        run = self.pieces[-1].rect.centre(X) - self.pieces[0].rect.centre(X)
        slope = (end - start) / run if run > 0 else self.scale - 1
        start, end = start - slope * self.pieces[0].rect.w / 2, end + slope * self.pieces[-1].rect.w / 2
        top = actual.y + median(hit.dy for hit in self.hits) - (self.scale - 1) * actual.h / 2
        return Rect(actual.x + start, top, max(1, actual.w + end - start), actual.h * self.scale), actual

    def expected(self, text: Text) -> Rect:
        """The text's line boxes as the design has them."""
        both = [part.extents() for part in self.stretches()]
        design, page = (Rect.around(rects) for rects in zip(*both, strict=True))
        # Letters grow away from the middle of their line, whatever its height.
        middles = (text.rect.y + text.type.line_height / 2, text.rect.bottom - text.type.line_height / 2)
        top, bottom = (
            there.y - here.y - (self.scale - 1) * (here.y - middle)
            for (there, here), middle in zip((both[0], both[-1]), middles, strict=True)
        )
        if abs(bottom - top) <= 1:
            top = bottom = (top + bottom) / 2
        return text.rect.with_edges_moved((design.x - page.x, top, design.right - page.right + ROUNDED_UP, bottom))


def pieces_of(text: Text, tones: Tones) -> list[Piece]:
    lines, pieces = line_boxes(text.spans), []
    for span in text.spans:
        for glyphs in span.lines:
            number = min(range(len(lines)), key=lambda n: abs(lines[n].centre(Y) - glyphs.centre(Y)))
            rect = glyphs.clipped(lines[number]).clipped(text.shown)
            if "underline" in span.type.decoration:  # each renderer has its own place for the line
                rect = rect.clipped(glyphs._replace(h=BASELINE * glyphs.h))
            if min(rect.w, rect.h) >= SMALLEST:
                pieces += _cut(tones.page.crop(window(rect)), window(rect), span, number)
    return sorted(pieces, key=lambda piece: (piece.line, piece.rect.x))


def _cut(grey: Array, box: Window, span: TextRun, line: int) -> list[Piece]:
    ink = np.abs(grey.astype(np.int16) - int(np.median(grey[[0, -1]])))
    if (peak := int(ink.max())) < MIN_CONTRAST:
        return []
    size = span.type.size
    rows, columns = (np.flatnonzero(ink.max(axis=axis) >= INKED * peak) for axis in (1, 0))
    top, bottom = max(0, int(rows[0]) - 2), min(len(ink), int(rows[-1]) + 1 + 2)
    pieces = []
    for word in np.split(columns, np.flatnonzero(np.diff(columns) > max(2, WORD_GAP * size)) + 1):
        start, end = int(word[0]), int(word[-1]) + 1
        cuts = (
            np.linspace(start, end, max(1, round((end - start) / max(PIECE * size, LEAST_PIECE))) + 1).round().tolist()
        )
        for left, right in pairwise(cuts):
            rect = Rect(box[0] + left, box[1] + top, right - left, bottom - top)
            pieces.append(Piece(rect, span, line, left == start))
    return pieces


def head_of(pieces: list[Piece]) -> Window:
    """The first few letters: enough to tell a text by, and too few for its width to matter."""
    first = pieces[0]
    limit = first.rect.x + HEAD * first.span.type.size
    head = [first, *(p for p in pieces[1:HEAD_PIECES] if p.line == first.line and p.rect.centre(X) < limit)]
    return window(Rect.around(piece.rect for piece in head).grown(1))


def follow(tones: Tones, pieces: list[Piece], start: Hit) -> TextTrail | None:
    """None where the design plainly says something else."""
    hits: list[Hit] = []
    last, misses = start, 0
    wraps = pieces[0].line != pieces[-1].line
    for n, piece in enumerate(pieces):
        size = piece.span.type.size
        reach = 2 + round(size * (WORD_DRIFT if piece.starts_word else LETTER_DRIFT)) + 2 * misses
        fresh = n > 0 and piece.line != pieces[n - 1].line
        shift = (hits[0].dx if fresh else last.dx, last.dy)
        found = tones.hits(piece.patch, shift, (reach, 2 if fresh else 1))
        hit = found[0] if found else Hit(0, *shift)
        if hit.score < SURE and piece.rect.w > NARROW and n in (0, len(pieces) - 1):
            # At either end, a neighbour that stands too close on one side may show in the patch.
            core = window(piece.rect.with_span(X, piece.rect.x + 2 * (n == 0), piece.rect.w - 2))
            hit = max([hit, *tones.hits(core, shift, (reach, 1), least=SURE)])
        lost_the_line = hit.score < ASTRAY and not misses and n >= HEAD_PIECES
        if n and piece.starts_word and (wraps and hit.score < SURE or lost_the_line):
            hit = max([hit, *_turns(tones, pieces, hits)], key=lambda one: one.score - TURN_COST * (one is not hit))
        misses = misses + 1 if hit.score < ASTRAY else 0
        if misses > MOST_MISSES:
            return None
        last = hit if not misses else Hit(hit.score, *shift)
        hits.append(last)
    return TextTrail(pieces, hits)


def _turns(tones: Tones, pieces: list[Piece], hits: list[Hit]) -> list[Hit]:
    """Where a word may be if the design breaks its lines elsewhere: after the word before, or on the next line."""
    n, last, start = len(hits), hits[-1], pieces[0].rect.x + hits[0].dx
    piece, before = pieces[n], pieces[n - 1].rect.moved(last.dx, last.dy)
    size, pitch = piece.span.type.size, piece.span.type.line_height
    rise = (before.y - piece.rect.y, before.y + pitch - piece.rect.y)
    width = Rect.around(other.rect for other in pieces[max(0, n - LINE_PIECES) : n + LINE_PIECES]).w
    width = max(width, before.right - start)  # the design's lines may be the longer ones
    ahead = pieces[n : n + HEAD_PIECES]
    word = head_of([piece, *takewhile(lambda other: not other.starts_word, ahead[1:])])
    play, drop = round(SPACE_PLAY * size), round(LINE_PLAY * pitch)
    searches = [
        (word, (before.right + SPACE * size - piece.rect.x, rise[0]), (play, play)),
        (word, (start - piece.rect.x, rise[1]), (play, drop)),
        (head_of(ahead), (before.right - width * LINE_BACK - piece.rect.x, rise[1]), (round(LINE_PLAY * width), drop)),
    ]
    rough = [hit for search in searches for hit in tones.hits(*search, least=ASTRAY)]
    return [hit for near in rough for hit in tones.hits(piece.patch, (near.dx, near.dy), (2, 1))]
