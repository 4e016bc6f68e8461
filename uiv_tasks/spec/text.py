"""A spec as text of a size that an agent can read at once."""

import math
from collections.abc import Callable

from msgspec.structs import replace

from uiv_tasks.formats.spec import Spec, SpecNode, Swatch, TypeStyle
from uiv_tasks.report.wording import count, one_line
from uiv_tasks.spec.describe import narrowed
from uiv_tasks.spec.outline import TreeLines, heading

MOST_CHARACTERS = 20_000
MOST_SECTIONS = 40
"""More siblings than this are cut in runs."""
_KEY = """\
How to read the tree
- Indentation is nesting, and later things paint on top. WxH is the outer size in px. Nothing shrinks.
- `row` and `column` are a flexbox, aligned to the start unless it says otherwise. `hug` takes its size from its \
content, and `fill` from its parent. `at X,Y` is out of the flow, from the parent's outer corner.
- A border lies inside the size, and padding counts from the outer edge: take the border's width off the padding, or \
draw it as an inset box-shadow.
- A text gives its words, type style and colour. It is one line unless it says otherwise: use `white-space: nowrap`, \
since builds of a font differ in width. `\\n` is a line break. A field's text may be its value or placeholder.
- `like #1` repeats the box marked `#1`, with the texts and assets that follow it, in order.
- `role=` needs the native element or that ARIA role. Other controls are not marked, and may be any element.
- A picture with children is their background. An asset's file lacks its styles, but for an icon's `color`."""
_FONT = ("font-family", "font-weight", "font-size", "line-height")

Command = Callable[[str], str]
"""From a node's id, or a range of them, to the command that gives that part."""


def render(spec: Spec, command: Command, get_assets: str) -> str:
    """Sections that do not fit are named, each with its command."""
    whole = _render(spec, get_assets, {})
    if len(whole) < MOST_CHARACTERS:
        return whole
    siblings = spec.tree
    while len(siblings) == 1 and siblings[0].children:
        siblings = siblings[0].children
    if len(siblings) == 1:
        return whole
    step = math.ceil(len(siblings) / MOST_SECTIONS)
    sections = [siblings[start : start + step] for start in range(0, len(siblings), step)]
    left_out = {id(node): "" for node in siblings} | {id(run[0]): _pointer(run, command) for run in sections}
    for run in sections:
        with_it = {key: line for key, line in left_out.items() if key not in map(id, run)}
        if len(_render(spec, get_assets, with_it)) < MOST_CHARACTERS:
            left_out = with_it
    return _render(spec, get_assets, left_out)


def _pointer(run: list[SpecNode], command: Command) -> str:
    if run[1:]:
        return one_line(f"{len(run)} parts, left out. See: {command(f'{run[0].id}..{run[-1].id}')}")
    return one_line(f"{heading(replace(run[0], text=[]))}, left out. See: {command(run[0].id)}")


def _render(spec: Spec, get_assets: str, left_out: dict[int, str]) -> str:
    def kept(nodes: list[SpecNode]) -> list[SpecNode]:
        return [replace(node, children=kept(node.children)) for node in nodes if id(node) not in left_out]

    head = [f'Spec of {spec.item}: "{spec.name}", {spec.width}x{spec.height}. Picture: {spec.image}', *spec.notes]
    blocks = ["\n".join(map(one_line, head))]
    if spec.tree:
        shown = narrowed(spec, kept(spec.tree))
        assets = (f"{one.name} {one.width:g}x{one.height:g}" for one in shown.assets)
        blocks += [
            _KEY,
            _listed("Colours", [_swatch(one) for one in shown.palette]),
            _listed("Lengths with tokens", [_swatch(one) for one in shown.lengths]),
            _listed("Type styles (load each family in these weights)", [_type(one) for one in shown.type_styles]),
            _listed(f"{count(len(shown.assets), 'asset')}. Get the files with: {get_assets}", [", ".join(assets)]),
            "\n".join(["Tree", *TreeLines(spec.tree, left_out).lines]),
        ]
    return "\n\n".join(filter(None, blocks))


def _listed(title: str, entries: list[str]) -> str:
    joiner = " " if all(" " not in entry for entry in entries) else "\n"
    return f"{one_line(title)}\n{joiner.join(map(one_line, entries))}" if any(entries) else ""


def _swatch(swatch: Swatch) -> str:
    return f"{swatch.value} = {', '.join(swatch.tokens)}" if swatch.tokens else swatch.value


def _type(style: TypeStyle) -> str:
    family, weight, size, line_height = (style.css.get(name, "?") for name in _FONT)
    rest = "".join(f"; {name} {value}" for name, value in style.css.items() if name not in _FONT)
    tokens = f" = {', '.join(style.tokens)}" if style.tokens else ""
    return f'{style.name} {weight} {size}/{line_height} "{family}"{rest}{tokens}'
