"""Refusing a page that is past a limit of size."""

from uiv_tasks.capture.job import blocked
from uiv_tasks.model.errors import Blocked
from uiv_tasks.model.limits import MAX_ELEMENT_DEPTH, MAX_ELEMENTS

LIMITS = {"maxElements": MAX_ELEMENTS, "maxDepth": MAX_ELEMENT_DEPTH}
"""As the scripts in the page take them."""


def past_limit(exceeded: str) -> Blocked:
    """`exceeded` is "elements" or "depth", as js/limits.js and js/measure.js report it."""
    if exceeded == "elements":
        return page_too_large(f"has more elements than the limit of {MAX_ELEMENTS:,}")
    return page_too_large(f"nests its elements deeper than the limit of {MAX_ELEMENT_DEPTH}")


def page_too_large(seen: str) -> Blocked:
    smaller = "Verify a smaller page, for example with less data through `routes`."
    return blocked("page_too_large", f"The page {seen}.", smaller)
