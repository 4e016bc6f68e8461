"""Components: what the design calls a button, a field or a link is one on the page."""

from collections import defaultdict
from collections.abc import Iterator

from uiv_tasks.judge.check import Check
from uiv_tasks.judge.finding import Finding
from uiv_tasks.judge.match.matching import Matching
from uiv_tasks.judge.scene.design.roles import asked_role, mapped_names
from uiv_tasks.judge.scene.page.dom import Dom
from uiv_tasks.judge.scene.page.query import select
from uiv_tasks.judge.scene.pair import Pair
from uiv_tasks.judge.sides import Sides
from uiv_tasks.model.geometry import Rect

ROLE = Check("components.role", "components", "role")
COMPONENT = Check("components.mapped", "components", "component")
_CHOSEN = {"menuitem", "menuitemradio", "menuitemcheckbox", "option", "radio", "checkbox", "switch"}
_PRESSED = {"button", "link", "tab"} | _CHOSEN
_TYPED = {"textbox", "searchbox", "combobox", "spinbutton"}
ROLES: dict[str, tuple[set[str], str]] = {
    "checkbox": ({"checkbox", "switch", "menuitemcheckbox"}, '<input type="checkbox">'),
    "radio": ({"radio", "menuitemradio"}, '<input type="radio">'),
    "switch": ({"switch", "checkbox", "button", "radio", "tab"}, '<input type="checkbox" role="switch">'),
    "textbox": (_TYPED | _PRESSED - {"link"} | {"slider"}, "<input> or <textarea>"),
    "combobox": (_TYPED | _PRESSED | {"listbox"}, "<select>"),
    "button": (_PRESSED | {"combobox"}, "<button>"),
    "link": (_PRESSED, "<a href>"),
}
"""For each role that a name may ask for: the roles that fit it, and the plainest markup."""
_TAGS = {"button": "button", "summary": "button", "select": "combobox", "textarea": "textbox", "option": "option"}
_INPUTS = {
    "checkbox": "checkbox", "radio": "radio", "range": "slider", "hidden": "",
    **dict.fromkeys(("button", "submit", "reset", "image", "file", "color"), "button"),
}  # fmt: skip


def check_components(matching: Matching, mapped: dict[str, str]) -> Iterator[Finding]:
    sides, pairs = matching.sides, [*matching.shown, *matching.changed]
    layers, dom = sides.layers, sides.dom
    inside: dict[int, list[Pair]] = defaultdict(list)
    for pair in pairs:
        for up in layers.upward(pair.design.owner):
            inside[up].append(pair)
    controls = {name: select(dom, selector) for name, selector in mapped.items() if layers.children[0]}
    told: set[tuple[Pair, str]] = set()
    for layer, held in sorted(inside.items(), reverse=True):
        if layer == 0:
            continue
        element = dom.common(pair.page.owner for pair in held)
        for name in mapped_names(layers, layer, mapped):
            if not any(up in controls[name] for up in _round_about(dom, element, held, pairs)):
                fix = f"Build {{}} with the project's {name} component, so that it matches {mapped[name]}."
                yield _finding(sides, layer, held, element, COMPONENT, mapped[name], fix)
        role = asked_role(layers, layer, [pair.design for pair in held])
        if role and not told.intersection((pair, role) for pair in held):
            told.update((pair, role) for pair in held)
            roles = _roles_round(dom, element)
            if ROLE.decided(held[0], not roles & ROLES[role][0], role, ", ".join(sorted(roles - {""})) or "none", 0):
                control = _control(sides, layer, list(_round_about(dom, element, held, pairs)))
                verb = "Wrap {} in" if dom.elements[control].picture else "Make {}"
                yield _finding(sides, layer, held, control, ROLE, role, f"{verb} a {ROLES[role][1]}.")


def _control(sides: Sides, layer: int, wrappers: list[int]) -> int:
    """Return the innermost wrapper that has the layer's size, since a control need not paint anything itself."""
    frame, tolerance = sides.layers.boxes[layer], sides.tolerances.length
    boxes = {up: box for up in wrappers if (box := sides.dom.elements[up].box) and not sides.dom.elements[up].picture}
    fitting = (up for up, box in boxes.items() if frame and box.distance(Rect(box.x, box.y, *frame[2:])) <= tolerance)
    return next(fitting, next(iter(boxes), wrappers[0]))


def _round_about(dom: Dom, element: int, held: list[Pair], pairs: list[Pair]) -> Iterator[int]:
    """The element, and the wrappers that hold nothing else that shows."""
    for up in dom.upward(element):
        yield up
        parent = dom.parents[up]
        if parent < 0 or sum(dom.holds(parent, pair.page.owner) for pair in pairs) > len(held):
            return


def _role(dom: Dom, element: int) -> str:
    entry = dom.elements[element]
    if explicit := entry.attrs.get("role", "").split():
        return explicit[0]
    if entry.tag == "input":
        return _INPUTS.get(entry.attrs.get("type", "text").lower(), "textbox")
    if entry.attrs.get("contenteditable", "false") != "false":
        return "textbox"
    return "link" if entry.tag == "a" and "href" in entry.attrs else _TAGS.get(entry.tag, "")


def _roles_round(dom: Dom, element: int) -> set[str]:
    """The roles of the element, of all round it and in it, and of the control that it is the label or face of."""
    found = {*dom.upward(element), *dom.within(element)}
    for label in (up for up in dom.upward(element) if dom.elements[up].tag == "label"):
        target = dom.elements[label].attrs.get("for")
        found.update(dom.within(label))
        found.update(n for n, entry in enumerate(dom.elements) if target and entry.attrs.get("id") == target)
    # A styled checkbox keeps the real one beside it, out of sight.
    for sibling in dom.children[dom.parents[element]]:
        style, box = dom.style(sibling), dom.elements[sibling].box
        if dom.elements[sibling].tag in ("input", "select") and (not box or box.w <= 1 or style.get("opacity") == "0"):
            found.add(sibling)
    return {_role(dom, other) for other in found}


def _finding(
    sides: Sides, layer: int, held: list[Pair], element: int, check: Check, expected: str, fix: str
) -> Finding:
    dom = sides.dom
    element = dom.parents[element] if dom.elements[element].tag.startswith("::") else element
    role, tag = _role(dom, element), dom.elements[element].tag
    return Finding(
        check,
        expected=expected,
        actual=f"{tag} ({role})" if role not in ("", tag) else tag,
        elements=[element],
        fix=fix,
        changes=[],
        stated=True,
        pair=held[0],
        layer=sides.layers.label(layer),
        design_boxes=[Rect.around(pair.expected for pair in held)],
        page_boxes=[Rect.around(pair.actual for pair in held)],
    )
