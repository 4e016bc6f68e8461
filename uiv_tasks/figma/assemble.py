"""Joins layers and a picture into a design, whichever way they came."""

from typing import Literal

from uiv_tasks.figma.color_profile import layers_in_srgb
from uiv_tasks.figma.fit import Fit
from uiv_tasks.figma.layers import too_large
from uiv_tasks.figma.picture import ExportedPicture
from uiv_tasks.figma.store import Design
from uiv_tasks.formats.design import DesignNodes, DesignSource
from uiv_tasks.model.limits import MAX_IMAGE_PIXELS, MAX_PAGE_HEIGHT
from uiv_tasks.workspace.files import to_json


def assemble(
    via: Literal["rest", "mcp", "export"],
    nodes: DesignNodes,
    picture: ExportedPicture,
    fit: Fit,
    version: object = None,
    color_profile: str | None = None,
) -> Design:
    """The source's `reference`, `file_key` and `fingerprint` belong to the item, and are left to the caller."""
    if fit.width * fit.height > MAX_IMAGE_PIXELS:
        raise too_large(f"The frame, {fit.width}x{fit.height}, is over {MAX_IMAGE_PIXELS // 10**6} megapixels")
    if max(fit.width, fit.height) > MAX_PAGE_HEIGHT:
        raise too_large(f"The frame, {fit.width}x{fit.height}, has a side of over {MAX_PAGE_HEIGHT:,}px")
    nodes, converted = layers_in_srgb(nodes, picture, fit, color_profile)
    frame = nodes.document or {}
    source = DesignSource(
        via=via,
        reference="",
        name=frame.get("name", ""),
        node=frame.get("id"),
        version=str(version) if isinstance(version, str | int) else None,
        width=fit.width,
        height=fit.height,
        scale=fit.scale,
        origin=fit.origin,
        lossy=picture.lossy,
        notes=[*picture.notes, *fit.notes, *converted],
    )
    return Design(source, to_json(nodes, indent=False), picture.png)
