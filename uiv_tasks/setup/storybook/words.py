"""The words that designers and developers use for one thing."""

import re
from collections.abc import Sequence

from uiv_tasks.capture.stories import Scalar

TRUTHS = dict.fromkeys(("true", "yes", "on"), True) | dict.fromkeys(("false", "no", "off"), False)
STEPS = dict.fromkeys(("hover", "hovered", "hovering"), "hover")
STEPS |= dict.fromkeys(("focus", "focused", "focussed", "focusvisible"), "focus")
AT_REST = ("default", "rest", "resting", "enabled", "normal", "idle", "base", "regular", "initial", "none")
_SIZES = (
    ("xxs", "2xs", "xxsmall"),
    ("xs", "xsmall", "extrasmall"),
    ("sm", "s", "small"),
    ("md", "m", "med", "medium"),
    ("lg", "l", "large"),
    ("xl", "xlarge", "extralarge"),
    ("xxl", "2xl", "xxlarge"),
)
_SAME_SIZE = {word: words[0] for words in _SIZES for word in words}


def plain(word: Scalar) -> str:
    """Without case, spacing, emoji and punctuation. A number keeps its sign and point."""
    return "".join(re.findall(r"^-(?=[0-9])|(?<=[0-9])\.(?=[0-9])|[^\W_]", str(word).casefold()))


def stem(name: str) -> str:
    """`isDisabled`, `Show icon` and `has-icon`, without their first word."""
    return plain(re.sub(r"^(?i:is|has|show|with)(?=[A-Z]|[\W_])", "", name.strip()))


def pair_options(values: Sequence[str], options: Sequence[Scalar]) -> dict[str, Scalar]:
    """Each value with its option. A looser likeness is tried only on what is left, and must be one to one."""
    pairs: dict[str, Scalar] = {}
    for form in (str, plain, _meaning):
        left = [value for value in values if value not in pairs]
        free = [option for option in options if option not in pairs.values()]
        for value in left:
            alike = [option for option in free if form(option) == form(value)]
            if form(value) and len(alike) == 1 and [form(other) for other in left].count(form(value)) == 1:
                pairs[value] = alike[0]
    return pairs


def _meaning(word: Scalar) -> str:
    text = re.sub(r"(?<=[0-9])px$", "", plain(word))
    return _SAME_SIZE.get(text) or (str(TRUTHS[text]) if text in TRUTHS else text)
