"""HTML from small functions. A plain string is always escaped, so text cannot turn into markup.

A template engine would cost more to import and compile than the rest of the report takes to write.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import TypeAlias

from markupsafe import Markup, escape

from uiv_tasks.report.wording import escape_controls

Content: TypeAlias = "str | int | None | Iterable[Content]"
_ASSETS = Path(__file__).with_name("assets")
_VOID = {"input", "meta", "link"}


def tag(spec: str, /, *content: Content, **attributes: str | float | None) -> Markup:
    """`tag("p.note", "Hi", aria_label="x")`. `None` leaves out a child or an attribute."""
    name, *classes = spec.split(".")
    attributes = {"class": " ".join(classes) or None, **attributes}
    pairs = "".join(
        f' {key.replace("_", "-")}="{escape(escape_controls(str(value)))}"'
        for key, value in attributes.items()
        if value is not None
    )
    return Markup(f"<{name}{pairs}>" if name in _VOID else f"<{name}{pairs}>{_joined(content)}</{name}>")


def _joined(content: Content) -> str:
    if isinstance(content, Markup):
        return content
    if isinstance(content, str | int):
        return escape(escape_controls(str(content)))
    return "".join(map(_joined, content or ()))


def asset(name: str) -> Markup:
    code = Markup((_ASSETS / name).read_text(encoding="utf-8"))
    return tag("script" if name.endswith(".js") else "style", code)


def document(title: str, head: Content, *body: Content) -> str:
    opening = [
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("link", rel="icon", href="data:,"),
        tag("title", title),
        asset("base.css"),
    ]
    return "".join(["<!doctype html>\n", tag("html", tag("head", opening, head), tag("body", body), lang="en"), "\n"])


def badge(state: str) -> Markup:
    return tag(f"span.badge.{tone(state)}", state)


def tone(state: str) -> str:
    """The class that colours a verdict or an item's state."""
    return {"PASS": "good", "PASSED": "good", "FAIL": "bad", "FAILED": "bad", "ESCALATED": "ruled"}.get(state, "open")


def figures(values: dict[str, str | int | None]) -> Markup:
    shown = [tag("div", tag("dt", label), tag("dd", value)) for label, value in values.items() if value is not None]
    return tag("dl.figures", shown)


def facts(values: dict[str, Content]) -> Markup:
    return tag("dl.facts", [(tag("dt", label), tag("dd", value)) for label, value in values.items() if value])


def panel(title: str, *content: Content) -> Markup | None:
    """A titled box, or nothing where there is nothing to put in it."""
    return tag("section.panel", tag("h2", title), content) if any(content) else None


def bullets(lines: Iterable[Content]) -> Markup | None:
    items = [tag("li", line) for line in lines]
    return tag("ul.bullets", items) if items else None
