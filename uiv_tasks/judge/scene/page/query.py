"""Running a CSS selector on the measured elements, so that a new ruling needs no browser."""

from functools import lru_cache
from typing import Any

from uiv_tasks.judge.scene.page.dom import Dom
from uiv_tasks.model.errors import Blocked


def select(dom: Dom, selector: str) -> set[int]:
    import soupsieve

    document, indexes = _document(dom)
    try:
        return {indexes[id(tag)] for tag in soupsieve.select(selector, document)}
    except (soupsieve.SelectorSyntaxError, NotImplementedError, ValueError) as error:
        raise Blocked(
            "invalid_selector",
            "review",
            f"{selector!r} is not a CSS selector: {str(error).splitlines()[0]}",
            "Correct it under `rulings` or `components`.",
        ) from error


@lru_cache(maxsize=1)
def _document(dom: Dom) -> tuple[Any, dict[int, int]]:
    from bs4 import BeautifulSoup

    document = BeautifulSoup("", "html.parser")
    tags: dict[int, Any] = {-1: document}
    for index, element in enumerate(dom.elements):
        if not element.tag.startswith("::"):
            tags[index] = document.new_tag(element.tag, attrs=element.attrs)
            tags[element.parent].append(tags[index])
    return document, {id(tag): index for index, tag in tags.items()}
