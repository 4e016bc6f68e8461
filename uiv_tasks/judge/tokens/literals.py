"""Right values that are spelled out, where the design binds a token that the project has."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from uiv_tasks.judge.check import Check
from uiv_tasks.judge.finding import Change, Finding
from uiv_tasks.judge.scene.page.values import length
from uiv_tasks.judge.sides import Sides
from uiv_tasks.judge.tokens.bindings import Bindings
from uiv_tasks.model.tokens import WrittenValue

LITERAL = Check("tokens.literal", "components", "literal")
Use = tuple[int, int, str, str]
"""An element, the layer that binds a token there, the token's name and its variable."""


def check_literals(sides: Sides, bindings: Bindings, known: list[Finding]) -> Iterator[Finding]:
    """Yield a minor finding for each value in a declaration. Nobody wants a variable for 0."""
    project, uses = bindings.project, defaultdict[WrittenValue, list[Use]](list)
    wrong = {(e, one.property) for finding in known for one in finding.changes or () for e in one.elements}
    for element, bound in sorted(bindings.of_element.items()):
        for (name, token), layer in bound.items():
            if length(token.value) == 0 or (element, name) in wrong:
                continue
            if (written := project.literal(element, name, token.value)) and (
                variable := project.variable(token, element)
            ):
                uses[written].append((element, layer, token.name, variable))
    for written, found in uses.items():
        # One declaration may serve layers with different tokens of the same value.
        (variable, _), *_ = Counter(use[3] for use in found).most_common(1)
        yield _finding(sides, written, [use for use in found if use[3] == variable])


def _finding(sides: Sides, written: WrittenValue, uses: list[Use]) -> Finding:
    (_, layer, token, variable), elements = uses[0], list(dict.fromkeys(use[0] for use in uses))
    expected = f"var({variable})"
    return Finding(
        LITERAL,
        expected,
        written.text,
        elements,
        label=written.property,
        fix=f"Write {expected} in place of {written.text} for {{}}. The value is right, but the design binds a token.",
        changes=[] if written.source else [Change(tuple(elements), written.property, written.text, expected)],
        layer=sides.layers.label(layer),
        token=token,
        source=written.source,
        design_boxes=[box for box in [sides.layers.boxes[layer]] if box],
        page_boxes=[box for box in [sides.dom.elements[elements[0]].box] if box],
        minor=True,
        group=written.declaration,
    )
