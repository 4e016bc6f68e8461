"""The direction in which a text runs. Figma has no such setting, and takes it from the text's letters."""

from collections.abc import Iterator
from unicodedata import bidirectional

from uiv_tasks.judge.check import Check
from uiv_tasks.judge.finding import Finding
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.scene.things import Text, TextRun
from uiv_tasks.judge.sides import Sides

DIRECTION = Check("text.direction", "visual", "direction")
_DIRECTIONS = {"L": "ltr", "R": "rtl", "AL": "rtl"}


def check_direction(sides: Sides, pair: Pair, design: Text, page: Text) -> Iterator[Finding]:
    """Report the other direction where it shows: a closing sign, such as a full stop, goes to the wrong end."""
    directions = {_DIRECTIONS[kind] for kind in map(bidirectional, design.text) if kind in _DIRECTIONS}
    for run in page.spans if len(directions) == 1 else ():
        (expected,), actual = directions, sides.dom.style(run.owner).get("direction", "ltr")
        if _sign_set_apart(run) and DIRECTION.differs(pair, expected, actual):
            yield Finding.for_pair(sides, pair, DIRECTION, expected, actual, elements=[run.owner])


def _sign_set_apart(run: TextRun) -> bool:
    """A browser gives a line one box for each stretch that runs one way."""
    words = run.text.strip()
    return bool(words) and not words[-1].isalnum() and len(run.lines) > 1 and run.lines[-1].y == run.lines[-2].y
