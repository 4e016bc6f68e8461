"""Frames of one Figma file through the REST API, in one call for the layers and one for the images."""

import asyncio
from collections.abc import Callable, Mapping
from typing import Any

from uiv_tasks.figma import network
from uiv_tasks.figma.api import Api
from uiv_tasks.figma.assemble import assemble
from uiv_tasks.figma.documents import LayerTree, design_nodes, find_frame, frame_needed
from uiv_tasks.figma.fit import fit_frame
from uiv_tasks.figma.layers import label
from uiv_tasks.figma.links import COPY_LINK, Link
from uiv_tasks.figma.picture import read_picture
from uiv_tasks.figma.problems import blocked
from uiv_tasks.figma.store import Design
from uiv_tasks.formats.design import DesignNodes
from uiv_tasks.model.errors import Blocked

Deliver = Callable[[Link, Design | Blocked | None], None]
"""Takes each frame's outcome as soon as it is known. None: the stored design is still right."""

_MAX_RENDER_PIXELS = 32_000_000
_DOWNLOADS_AT_ONCE = 8


async def fetch(api: Api, stored: Mapping[Link, str | None], deliver: Deliver) -> None:
    """`stored` has the links, all to one version of one file, each with the version that is already on disk."""
    file = next(iter(stored))
    if all(stored.values()):
        latest = file.version or await _latest_version(api, file.file_key)
        stored = _changed(stored, latest, deliver)
    if links := [link for link in stored if link.node]:
        ids = ",".join(str(link.node) for link in links)
        reply = await api.get(f"files/{file.file_key}/nodes", ids=ids, version=file.version)
        version = str(reply.get("version") or "") or file.version
        links = list(_changed({link: stored[link] for link in links}, version, deliver))
        if frames := _frames(api, reply, links, deliver):
            await _render(api, frames, version, deliver)
    for link in stored:
        if link.node is None:
            deliver(link, await _frame_needed(api, link))


async def _latest_version(api: Api, file_key: str) -> str | None:
    try:
        about = (await api.get(f"files/{file_key}/meta")).get("file")
    except Blocked as refusal:
        # The cheap check needs a scope of its own. Without it, the layers' reply tells the version.
        if refusal.blocker.type in ("figma_token_rejected", "figma_access_denied", "figma_file_not_found"):
            return None
        raise
    return str(about.get("version")) if isinstance(about, dict) else None


def _changed(stored: Mapping[Link, str | None], latest: str | None, deliver: Deliver) -> dict[Link, str | None]:
    changed = {link: version for link, version in stored.items() if latest is None or version != latest}
    for link in stored.keys() - changed.keys():
        deliver(link, None)
    return changed


def _frames(api: Api, reply: dict[str, Any], links: list[Link], deliver: Deliver) -> dict[Link, DesignNodes]:
    entries = reply.get("nodes")
    if not isinstance(entries, dict):
        raise api.unexpected("has no `nodes`")
    frames = {}
    for link in links:
        what = f"Figma file {link.file_key}"
        try:
            if not entries.get(link.node):
                raise blocked("node_not_found", f"{what} has no node {link.node}.", COPY_LINK)
            frames[link] = design_nodes(find_frame(entries[link.node], link.node, what, COPY_LINK))
        except Blocked as refusal:
            deliver(link, refusal)
    return frames


async def _render(api: Api, frames: dict[Link, DesignNodes], version: str | None, deliver: Deliver) -> None:
    urls = await _image_urls(api, frames, version)
    slots = asyncio.Semaphore(_DOWNLOADS_AT_ONCE)
    stalled: list[Blocked] = []

    async def finish(link: Link, nodes: DesignNodes) -> None:
        async with slots:
            try:
                # Once the image host has stalled, frames still in the queue do not each wait for it in turn.
                deliver(link, stalled[0] if stalled else await _design(nodes, urls.get(link.node), version, api))
            except Blocked as refusal:
                if refusal.blocker.type == "figma_timeout":
                    stalled.append(refusal)
                deliver(link, refusal)

    await asyncio.gather(*(finish(link, nodes) for link, nodes in frames.items()))


async def _image_urls(api: Api, frames: dict[Link, DesignNodes], version: str | None) -> dict[str | None, Any]:
    boxes = [nodes.document["absoluteBoundingBox"] for nodes in frames.values() if nodes.document]
    path = f"images/{next(iter(frames)).file_key}"
    query = {"ids": ",".join(str(link.node) for link in frames), "format": "png", "use_absolute_bounds": "true"}
    scale = "2" if all(4 * box["width"] * box["height"] <= _MAX_RENDER_PIXELS for box in boxes) else "1"
    reply = await api.get(path, **query, scale=scale, version=version)
    urls = reply.get("images")
    if not isinstance(urls, dict):
        raise api.unexpected("has no `images`")
    return urls


async def _design(nodes: DesignNodes, url: object, version: str | None, api: Api) -> Design:
    frame = nodes.document or {}
    if not isinstance(url, str) or not url:
        mend = "Check in Figma that the frame is visible and not empty, and run again."
        raise blocked("figma_render_failed", f"Figma could not render frame {label(frame)}.", mend)
    what = "Figma's render"
    picture = read_picture(await network.download(url, api.timeout), what)
    return assemble("rest", nodes, picture, fit_frame(frame, picture.size, what), version)


async def _frame_needed(api: Api, link: Link) -> Blocked:
    # Three levels reach the frames that lie in sections.
    document = (await api.get(f"files/{link.file_key}", depth="3", version=link.version)).get("document")
    if not isinstance(document, dict):
        raise api.unexpected("has no `document`")
    choose = "Add `?node-id=` and one of these ids to the recipe's `figma` link."
    return frame_needed([LayerTree(document, {})], "The link names a file but no frame.", choose)
