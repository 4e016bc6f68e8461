"""From the evidence to findings: locate, measure, then account for what is left."""

from dataclasses import replace

from uiv_tasks.formats.difference import Coverage
from uiv_tasks.formats.rules import Rules, Tolerances
from uiv_tasks.judge.checks.about import about
from uiv_tasks.judge.finding import Finding
from uiv_tasks.judge.layered import JudgeResult
from uiv_tasks.judge.layout.steps import check_layout
from uiv_tasks.judge.match.by_pixels.art import check_art
from uiv_tasks.judge.match.by_pixels.folding import folded
from uiv_tasks.judge.match.by_pixels.known import Known
from uiv_tasks.judge.match.by_pixels.last_look import last_look
from uiv_tasks.judge.match.by_pixels.leftovers import Leftovers
from uiv_tasks.judge.match.by_pixels.lettering import check_lettering
from uiv_tasks.judge.match.by_pixels.locate import Survey
from uiv_tasks.judge.match.by_pixels.rulings import Ruled
from uiv_tasks.judge.match.by_pixels.strays import Strays, frame_corners
from uiv_tasks.judge.match.by_pixels.surfaces import check_surfaces
from uiv_tasks.judge.measure.pixels import Picture
from uiv_tasks.judge.measure.reference import Reference
from uiv_tasks.judge.scene.design.layers import Layers
from uiv_tasks.judge.scene.page.dom import Dom
from uiv_tasks.judge.scene.page.scene import page_scene
from uiv_tasks.judge.scene.resolve import Scene
from uiv_tasks.judge.scene.things import Text, Thing
from uiv_tasks.judge.sides import Sides
from uiv_tasks.model.evidence import Evidence
from uiv_tasks.model.geometry import Rect
from uiv_tasks.system.images import design_picture, page_picture

MEASURING_NOISE = 0.5
"""Pixels that reading places from two differently rendered pictures adds to the tolerance."""
ALMOST_NOTHING, ENOUGH = 0.2, 5
"""This is another page if both sides have a smaller share of their things in common, of at least so many."""


def judge_picture(evidence: Evidence, dom: Dom, rules: Rules) -> JudgeResult:
    sides = _sides(evidence, dom, rules.tolerances)
    ruled = Ruled(sides, rules.rulings)
    survey = Survey(sides, Reference.read(evidence))
    survey.locate([t for t in (*sides.page.texts, *sides.page.shapes) if not t.unseen and not ruled.covers(t)])
    ruled.take_from(survey)
    aside = [*frame_corners(sides.expected), *ruled.areas]
    strays = Strays(survey, aside)
    found = len(survey.pairs)
    coverage = Coverage(
        design=found + len(strays.patches), design_matched=found, page=found + len(survey.lost), page_matched=found
    )
    if wrong := _wrong_page(survey, strays):
        coverage.design_matched = coverage.page_matched = len(survey.readings)
        return JudgeResult([wrong], coverage, ruled.exclusions, ["Everything else: too little matches to compare."])
    known = Known(survey, evidence.nodes.detail == "partial")
    findings = _compare(survey, Leftovers(survey, strays), known, ruled, aside, rules)
    for finding in findings:
        known.label(finding)
    return JudgeResult(findings, coverage, ruled.exclusions, _unchecked(survey, known, rules, findings))


def _sides(evidence: Evidence, dom: Dom, tolerances: Tolerances) -> Sides:
    expected = Picture(design_picture(evidence.expected_png, evidence.source))
    layers = Layers(evidence.nodes)
    design = Scene(expected.bounds, layers, Thing("box", 0, expected.bounds, expected.bounds, ()), [], [])
    return Sides(layers, design, expected, dom, page_scene(dom), Picture(page_picture(evidence.actual_png)), tolerances)


def _compare(
    survey: Survey, leftovers: Leftovers, known: Known, ruled: Ruled, aside: list[Rect], rules: Rules
) -> list[Finding]:
    sides, pairs = survey.sides, survey.pairs
    findings = [*leftovers.check(survey.lost), *check_lettering(survey, pairs)]
    findings += [*check_surfaces(survey, sides.canvases(), pairs), *check_art(survey, pairs)]
    findings = known.sharpened(findings, leftovers.changed, rules.components)
    length = sides.tolerances.length + MEASURING_NOISE
    loose = replace(sides, tolerances=Tolerances(length=length, color=sides.tolerances.color))
    findings += [f for f in check_layout(loose, pairs, [*ruled.voids, *leftovers.voids], findings) if not f.minor]
    findings = folded(survey, findings) or leftovers.doubtful
    closed_up = ruled.voids and any(abs(pair.shift()[1]) > length + 1 for pair in pairs)
    return findings if findings or closed_up else last_look(survey, loose, aside)


def _wrong_page(survey: Survey, strays: Strays) -> Finding | None:
    """Judged by words, since plain boxes can be found almost anywhere."""
    found, lost = len(survey.readings), sum(isinstance(thing, Text) for thing in survey.lost)
    design, page = found + len(strays.patches), found + lost
    half_built = page and found >= 2 * ALMOST_NOTHING * page
    if max(design, page) < ENOUGH or found >= ALMOST_NOTHING * max(design, page) or half_built:
        return None
    title = survey.sides.dom.page.title
    actual = f"almost nothing matches: {found} of {page} texts" + (f' on "{title}"' if title else "") + " are in it"
    fix = "Check that `url`, `steps`, the design and its `scale` name the same screen. If they do, build the page."
    return about(survey.sides, survey.sides.canvases(), "structure", "page", "the design", actual, fix=fix, changes=[])


def _unchecked(survey: Survey, known: Known, rules: Rules, findings: list[Finding]) -> list[str]:
    where = " where the layers do not give them" if known.any else ""
    told = [
        f"Exact words and type{where}: a picture can hide one wrong letter, a similar font, a weight 100 off, "
        "slight letter spacing, and a slightly wrong colour in thin strokes.",
        "The corners of boxes that barely stand out from their ground, and the exact values of shadows and gradients.",
    ]
    if not known.any:
        mapped = " and the recipe's `components`" if rules.components else ""
        told.append(f"Components{mapped}: a picture does not say what is a button, a field or a link.")
    if survey.reference.lossy:
        told.append(f"Colours within {survey.color_tolerance:g} steps of 255: the picture was compressed or resampled.")
    if survey.unmeasured:
        told.append(f"The places of {len(survey.unmeasured)} things on the page that are too faint to look for.")
    if findings:
        told.append("Shadows and other soft paint: they are compared once nothing else differs.")
    return told
