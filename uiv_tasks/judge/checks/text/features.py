"""Which of a font's glyphs a text is set in: small capitals, OpenType features, and a narrower or wider cut."""

import re

from uiv_tasks.judge.check import Check, Threshold
from uiv_tasks.judge.checks.text.font import REWIDENS, same_family
from uiv_tasks.judge.checks.text.property import RunPair, TextProperty
from uiv_tasks.judge.finding import Finding
from uiv_tasks.judge.measure.lettering import worst_likeness
from uiv_tasks.judge.scene.features import CAPS, NUMERIC, features
from uiv_tasks.judge.scene.page.values import settings
from uiv_tasks.judge.scene.things import Text, TextStyle

SAME_GLYPHS = Threshold(0.94, "Nine in ten texts correlate this well with their design, glyph by glyph.")
RESTRETCHED = Threshold(0.05, "Another build of a font may set words wider or narrower by this share.")
_CHECKED_APART = {"smcp", "c2sc", "sups", "subs", "sinf"}
_ACTS_ON = {
    **dict.fromkeys(("tnum", "pnum", "onum", "lnum", "numr", "dnom", "ordn"), r"\d"),
    "zero": "0", "frac": r"\d/\d", "afrc": r"\d/\d", "liga": "f[fijlt]|tt|[^\0-\u024f]", "clig": "f[fijlt]|tt",
}  # fmt: skip
"""The characters that a feature can change. One that is not listed may change any."""
_OTHER_CUT = re.compile("condensed|narrow|compressed|expanded|extended|wide", re.IGNORECASE)


class SmallCaps(TextProperty):
    check, needs_whole_type = Check("text.small-caps", "visual", "font-variant-caps", REWIDENS), True

    def stated(self, style: TextStyle) -> str:
        named = CAPS.get(style.figma.text_case) if style.figma else dict(style.css).get("font-variant-caps")
        on = features(style)
        return named or ("normal" if "smcp" not in on else "all-small-caps" if "c2sc" in on else "small-caps")

    def excuse(self, runs: RunPair) -> str:
        both, words = {self.stated(runs.design.type), self.stated(runs.page.type)}, runs.page.text
        small = "normal" in both and words != words.upper()
        capitals = any(caps.startswith("all-") for caps in both) and words != words.lower()
        return "" if small or capitals else "It has no letter that this changes."


class FontFeatures(TextProperty):
    check = Check("text.features", "visual", "font-feature-settings", REWIDENS, (SAME_GLYPHS,))
    needs_whole_type = True

    def stated(self, style: TextStyle) -> str:
        flags = (f'"{tag}"' + ("" if on else " 0") for tag, on in features(style).items() if tag not in _CHECKED_APART)
        return ", ".join(flags) or "normal"

    def excuse(self, runs: RunPair) -> str:
        design, page, text = runs.design.type, runs.page.type, runs.pair.design
        if design.stand_in or not same_family(design, page):
            return "Features belong to one font, and the page has another."
        if not _differing(runs):
            return "It has no character that these features change."
        assert isinstance(text, Text)
        sides = runs.sides
        likeness = worst_likeness(
            sides.expected, text.shown, sides.actual, runs.pair.page.shown, design.size, text.lines
        )
        return "Both pictures show the same glyphs." if likeness is not None and likeness >= SAME_GLYPHS else ""

    def finding(self, runs: RunPair, expected: str, actual: str, **more: object) -> Finding:
        """Name the property that an author would write, where it can say all that differs."""
        low_level = settings(dict(runs.page.type.css).get("font-feature-settings"))
        if all(tag in NUMERIC and tag not in low_level for tag in _differing(runs)):
            design, page = (
                [NUMERIC[t] for t in features(run.type) if t in NUMERIC] for run in (runs.design, runs.page)
            )
            expected, actual = " ".join(design) or "normal", " ".join(page) or "normal"
            more["label"] = "font-variant-numeric"
        return super().finding(runs, expected, actual, **more)


def _differing(runs: RunPair) -> list[str]:
    """Return the features that only one side has, and that can change a character of this text."""
    tags = (features(runs.design.type).keys() ^ features(runs.page.type).keys()) - _CHECKED_APART
    return [tag for tag in tags if re.search(_ACTS_ON.get(tag, r"\S"), runs.page.text)]


class FontStretch(TextProperty):
    """Figma does not state a width axis. A face that is not named as another cut has the normal width."""

    check = Check("text.font-stretch", "visual", "font-stretch", REWIDENS, (RESTRETCHED,))

    def stated(self, style: TextStyle) -> str:
        css = dict(style.css)
        axis = settings(css.get("font-variation-settings")).get("wdth")
        return f"{axis:g}%" if axis else css.get("font-stretch", "100%")

    def excuse(self, runs: RunPair) -> str:
        design, figma, pair = runs.design.type, runs.design.type.figma, runs.pair
        if design.stand_in or not figma or _OTHER_CUT.search(f"{figma.font_post_script_name} {figma.font_style}"):
            return "The design does not say how wide its cut is."
        return (
            "It is as wide as in the design." if abs(pair.actual.w / (pair.expected.w or 1) - 1) <= RESTRETCHED else ""
        )

    def finding(self, runs: RunPair, expected: str, actual: str, **more: object) -> Finding:
        axes = dict(runs.page.type.css).get("font-variation-settings", "")
        if "wdth" not in settings(axes):
            return super().finding(runs, expected, actual, **more)
        return super().finding(
            runs, re.sub(r'"wdth" [\d.]+', '"wdth" 100', axes), axes, label="font-variation-settings"
        )
