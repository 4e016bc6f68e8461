"""Finishing the findings that were read from a design's picture, which shows symptoms as plainly as their causes."""

from collections import defaultdict

from uiv_tasks.judge import trace
from uiv_tasks.judge.check import Effect
from uiv_tasks.judge.checks.text.font import FontFamily
from uiv_tasks.judge.checks.words import LETTERS, OTHER_LETTERS
from uiv_tasks.judge.finding import QUOTE_LIMIT, Finding
from uiv_tasks.judge.match.matching import Matching
from uiv_tasks.judge.scene.faces import family_key
from uiv_tasks.judge.scene.things import TextStyle

_GENERIC = {"serif", "sans-serif", "monospace", "system-ui", "cursive", "-apple-system"}
MANY = 3  # more texts than this with other letters in one font are one row


def causes_only(matching: Matching, findings: list[Finding]) -> list[Finding]:
    """Set aside the findings that others explain, and fold those of one wrong font."""
    if matching.sides.layered:
        return findings
    dom, kept = matching.sides.dom, []
    rearranged = [finding for finding in findings if finding.has(Effect.REARRANGES)]
    shifts = [finding for finding in findings if finding.displaces and not finding.doubtful]
    for finding in findings:
        # In what is arranged otherwise, look-alikes are easily taken for each other.
        cause = next((outer for outer in rearranged if dom.holds(outer.elements[0], finding.elements[0])), None)
        causes = [cause] if cause and finding.check.category in ("structure", "dimensions") else []
        causes = shifts if finding.doubtful else causes
        for cause in causes:
            trace.record(cause, f"It explains {finding.label}: {finding.expected} against {finding.actual}.")
            cause.set_aside.append(finding)
        if not causes:
            kept.append(finding)
    _fold_fonts(matching, kept)
    return kept


def _fold_fonts(matching: Matching, findings: list[Finding]) -> None:
    texts = matching.sides.page.texts
    styles = {owner: text.type for text in texts for owner in (text.owner, *(run.owner for run in text.spans))}
    fonts: dict[tuple[str, str], list[Finding]] = defaultdict(list)
    for finding in findings:
        lettering = finding.check is LETTERS or finding.has(Effect.CHANGES_GLYPH_WIDTHS)
        if lettering and not finding.stated and (style := styles.get(finding.elements[0])):
            fonts[style.family, style.asked if _fell_back(style) else ""].append(finding)
    for (family, asked), found in fonts.items():
        misread = [finding.actual for finding in found if finding.check is LETTERS]
        if asked and (misread or len(found) > 1):
            check, values = FontFamily.check, (asked, family)
            fix = f"Load {asked}: {{}} asks for it, but it is not available. Check its @font-face rule and file."
        elif len(set(misread)) > MANY:
            check, values = LETTERS, (OTHER_LETTERS, f"{len(misread)} texts in {family}")
            fix = "Compare the words and font of {} with the design's: the letters there have other shapes."
        else:
            continue
        for finding in found:
            trace.record(finding, f"It was read as {finding.label}, but many texts in {family} differ.")
            finding.check, finding.label, finding.fix, finding.changes = check, check.label, fix, []
            finding.expected, finding.actual = values


def _fell_back(style: TextStyle) -> bool:
    drawn = [family_key(name) for name in (style.family, *style.aliases)]
    return style.asked not in _GENERIC and not style.asked.startswith("ui-") and family_key(style.asked) not in drawn


def name_layers(matching: Matching, findings: list[Finding]) -> None:
    """Give each finding the partly known layer at its place, if any. Only what a layer states is sure."""
    layers = matching.sides.layers
    for finding in (finding for finding in findings if not matching.sides.layered and not finding.stated):
        finding.confidence = "LOW" if finding.confidence == "LOW" else "MEDIUM"
        if layers.design.detail != "partial" or finding.has(Effect.ABSENT_FROM_DESIGN):
            finding.layer = None
        elif finding.layer is None and finding.design_boxes:
            layer = layers.at(finding.design_boxes[0], text=finding.check.category == "structure")
            finding.layer = layers.label(layer)
            if finding.check.category == "structure" and (words := layers.nodes[layer].characters):
                finding.fix = finding.fix.replace(finding.expected, f'"{words[:QUOTE_LIMIT].replace("{}", "")}"')
                finding.expected = words[:QUOTE_LIMIT]
