"""The keys of a recipe."""

from typing import Any, Literal

from msgspec import Struct, field

from uiv_tasks.formats.rules import Ruling, Tolerances

VARIANTS = "variants"
"""The one key that is no field of `Recipe`: each variant is read as a recipe of its own."""


class Keys(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A mapping that refuses keys it does not know."""


class SavedDesign(Keys, frozen=True, kw_only=True):
    image: str = ""
    """Empty where `nodes` is the plugin's file, which holds its own render."""
    nodes: str | None = None
    node: str | None = None
    scale: float | None = None


class Step(Keys, frozen=True, kw_only=True):
    """Written as `click: "text=Pay"`, `press: Enter`, or `fill: {selector: "#q", value: shoes}`."""

    action: Literal["click", "hover", "focus", "fill", "press", "wait_for", "set_attribute", "scroll"]
    selector: str | None = None
    value: str | None = None
    attr: str | None = None
    by: float | None = None
    sideways: float | None = None
    """Of a `scroll`: pixels down and to the right. With neither, it goes to `selector`."""


class Hidden(Keys, frozen=True, kw_only=True):
    """What is taken out of the page before it is captured, and a person's words on why."""

    selector: str
    ruling: str


class Route(Keys, frozen=True, kw_only=True):
    """A canned reply to requests whose URL fits the glob `url`."""

    url: str
    method: str | None = None
    status: int = 200
    json: Any = None
    body: str | None = None
    file: str | None = None
    content_type: str | None = None


class Account(Keys, frozen=True, kw_only=True):
    username: str
    password: str


class Auth(Keys, frozen=True, kw_only=True):
    url: str | None = None
    """The login page, where it is not the one that the app redirects to. Credentials may go to its origin."""
    origins: list[str] = field(default_factory=list)
    """Further origins that credentials may go to, such as that of the API to which the form posts."""
    steps: list[Step] = field(default_factory=list)
    storage_state: str | None = None
    account: Account | None = None
    """A seeded development account."""
    basic: Account | None = None


class Command(Keys, frozen=True, kw_only=True):
    command: list[str]
    timeout: float = 900


class Recipe(Keys, frozen=True, kw_only=True):
    url: str
    figma: str | None = None
    figma_via: Literal["rest", "mcp"] | None = None
    design: SavedDesign | None = None
    task: str | None = None
    label: str | None = None
    locale: str | None = None
    direction: Literal["ltr", "rtl"] | None = None
    color_scheme: Literal["light", "dark"] | None = None
    device: str | None = None
    viewport_height: int | None = None
    viewport_width: int | None = None
    """Only with `selector`; a whole page is as wide as its frame."""
    timeout: float = 30
    clock: str | None = None
    selector: str | None = None
    sources: list[str] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    routes: list[Route] = field(default_factory=list)
    local_storage: dict[str, str] = field(default_factory=dict)
    auth: Auth | None = None
    rulings: list[Ruling] = field(default_factory=list)
    tolerances: Tolerances = Tolerances()
    components: dict[str, str] = field(default_factory=dict)
    fonts: dict[str, str] = field(default_factory=dict)
    tokens: list[str] = field(default_factory=list)
    fixer: Literal["css", "claude", "codex", "gemini", "agy", "aider"] | Command = "css"
    reviewer: Command | None = None
    plan: str | None = None
    requires_text: list[str] = field(default_factory=list)
    budget: int = 5
    hide: list[Hidden] = field(default_factory=list)
    ignore_https_errors: bool = False


KEYS = (*Recipe.__struct_fields__, VARIANTS)
