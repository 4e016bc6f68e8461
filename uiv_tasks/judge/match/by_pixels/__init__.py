"""Matching against a design that is only a picture, or whose layers are partly known.

The page is fully known, so each thing on it is looked for in the design's picture. This package only locates and
measures: it fills each pair's `pixels`, and the same checks as for layers then judge them.
"""

from uiv_tasks.formats.rules import Rules
from uiv_tasks.judge.match.by_pixels.art import measure_art
from uiv_tasks.judge.match.by_pixels.known import add_known_layers
from uiv_tasks.judge.match.by_pixels.leftovers import Leftovers
from uiv_tasks.judge.match.by_pixels.lettering import measure_lettering
from uiv_tasks.judge.match.by_pixels.locate import Survey
from uiv_tasks.judge.match.by_pixels.rulings import RuledPlaces
from uiv_tasks.judge.match.by_pixels.strays import Strays, frame_corners
from uiv_tasks.judge.match.by_pixels.surfaces import measure_surfaces
from uiv_tasks.judge.measure.reference import Reference
from uiv_tasks.judge.scene.pair import PixelValues
from uiv_tasks.judge.sides import Sides
from uiv_tasks.model.evidence import Evidence


def match(sides: Sides, evidence: Evidence, rules: Rules) -> Survey:
    survey = Survey(sides, Reference.read(evidence, sides.expected.lossy))
    ruled = RuledPlaces(survey, rules.rulings)
    survey.locate([t for t in (*sides.page.texts, *sides.page.shapes) if not t.unseen and not ruled.covers(t)])
    ruled.take_counterparts()
    survey.frame_corners = frame_corners(sides.expected)
    strays = Strays(survey, [*survey.frame_corners, *survey.ignored_areas])
    survey.count(len(strays.patches), len(survey.lost))
    Leftovers(survey, strays).settle()
    for pair in (survey.canvas, *survey.pairs):
        pair.pixels = PixelValues()
    survey.run([measure_lettering, measure_surfaces, measure_art, add_known_layers])
    survey.by_pixels = [thing for thing in survey.unmeasured if thing.kind == "text"]
    survey.unchecked = _unchecked(survey, rules)
    return survey


def _unchecked(survey: Survey, rules: Rules) -> list[str]:
    partial = survey.sides.layers.design.detail == "partial"
    where = " where the layers do not give them" if partial else ""
    told = [
        f"Exact words and type{where}: a picture can hide one wrong letter, a similar font, a weight 100 off, "
        "slight letter spacing, and a slightly wrong colour in thin strokes.",
        "The corners of boxes that barely stand out from their ground, and the exact values of shadows and gradients.",
    ]
    if not partial:
        mapped = " and the recipe's `components`" if rules.components else ""
        told.append(f"Components{mapped}: a picture does not say what is a button, a field or a link.")
    told += [
        f"The type, colour and place of the texts and pictures in {one.ruling.selector}. Without the design's layers, "
        "`only: content` leaves them out, and cannot allow another number of rows."
        for one in survey.exclusions
        if one.ruling.only and one.matched
    ]
    if survey.reference.lossy:
        told.append(f"Colours within {survey.color_tolerance:g} steps of 255: the picture was compressed or resampled.")
    if survey.unmeasured:
        told.append(f"The places of {len(survey.unmeasured)} things on the page that are too faint to look for.")
    return told
