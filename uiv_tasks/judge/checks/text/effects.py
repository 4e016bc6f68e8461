"""What is drawn on a text besides its colour: an outline, a blur, a gradient."""

from uiv_tasks.judge.check import Check, Effect, Threshold
from uiv_tasks.judge.checks.text.property import RunPair, TextProperty, set_all
from uiv_tasks.judge.finding import Finding
from uiv_tasks.judge.measure.lettering import part_colors, sharpness
from uiv_tasks.judge.scene.page.values import HEX
from uiv_tasks.judge.scene.things import TextStyle
from uiv_tasks.model.color import Color
from uiv_tasks.model.geometry import px

HAIRLINE = Threshold(0.35, "An outline that is off by less is lost in antialiasing.")
SLIGHT_BLUR = Threshold(0.3, "A blur that is off by less is lost in antialiasing.")
SHARPER = Threshold(0.15, "Two renderers draw a glyph's edge equally steep, to within this share.")
OTHER_INK = Threshold(32, "Ink read from a part of a text is rough, by this many steps of 255.")
OTHER_STOPS = Threshold(6, "A gradient whose stated colours differ need only show it by this many steps of 255.")
COLUMNS, ROWS = 4, 2  # the parts of a text in which a gradient's colour is read


def outlined_by_shadows(runs: RunPair) -> bool:
    """Return whether the page draws the design's outline the old way, as text shadows on every side."""
    design, page = runs.design.type, runs.page.type
    return design.stroke is not None and page.stroke is None and page.shadow.count(design.stroke.color.hex) > 2


class TextStrokeWidth(TextProperty):
    check = Check("text.stroke-width", "visual", "-webkit-text-stroke-width", Effect.PAINTS_OUTSIDE, (HAIRLINE,))
    rounding, needs_whole_type = HAIRLINE, True

    def stated(self, style: TextStyle) -> float:
        return style.stroke.width if style.stroke else 0

    def excuse(self, runs: RunPair) -> str:
        outside = runs.sides.layers.nodes[runs.design.owner].stroke_align == "OUTSIDE"
        if outside and abs(self.stated(runs.design.type) / 2 - self.stated(runs.page.type)) <= HAIRLINE:
            return "It has the stroke's own weight, as Figma's CSS gives it."
        return "Shadows draw the outline." if outlined_by_shadows(runs) else ""

    def finding(self, runs: RunPair, expected: str, actual: str, **more: object) -> Finding:
        if (stroke := runs.design.type.stroke) and not runs.page.type.stroke:
            expected, more["label"] = f"{expected} {stroke.color.hex}", "-webkit-text-stroke"
        return super().finding(runs, expected, actual, **more)


class TextStrokeColor(TextProperty):
    check = Check("text.stroke-color", "visual", "-webkit-text-stroke-color", Effect.RECOLORS)

    def stated(self, style: TextStyle) -> Color | None:
        return style.stroke.color if style.stroke and style.stroke.width > HAIRLINE else None

    def compare(self, runs: RunPair) -> Finding | None:
        design, page = self.stated(runs.design.type), self.stated(runs.page.type)
        if design and page and self.check.differs(runs.pair, design, page, runs.sides.tolerances.color, key="color"):
            return self.finding(runs, design.hex, page.hex)
        return None


class TextBlur(TextProperty):
    check = Check("text.blur", "visual", "filter", Effect.PAINTS_OUTSIDE, (SLIGHT_BLUR, SHARPER))
    rounding = SLIGHT_BLUR

    def stated(self, style: TextStyle) -> float:
        return style.blur

    def written(self, value: float) -> str:
        return f"blur({px(value)})" if value else "none"

    def excuse(self, runs: RunPair) -> str:
        """The other side may blur it with a pane of glass that lies over it."""
        sides, pair = runs.sides, runs.pair
        edges = sharpness(sides.expected, pair.design.shown), sharpness(sides.actual, pair.page.shown)
        return "Both pictures show it equally sharp." if max(edges) - min(edges) <= SHARPER * max(edges) + 1 else ""

    def finding(self, runs: RunPair, expected: str, actual: str, **more: object) -> Finding:
        dom = runs.sides.dom
        blurring = (up for up in dom.painting(runs.page.owner) if "blur(" in dom.style(up).get("filter", ""))
        elements = [next(blurring, runs.page.owner)]
        return super().finding(runs, expected, actual, elements=elements)


class TextGradient(TextProperty):
    """Figma lays a gradient over the text's box and CSS over an element's, so it is compared as it is drawn."""

    check = Check("text.gradient", "visual", "background-image", thresholds=(OTHER_INK, OTHER_STOPS))

    def stated(self, style: TextStyle) -> str:
        return style.gradient or "none"

    def compare(self, runs: RunPair) -> Finding | None:
        design, page, pair = runs.design.type, runs.page.type, runs.pair
        if not (design.gradient or page.gradient):
            return None
        stops = [set(HEX.findall(style.gradient)) for style in (design, page)]
        limit = OTHER_STOPS if stops[0] != stops[1] and not design.stand_in else OTHER_INK
        dx, dy = pair.shift()
        drawn = part_colors(runs.sides.expected, pair.page.shown.moved(-dx, -dy), COLUMNS, ROWS)
        inks = zip(drawn, part_colors(runs.sides.actual, pair.page.shown, COLUMNS, ROWS), strict=True)
        apart = sorted(one.distance(other) for one, other in inks if one and other)
        if len(apart) < 2:
            self.check.cannot_tell(pair, "It lies on no plain ground.")
            return None
        # The second largest, since a glyph on the border of two parts may be in either.
        return self._mended(runs) if self.check.differs(pair, 0, apart[-2], limit) else None

    def _mended(self, runs: RunPair) -> Finding:
        design, page, dom = runs.design.type, runs.page.type, runs.sides.dom
        grounds = (up for up in dom.painting(runs.page.owner) if "text" in dom.style(up).get("background-clip", ""))
        element = next(grounds, runs.page.owner)
        finding = Finding.for_pair(runs.sides, runs.pair, self.check, self.stated(design), self.stated(page))
        finding.elements, finding.confidence = [element], "MEDIUM"
        wanted = {finding.label: finding.expected}
        if design.color:
            set_all(finding, dom, wanted | {"-webkit-text-fill-color": design.color.hex})
        elif page.color:
            set_all(finding, dom, wanted | {"background-clip": "text", "color": "transparent"})
        return finding
