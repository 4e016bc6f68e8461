"""What must hold before a pass exports, captures or reuses anything for an item."""

from collections.abc import Callable
from pathlib import Path

from uiv_tasks.decisions.tally import check_pin
from uiv_tasks.model.errors import UsageError
from uiv_tasks.recipe.item import ARTIFACTS, Item
from uiv_tasks.recipe.selection import load_item, project_root


def admit(item: Item) -> None:
    """Raises `UsageError` to refuse with nothing written, or `Blocked` for a NOT RUN report.

    `doit list` comes through here too, so a check is quick and writes nothing.
    """
    for check in _CHECKS:
        check(item)


def load_inside(start: Path, name: str) -> Item:
    """Load an item of the project at or above `start`, for a command that writes to its folder without a pass."""
    item = load_item(project_root(start), name)
    check_stays_inside(item)
    return item


def check_stays_inside(item: Item) -> None:
    if not item.folder.resolve().is_relative_to((item.root / ARTIFACTS).resolve()):
        raise UsageError(
            f"{item.shown(item.folder)} leads outside {ARTIFACTS}/ through a symbolic link. "
            f"Remove the link, or give {item.name!r} another `task`."
        )


def _plan_is_approved(item: Item) -> None:
    if item.recipe.plan:
        from uiv_tasks.decisions.plan import require_approved

        require_approved(item.root, item.recipe.plan)


_CHECKS: tuple[Callable[[Item], None], ...] = (check_stays_inside, _plan_is_approved, check_pin)
