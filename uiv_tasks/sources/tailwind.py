"""Tailwind's names for values. Figma's desktop app writes them, and a fix names them."""

_WEIGHTS = ("thin", "extralight", "light", "normal", "medium", "semibold", "bold", "extrabold", "black")
WEIGHTS = {word: 100 * n for n, word in enumerate(_WEIGHTS, 1)}
_PLACES = {word: word for word in ("start", "end", "center", "stretch", "baseline")} | {
    long: long.partition("-")[2] for long in ("flex-start", "flex-end", "space-between", "space-around", "space-evenly")
}
CLASSES = {
    "font-weight": {str(weight): f"font-{word}" for word, weight in WEIGHTS.items()},
    "align-items": {value: f"items-{word}" for value, word in _PLACES.items()},
    "align-self": {value: f"self-{word}" for value, word in _PLACES.items()},
    "justify-content": {value: f"justify-{word}" for value, word in _PLACES.items()},
    "text-align": {word: f"text-{word}" for word in ("left", "center", "right", "justify", "start", "end")},
    "flex-direction": {"row": "flex-row", "column": "flex-col"},
    "flex-wrap": {"wrap": "flex-wrap", "nowrap": "flex-nowrap"},
    "text-transform": {"none": "normal-case"} | {word: word for word in ("uppercase", "lowercase", "capitalize")},
    "font-style": {"italic": "italic", "normal": "not-italic"},
    "display": {"none": "hidden"} | {word: word for word in ("block", "flex", "grid", "inline-flex")},
}
"""For a CSS property, the class that sets each of its keywords."""
TEXT_SIZES = {12: "xs", 14: "sm", 16: "base", 18: "lg", 20: "xl", 24: "2xl", 30: "3xl", 36: "4xl", 48: "5xl"}
SIDE_LETTERS = {"top": "t", "right": "r", "bottom": "b", "left": "l", "inline": "x", "block": "y"}
STEP = 4
"""Pixels to one step of Tailwind's spacing scale."""
