"""The layers of a Display P3 document in sRGB, in which its render and the page are compared."""

from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from uiv_tasks.formats.design import DesignNodes

NOTE = "The layers' colours were converted from Display P3 to sRGB. Those beyond sRGB were clipped."


def in_srgb(nodes: DesignNodes) -> DesignNodes:
    return replace(nodes, document=_converted(nodes.document), behind=_converted(nodes.behind))


def _converted(value: Any) -> Any:
    if isinstance(value, list):
        return [_converted(entry) for entry in value]
    if not isinstance(value, dict):
        return value
    if all(isinstance(value.get(channel), int | float) for channel in "rgb"):
        return value | dict(zip("rgb", _channels(value["r"], value["g"], value["b"]), strict=True))
    return {key: _converted(entry) for key, entry in value.items()}


@lru_cache(maxsize=1024)
def _channels(*p3: float) -> list[float]:
    from coloraide import Color

    return [round(channel, 6) for channel in Color("display-p3", list(p3)).convert("srgb").clip().coords()]
