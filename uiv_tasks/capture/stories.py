"""What a Storybook tells of its stories."""

from msgspec import Struct, field

Scalar = str | bool | int | float


class Arg(Struct, frozen=True, rename="camel"):
    name: str
    type: str = "any"
    """Storybook's name for it. It is `any` where there is none to satisfy, and empty where it is not known."""
    is_boolean: bool = False
    options: tuple[Scalar, ...] = ()
    words: tuple[str, ...] = ()
    """The short values that stories give it. They stand in for options, where it declares none."""


class LinkedDesign(Struct, frozen=True):
    """One entry of the designs addon's parameter. Only those that show Figma have a `url`."""

    type: str
    name: str
    url: str


class Story(Struct, frozen=True):
    id: str
    title: str
    name: str
    file: str = ""
    designs: list[LinkedDesign] = field(default_factory=list)
    args: list[Arg] = field(default_factory=list)
    plays: bool = False
    error: str | None = None
    """Why its file did not load."""


class StoryBox(Struct, rename="camel"):
    """An element that may be the story's component."""

    selector: str
    width: float
    height: float
    focus: str
    """The selector of what takes the focus in it."""
    is_wrapper: bool
    margin: int | None = None
    """For one that grows with the viewport, how much narrower than the viewport it is."""
