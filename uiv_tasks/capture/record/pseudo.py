"""The boxes and text of pseudo-elements, which scripts cannot reach but the browser's layout snapshot holds."""

from collections import defaultdict
from typing import Any

from msgspec import Struct

from uiv_tasks.capture.devtools import DevTools
from uiv_tasks.formats.page import MeasuredText, Measurements
from uiv_tasks.model.geometry import Rect

HOST_ATTRIBUTE = "data-uiv-host"


class Pseudo(Struct):
    element: int
    host: int
    style: int
    flow: int
    before: int
    """Where its text belongs among the page's runs."""


class Laid(Struct):
    box: Rect
    text: str
    lines: list[Rect]


async def place_pseudo_elements(devtools: DevTools, page: Measurements, pseudos: list[Pseudo]) -> None:
    hosts = sorted({pseudo.host for pseudo in pseudos})
    await devtools.run("mark_hosts", hosts=hosts, attribute=HOST_ATTRIBUTE, on=True)
    snapshot = await devtools.layout_snapshot()
    await devtools.run("mark_hosts", hosts=hosts, attribute=HOST_ATTRIBUTE, on=False)
    found: dict[tuple[int, str], Laid] = {}
    for document in snapshot["documents"]:
        found |= _read_document(document, snapshot["strings"], page)
    for pseudo in reversed(pseudos):
        element = page.elements[pseudo.element]
        if laid := found.get((pseudo.host, element.tag)):
            element.box = laid.box
            if laid.text.strip() and laid.lines:
                run = MeasuredText(
                    element=pseudo.element,
                    text=" ".join(laid.text.split()),
                    style=pseudo.style,
                    lines=laid.lines,
                    flow=pseudo.flow,
                    kind="generated",
                )
                page.texts.insert(pseudo.before, run)


def _read_document(document: dict[str, Any], strings: list[str], page: Measurements) -> dict[tuple[int, str], Laid]:
    nodes, layout = document["nodes"], document["layout"]
    parts: dict[int, list[int]] = defaultdict(list)
    for part, node in enumerate(layout["nodeIndex"]):
        parts[node].append(part)
    lines: dict[int, list[Rect]] = defaultdict(list)
    for part, bounds in zip(document["textBoxes"]["layoutIndex"], document["textBoxes"]["bounds"], strict=True):
        lines[part].append(Rect(*bounds))

    found = {}
    for node, kind in zip(nodes["pseudoType"]["index"], nodes["pseudoType"]["value"], strict=True):
        parent = nodes["parentIndex"][node]
        attributes = [strings[i] if i >= 0 else "" for i in nodes["attributes"][parent]]
        host = dict(zip(attributes[::2], attributes[1::2], strict=True)).get(HOST_ATTRIBUTE)
        if host is None or not parts[node]:
            continue
        # The snapshot has each frame's own coordinates; the host, measured both ways, gives the offset.
        dx, dy = -float(page.origin[0]), -float(page.origin[1])
        if parts[parent] and (host_box := page.elements[int(host)].box):
            x, y = layout["bounds"][parts[parent][0]][:2]
            dx, dy = host_box.x - x, host_box.y - y
        found[int(host), f"::{strings[kind]}"] = Laid(
            box=Rect(*layout["bounds"][parts[node][0]]).moved(dx, dy),
            text="".join(strings[layout["text"][part]] for part in parts[node] if layout["text"][part] >= 0),
            lines=[line.moved(dx, dy) for part in parts[node] for line in lines[part]],
        )
    return found
