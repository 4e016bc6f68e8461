"""The edits that were kept, and what each did."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from uiv_tasks.judge.finding import Finding
from uiv_tasks.proving.page import Moves, OpenPage
from uiv_tasks.proving.scopes import Scopes
from uiv_tasks.proving.sheet import Setting, TrialSheet


@dataclass(eq=False)
class KeptStep:
    """Settings that were tried and kept together."""

    settings: Sequence[Setting]
    reach: set[int]
    """The elements that they are set on."""
    origin: Finding | None = None
    """The finding whose own advice it follows."""
    gains: dict[object, float] = field(default_factory=dict)
    """By how much it brought each term nearer to the design, by the term's key."""
    moves: bool = False


class Workbench:
    """The open page and the trial sheet, kept in step."""

    def __init__(self, page: OpenPage, sheet: TrialSheet, scopes: Scopes) -> None:
        self.page, self.sheet, self.scopes = page, sheet, scopes
        self.steps: list[KeptStep] = []
        self.tried: set[object] = set()
        """The keys of the terms, and the findings, for which something was tried."""
        self.given_up: set[tuple[object, int]] = set()
        """Each term that nothing mended, with its error then."""

    def keep(self, settings: Sequence[Setting], origin: Finding | None = None) -> tuple[KeptStep, Moves]:
        styles = self.sheet.for_browser(settings)
        self.sheet.keep(settings)
        self.steps.append(KeptStep(settings, {element for element, *_ in styles}, origin))
        return self.steps[-1], self.page.set(styles)

    def keep_only(self, steps: list[KeptStep]) -> None:
        self.steps = steps
        self.sheet.keep((setting for step in steps for setting in step.settings), anew=True)
        self.page.set(self.sheet.for_browser(list(self.sheet.settings.values())), anew=True)
