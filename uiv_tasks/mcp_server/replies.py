"""What the tools answer with."""

from collections.abc import Sequence
from io import BytesIO
from pathlib import Path

import msgspec
from mcp.server.mcpserver import Image
from mcp.types import CallToolResult, ContentBlock, ImageContent, TextContent

from uiv_tasks.report import brief, markdown
from uiv_tasks.workspace.layout import ANNOTATED

LONGEST_SIDE = 4000
"""Of a picture that is sent. Models refuse much larger ones."""


def reply(text: str, data: object = None, *more: ContentBlock) -> CallToolResult:
    content: list[ContentBlock] = [TextContent(type="text", text=text), *more]
    return CallToolResult(content=content, structured_content=msgspec.to_builtins(data))


def verdict(
    root: Path, name: str, passes: Sequence[brief.Judged], is_brief: bool, before: Sequence[str] = ()
) -> CallToolResult:
    """`before` are lines on what led to the verdict. Variants are always told in one brief, under `name`."""
    report, standing, _ = passes[0]
    if not is_brief and not passes[1:]:
        marked = [] if report.blocker else [picture(root / report.directory / ANNOTATED)]
        return reply("\n".join([*before, markdown.render(report)]), report, *marked)
    short = brief.brief_of_variants(name, passes) if passes[1:] else brief.brief_of(report, standing)
    return reply("\n".join([*before, brief.render(short)]), short)


def picture(path: Path) -> ImageContent:
    import PIL.Image

    png = path.read_bytes()
    image = PIL.Image.open(BytesIO(png))
    if max(image.size) > LONGEST_SIDE:
        image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
        image.save(smaller := BytesIO(), "PNG")
        png = smaller.getvalue()
    return Image(data=png, format="png").to_image_content()
