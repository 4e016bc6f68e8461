"""The design as it is stored: `figma-source.json` and `figma-nodes.json`."""

from typing import Any, Literal

from msgspec import Struct, field

from uiv_tasks.model.geometry import Rect

Node = dict[str, Any]
"""A layer in the shape that Figma's REST API gives it."""


class DesignSource(Struct, kw_only=True):
    """`figma-source.json`: where the reference came from, and how `figma-expected.png` lies over the frame."""

    format: int = 1
    via: Literal["rest", "mcp", "export"]
    reference: str
    """The Figma link, or the saved export's path as the recipe writes it."""
    name: str
    file_key: str | None = None
    node: str | None = None
    version: str | None = None
    width: int
    height: int
    """The frame, in CSS pixels."""
    scale: float
    """Image pixels to one CSS pixel."""
    origin: tuple[float, float] = (0, 0)
    """The frame's top left corner in the image, in CSS pixels. A shadow round the frame moves it."""
    screen: tuple[int, int] | None = None
    """Of a layer that is cut out of a page's frame: that frame's size, which the viewport takes."""
    lossy: bool = False
    """The image came compressed with loss or with a palette, which `figma-expected.png` no longer tells."""
    notes: list[str] = field(default_factory=list)
    """What the reader should know about this reference; reports repeat it."""
    fingerprint: str = ""
    """Of what was asked for: the file and node, or the saved export's bytes."""
    image_sha256: str = ""
    nodes_sha256: str = ""


class DesignNodes(Struct, kw_only=True):
    """`figma-nodes.json`: the frame's layers."""

    format: int = 1
    detail: Literal["full", "partial", "none"]
    """`partial`: a key that a layer lacks is unknown, not Figma's default. `none`: the design is only an image."""
    document: Node | None = None
    components: dict[str, str] = field(default_factory=dict)
    """`componentId` to the name of the component, or of its set where it is a variant."""
    styles: dict[str, str] = field(default_factory=dict)
    """Style id to name."""
    variables: dict[str, str] = field(default_factory=dict)
    """Variable id to name."""
    code_syntax: dict[str, str] = field(default_factory=dict)
    """Variable name to how the web's code writes it, where the designer has said so."""
    tokens: dict[str, str] = field(default_factory=dict)
    """Variable name to value, where the source gives these without saying which layer uses them."""
    behind: list[Node] = field(default_factory=list)
    """Of a layer that is cut out of a frame: the paints that the frame has under it, from the back."""
    overlaid: list[Rect] = field(default_factory=list)
    """And the areas of it that the frame's other layers paint over."""
