"""A design's icons and pictures, as its source has them."""

from msgspec import Struct, field


class SourceAssets(Struct, kw_only=True):
    svgs: dict[str, bytes] = field(default_factory=dict)
    """By layer id."""
    images: dict[str, bytes] = field(default_factory=dict)
    """The original files of image fills, by `imageRef`."""
    notes: list[str] = field(default_factory=list)
    """Why something is not here, and what to do about it."""
