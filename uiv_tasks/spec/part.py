"""One box to build."""

from dataclasses import dataclass, field

from uiv_tasks.formats.spec import Flow
from uiv_tasks.judge.scene.things import Corners, Thing
from uiv_tasks.model.geometry import Rect


@dataclass(eq=False)
class Part:
    layer: int
    box: Rect
    slot: Rect
    """The room that it takes in its parent's flow. What `box` differs by is its margin."""
    outermost: int
    """The outermost of the layers that it stands for."""
    thing: Thing | None = None
    edges: list[Thing] = field(default_factory=list)
    """The borders that it has on single sides."""
    children: "list[Part]" = field(default_factory=list)
    flow: Flow | None = None
    free: bool = False
    """No flow places it."""
    clip: Corners | None = None
    """The corners with which it cuts off its children."""
    role: str = ""
    component: str = ""
    selector: str = ""
    note: str = ""

    @property
    def draws(self) -> bool:
        return bool(self.thing or self.edges or self.clip)

    @property
    def is_art(self) -> bool:
        """Only a file can show it."""
        thing = self.thing
        return bool(thing and thing.kind != "text" and (thing.art or (thing.paint.irregular and not self.children)))
