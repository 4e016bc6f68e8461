"""A text's OpenType features, from Figma's flags or from the several CSS properties that set them."""

from uiv_tasks.judge.scene.page.values import settings
from uiv_tasks.judge.scene.things import TextStyle

NUMERIC = {
    "tnum": "tabular-nums", "pnum": "proportional-nums", "onum": "oldstyle-nums", "lnum": "lining-nums",
    "zero": "slashed-zero", "frac": "diagonal-fractions", "afrc": "stacked-fractions", "ordn": "ordinal",
}  # fmt: skip
CAPS = {"SMALL_CAPS": "small-caps", "SMALL_CAPS_FORCED": "all-small-caps"}
"""Figma's `textCase` as `font-variant-caps`."""
_ON_BY_DEFAULT = {"kern", "liga", "clig", "calt"}
_SET_BY_KEYWORD = {
    **{keyword: {tag: True} for tag, keyword in NUMERIC.items()},
    "discretionary-ligatures": {"dlig": True}, "historical-ligatures": {"hlig": True},
    "no-common-ligatures": {"liga": False, "clig": False}, "no-contextual": {"calt": False},
}  # fmt: skip


def features(style: TextStyle) -> dict[str, bool]:
    """Return the OpenType features that are not at their default, each with whether it is on."""
    if style.figma:
        stated = {tag.lower(): bool(on) for tag, on in style.figma.opentype_flags.items()}
    else:
        css, stated = dict(style.css), {}
        for keyword in f"{css.get('font-variant-numeric', '')} {css.get('font-variant-ligatures', '')}".split():
            stated |= _SET_BY_KEYWORD.get(keyword, {})
        stated |= {tag: bool(on) for tag, on in settings(css.get("font-feature-settings")).items()}
    return {tag: on for tag, on in sorted(stated.items()) if on != (tag in _ON_BY_DEFAULT)}
