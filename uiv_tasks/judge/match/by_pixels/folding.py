"""One mistake, one row: a picture shows a mistake's effects as plainly as the mistake itself."""

from collections import defaultdict

from uiv_tasks.judge.checks.about import check_for
from uiv_tasks.judge.finding import Finding
from uiv_tasks.judge.match.by_pixels.locate import Survey
from uiv_tasks.judge.scene.faces import family_key
from uiv_tasks.judge.scene.page.values import length
from uiv_tasks.judge.scene.things import TextStyle

_LETTERING = ("text", "font-size", "font-weight", "font-style", "letter-spacing")
_GENERIC = {"serif", "sans-serif", "monospace", "system-ui", "cursive", "-apple-system"}
MANY = 3
"""More texts than this with other letters in one font are one row."""


def folded(survey: Survey, findings: list[Finding]) -> list[Finding]:
    dom = survey.sides.dom
    # In what is arranged otherwise, look-alikes are easily taken for each other.
    rearranged = [
        f.elements[0] for f in findings if f.label in ("grid-template-columns", "flex-direction", "direction")
    ]
    kept = [
        finding
        for finding in findings
        if finding.check.category in ("layout", "visual", "components")
        or not any(dom.holds(outer, finding.elements[0]) for outer in rearranged)
    ]
    _fold_fonts(survey, kept)
    # A pixel is within what a picture can be misread by, once something else has moved things.
    return [finding for finding in kept if not _is_slight(finding)] or kept


def _is_slight(finding: Finding) -> bool:
    expected, actual = length(finding.expected), length(finding.actual)
    return (
        finding.check.category == "dimensions"
        and expected is not None
        and actual is not None
        and abs(expected - actual) <= 1
    )


def _fold_fonts(survey: Survey, findings: list[Finding]) -> None:
    types = {
        owner: text.type for text in survey.sides.page.texts for owner in (text.owner, *(s.owner for s in text.spans))
    }
    fonts: dict[tuple[str, str], list[Finding]] = defaultdict(list)
    for finding in findings:
        if finding.label in _LETTERING and finding.group is None and (type := types.get(finding.elements[0])):
            fonts[type.family, type.asked if _fell_back(type) else ""].append(finding)
    for (family, asked), found in fonts.items():
        misread = sum(finding.label == "text" for finding in found)
        if asked and (misread or len(found) > 1):
            fix = f"Load {asked}: {{}} asks for it, but it is not available. Check its @font-face rule and file."
            for finding in found:
                finding.check, finding.label, finding.expected = check_for("visual", ""), "font-family", asked
                finding.actual, finding.fix, finding.changes = family, fix, []
        elif len({finding.actual for finding in found if finding.label == "text"}) > MANY:
            fix = "Compare the words and font of {} with the design's: the letters there have other shapes."
            for finding in found:
                finding.check, finding.label, finding.expected = (
                    check_for("structure", "text"),
                    "text",
                    "other words or another font",
                )
                finding.actual, finding.fix, finding.changes = f"{misread} texts in {family}", fix, []


def _fell_back(type: TextStyle) -> bool:
    drawn = [family_key(name) for name in (type.family, *type.aliases)]
    return type.asked not in _GENERIC and not type.asked.startswith("ui-") and family_key(type.asked) not in drawn
