"""Refusals after which asking in another way may succeed."""

from uiv_tasks.model.errors import Blocked


class TooMuch(Blocked):
    """Fewer layers, or a lower scale, may succeed."""

    def __init__(self, refusal: Blocked, *, doubtful: bool) -> None:
        """`doubtful`: Figma did not say that the request was too large, and an outage looks the same."""
        super().__init__(*refusal.args)
        self.doubtful = doubtful


class Expired(Blocked):
    """The image host no longer has this address. A new call gives another."""


def may_pass(refusal: Blocked) -> bool:
    """Whether the same request may succeed later, with nothing changed in Figma."""
    return refusal.blocker.type in ("figma_timeout", "figma_download_failed", "figma_unreachable")
