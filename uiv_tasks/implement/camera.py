"""Shooting every view of the worktree's app, and measuring those that have a reference."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path

from uiv_tasks import capture
from uiv_tasks.fixers import remeasurer
from uiv_tasks.formats.design import DesignSource
from uiv_tasks.formats.report import Report
from uiv_tasks.implement.keep import Keep, ignore_ours
from uiv_tasks.implement.project_items import ProjectItems
from uiv_tasks.implement.server import DevServer
from uiv_tasks.implement.views import HEIGHT, View
from uiv_tasks.model.errors import Blocked, Blocker
from uiv_tasks.pipeline.evidence import read_evidence
from uiv_tasks.recipe.item import Item
from uiv_tasks.workspace.files import write_whole
from uiv_tasks.workspace.layout import ACTUAL, Iteration

NOT_BUILT_YET = ("blank_page", "http_error")
"""Blockers that a page has before it is written, which may be the very task."""


@dataclass(frozen=True)
class Shot:
    view: View
    folder: Path
    """In the worktree."""
    kept: Path
    """The picture, in the project."""
    overflow: int
    """Pixels by which the page is wider than the viewport."""
    report: Report | None = None

    @property
    def score(self) -> int:
        return (self.report.score if self.report else None) or 0


@dataclass
class ViewResult:
    """The app at one moment."""

    shots: list[Shot] = field(default_factory=list)
    blockers: dict[str, Blocker] = field(default_factory=dict)
    """What kept a view from being shot, by its name."""

    @property
    def judged(self) -> list[Shot]:
        """The judged shots, the worst first."""
        return sorted((shot for shot in self.shots if shot.report), key=lambda shot: shot.score)

    @property
    def score(self) -> int | None:
        """That of the reference which matches least, so that 100 means that all pass."""
        return self.judged[0].score if self.judged else None


@dataclass(frozen=True)
class Camera:
    root: Path
    """The project's folder in the worktree."""
    scratch: Path
    views: Sequence[View]
    server: DevServer
    keep: Keep
    env: dict[str, str]
    sources: Sequence[str]
    project_items: ProjectItems

    def item(self, view: View) -> Item:
        recipe = view.recipe(self.server.url, self.sources)
        return self.project_items.lend_to(Item(view.name, self.root, recipe, recipe, self.env), view)

    def look(self, label: str) -> ViewResult:
        """Raises `Blocked` only where the server has died."""
        ignore_ours(self.root)
        look = ViewResult()
        for view in self.views:
            self.server.check()
            try:
                look.shots.append(self._shoot(view, self.root / self.keep.run / label / view.name))
            except Blocked as blocked:
                look.blockers[view.name] = blocked.blocker
                if blocked.blocker.type not in NOT_BUILT_YET:
                    break  # The other views would only wait for the same fault.
        self.server.check()
        return look

    def _shoot(self, view: View, folder: Path) -> Shot:
        folder.mkdir(parents=True, exist_ok=True)
        report = None
        if view.reference:
            report = remeasurer(self.item(view), folder, reference=view.reference.folder)()
            page = read_evidence(Iteration(0, folder, view.reference.folder)).page
        else:
            height = view.height or HEIGHT
            frame = DesignSource(via="export", reference="", name=view.name, width=view.width, height=height, scale=1)
            item = self.item(view)
            taken = capture.capture(item, frame, rulings=item.recipe.rulings)
            page = taken.page
            write_whole(folder / ACTUAL, taken.png if view.target.full_page else _first_screen(taken.png, height))
        kept = self.keep.copy(self.root, folder) / ACTUAL
        return Shot(view, folder, kept, max(0, page.scroll_width - page.viewport[0]), report)


def _first_screen(png: bytes, height: int) -> bytes:
    from PIL import Image

    image = Image.open(BytesIO(png))
    if image.height <= height:
        return png
    cropped = BytesIO()
    image.crop((0, 0, image.width, height)).save(cropped, "PNG", compress_level=1)
    return cropped.getvalue()
