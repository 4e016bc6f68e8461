"""An explanation as plain lines for a terminal."""

from collections.abc import Iterable, Iterator

from uiv_tasks.formats.explanation import Comparison, ExplainedRow, ExplainedThing, Explanation, Ranking, ToleranceKey
from uiv_tasks.report.proofs import MEANINGS
from uiv_tasks.report.wording import change, one_line

MOST_LINES, MOST_THINGS = 8, 20
"""Under one heading, and in all. `--json` gives everything."""
UNPAIRED = {
    "absent_from_page": "No matcher in judge/match paired this thing of the design with anything on the page.",
    "absent_from_design": "No matcher in judge/match paired this thing of the page with anything in the design.",
}


def render(explanation: Explanation) -> str:
    parts = [*map(_row, explanation.rows), *map(_thing, explanation.things[:MOST_THINGS]), explanation.notes]
    if more := explanation.things[MOST_THINGS:]:
        parts.append([f"{len(more)} more things lie there. Narrow the question, or use --json."])
    heading = f"{explanation.item}, iteration {explanation.iteration}"
    return "\n\n".join(filter(None, [heading, *("\n".join(part) for part in parts)]))


def _row(found: ExplainedRow) -> Iterator[str]:
    row = found.row
    yield one_line(f"{row.id}  {change(row)}  ({row.category}, {row.severity}, {row.confidence})")
    yield from _under("Ruled out", [f'"{found.ruling}"'] if found.ruling else [])
    yield from _under("Layer", [f'"{row.layer.name}" ({row.layer.id})'] if row.layer and row.layer.id else [])
    yield from _under("Element", row.selectors)
    yield from _under("Source", filter(None, [row.source]))
    unpaired = [UNPAIRED[one] for one in found.effects if one in UNPAIRED] or [
        "No pair: it is about one side or an area."
    ]
    yield from _pairing(found.thing) if found.thing else _under("Paired by", unpaired)
    yield from _under("Check", [found.check + (f" (effects: {', '.join(found.effects)})" if found.effects else "")])
    yield from _under("Measured", dict.fromkeys(map(_comparison, found.comparisons)))
    yield from _under("Thresholds", (f"{one.name} = {one.value:g}. {one.reason}" for one in found.thresholds))
    yield from _under("Decided in", dict.fromkeys(one.decided_in for one in found.comparisons))
    yield from _under("Blamed in", (f"{one.ranked_in} chose the declaration" for one in found.suspects[:1]))
    yield from _under("Raised in", found.raised_in.split(", "))
    yield from _under("Suspects", (_ranking(one, "score ") for one in found.suspects))
    yield from _under("Folded in", found.folded)
    yield from _under("Fix", [row.fix])
    yield from _under("Proof", [f"{row.proof}: {MEANINGS[row.proof]}"] if row.proof else [])


def _thing(thing: ExplainedThing) -> Iterator[str]:
    layer = f', layer "{thing.layer.name}" ({thing.layer.id})' if thing.layer else ""
    yield one_line(f"{thing.selector or 'Not on the page'}: {thing.kind}{layer}")
    yield from _pairing(thing)
    for result in ("differs", "cannot tell", "passed"):
        lines = [f"{one.check}: {_comparison(one)}" for one in thing.comparisons if one.result == result]
        yield from _under(result.capitalize(), lines, len(lines))
    yield from _under("Rows", [", ".join(thing.rows) or "none"])


def _pairing(thing: ExplainedThing) -> Iterator[str]:
    said = [" ".join(filter(None, (thing.matcher and f"{thing.matcher}:", thing.matched_by)))]
    yield from _under("Paired by", filter(None, [*said, *map(_ranking, thing.costs), *thing.notes]))


def _comparison(one: Comparison) -> str:
    if one.reason:
        return f"design {one.expected}, page {one.actual}. {one.reason}" if one.expected else one.reason
    unsure = f" ± {one.uncertainty:g}" if one.uncertainty else ""
    limits = [_limit(one.limit, one.tolerance, exact=not unsure)]
    limits += [f"for its colour, {_limit(one.color_limit, 'color', exact=True)}"] if one.color_limit else []
    return f"design {one.expected}{unsure}, page {one.actual}; {'; '.join(limits)}"


def _limit(limit: str, key: ToleranceKey | None, *, exact: bool) -> str:
    unit = " of 255 in any channel" if key == "color" else ""
    source = f", based on the recipe's tolerances.{key}" if key else ""
    return ("must be equal" if limit == "0" and exact else f"limit {limit}{unit}") + source


def _ranking(one: Ranking, word: str = "") -> str:
    terms = ", ".join(f"{name} {value:+.3g}" for name, value in one.terms.items() if value)
    return f"{one.candidate}: {word}{sum(one.terms.values()):.3g}" + (f" = {terms}" if terms else "")


def _under(heading: str, lines: Iterable[str], most: int = MOST_LINES) -> Iterator[str]:
    found = list(lines)
    for n, line in enumerate([*found[:most], *([f"and {len(found) - most} more"] if found[most:] else [])]):
        yield f"  {'' if n else heading:12}{one_line(line)}"
