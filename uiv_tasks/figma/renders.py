"""Layers drawn by Figma's images endpoint, as PNG or SVG, each in the layer's own box."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple

from uiv_tasks.figma import network
from uiv_tasks.figma.api import Api
from uiv_tasks.figma.batches import Batches
from uiv_tasks.figma.kept import Kept, Key
from uiv_tasks.figma.problems import blocked
from uiv_tasks.figma.refusals import Expired, TooMuch, may_pass
from uiv_tasks.model.errors import Blocked

NOT_RENDERED = "figma_render_failed"
_CHECK_LAYER = "Check in Figma that it is visible and not empty, and run again."


class Render(NamedTuple):
    content: bytes
    scale: float
    """As it was asked for."""


class Renders:
    """Of one version of one file. An address is kept until its download ends, so a failed one costs no new call."""

    def __init__(
        self,
        api: Api,
        kept: Kept,
        file_key: str,
        version: str | None,
        format: Literal["png", "svg"],
        take: Callable[[str, Render | Blocked], None],
    ) -> None:
        """`take` gets each layer's outcome as soon as it is known."""
        self._api, self._kept, self._take = api, kept, take
        self._file_key, self._version, self._format = file_key, version, format
        self._scales: Mapping[str, Sequence[float]] = {}

    async def fetch(self, scales: Mapping[str, Sequence[float]]) -> None:
        """`scales` has each layer's id, with the scales to try in turn. Raises what stops all that still wait."""
        known = {node: at for node in scales if (at := self._kept.get(self._key(node), tuple[str, float]))}
        expired = await self._download(known, fresh=False)
        self._scales = {node: tried for node, tried in scales.items() if node not in known or node in expired}
        await Batches(self._kept, (self._format, self._version), self._scales).run(self._ask, self._take)

    def _key(self, node: str) -> Key:
        return ("address", self._format, self._version, node)

    async def _ask(self, nodes: list[str], scale: float) -> dict[str, TooMuch]:
        reply = await self._api.get(
            f"images/{self._file_key}",
            ids=",".join(nodes),
            format=self._format,
            use_absolute_bounds="true",
            scale=f"{scale:g}",
            version=self._version,
        )
        urls = reply.get("images")
        if not isinstance(urls, dict):
            raise self._api.unexpected("has no `images`")
        given = {node: (url, scale) for node in nodes if (url := urls.get(node)) and isinstance(url, str)}
        for node in given if self._version else ():
            self._kept.put(self._key(node), given[node])
        await self._download(given, fresh=True)
        failed = {}
        for node in (node for node in nodes if node not in given):
            refusal = blocked(NOT_RENDERED, f"Figma could not render layer {node}.", _CHECK_LAYER)
            if len(self._scales[node]) > 1:
                failed[node] = TooMuch(refusal, doubtful=True)
            else:
                self._take(node, refusal)
        return failed

    async def _download(self, addresses: Mapping[str, tuple[str, float]], *, fresh: bool) -> set[str]:
        """Returns the layers whose address, from an earlier run, has expired."""
        expired = set()

        def arrived(node: str, outcome: bytes | Blocked) -> None:
            if isinstance(outcome, Expired) and not fresh:
                expired.add(node)
            else:
                self._take(node, outcome if isinstance(outcome, Blocked) else Render(outcome, addresses[node][1]))
            if isinstance(outcome, bytes | Expired) or not may_pass(outcome):
                self._kept.drop(self._key(node))

        await network.download_all({node: url for node, (url, _) in addresses.items()}, self._api.timeout, arrived)
        return expired
