"""Stored fingerprints outlive the keys that uiv gains."""

from msgspec import field

from uiv_tasks.formats.rules import Ruling
from uiv_tasks.recipe.schema import Recipe, Route
from uiv_tasks.workspace.fingerprint import of_values, settings


class LaterRoute(Route, frozen=True, kw_only=True):
    delay: int = 0


class LaterRecipe(Recipe, frozen=True, kw_only=True):
    themes: dict[str, str] = field(default_factory=dict)


def test_a_new_key_counts_only_once_it_is_set():
    def of(recipe, route, **more):
        rulings = [Ruling(ruling="So it is.", node="1:2")]
        return of_values(settings(recipe(url="a.html", routes=[route], rulings=rulings, **more)))

    before = of(Recipe, Route(url="/api"))
    assert of(LaterRecipe, LaterRoute(url="/api")) == before
    assert of(LaterRecipe, LaterRoute(url="/api"), themes={"a": "b"}) != before
    assert of(LaterRecipe, LaterRoute(url="/api", delay=1)) != before
