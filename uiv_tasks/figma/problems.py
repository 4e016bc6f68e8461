"""Blockers of the `figma` step."""

from uiv_tasks.model.errors import Blocked

SAVED_EXPORT = "use a saved export: `design: {image: frame.png, nodes: frame.json}` in place of `figma`"


def blocked(type: str, message: str, next: str) -> Blocked:
    return Blocked(type, "figma", message, next)


def quoted(text: object, limit: int = 80) -> str:
    """Someone else's words, on one short line and free of control characters."""
    line = " ".join("".join(c if c.isprintable() else " " for c in str(text)[: 10 * limit]).split())
    return f'"{line}"' if len(line) <= limit else f'"{line[:limit]}..."'
