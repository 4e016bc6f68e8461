"""From what a person types to the names of items: an item, a recipe, a folder, a path or a glob."""

import os
import re
from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from uiv_tasks.model.errors import UsageError
from uiv_tasks.recipe.catalog import Catalog
from uiv_tasks.recipe.finding import RECIPES, SUFFIXES
from uiv_tasks.recipe.yaml_typed import nearest
from uiv_tasks.system.platform.names import without_folder

NO_RECIPES = "There are no recipes. Write recipes/<item>.yml with a `url` and a `figma` link or a saved `design`."


def names_for(patterns: Sequence[str], catalog: Catalog) -> list[str]:
    """Return the items that the comma lists name, or all. A recipe's variants keep the order of its file."""
    chosen = [] if patterns else list(catalog.recipe_of)
    for pattern in (part.strip() for listed in patterns for part in listed.split(",")):
        if not pattern:
            raise UsageError("An item's name is empty. Give a name, a comma list or a glob, or leave it out for all.")
        found = next(filter(None, (_fitting(form, catalog) for form in _readings(pattern, catalog.root))), None)
        if not found:
            raise UsageError(f"There is no item {pattern!r}{_why_not(pattern, catalog)}")
        chosen += found
    return list(dict.fromkeys(chosen))


def _readings(pattern: str, root: Path) -> list[str]:
    """Return the pattern as a name, then as a path from anywhere to a file or a folder under `recipes/`."""
    slashed = pattern.replace("\\", "/")
    is_file = slashed.lower().endswith(SUFFIXES)
    bare = slashed.rpartition(".")[0] if is_file else slashed
    from_here = os.path.normpath(Path.cwd() / bare).replace("\\", "/")
    inside = [rest] if (rest := without_folder(from_here, (root / RECIPES).as_posix())) != from_here else []
    after = [bare[found.end() :] for found in re.finditer(f"(^|/){RECIPES}/", bare)]
    paths = [path if is_file or path.endswith("/") else f"{path}/" for path in (*inside, *after)]
    return [pattern, *paths, *after, bare] if is_file else [pattern, slashed, *paths, *after]


def _fitting(pattern: str, catalog: Catalog) -> list[str]:
    items = catalog.recipe_of
    if exact := [name for name, recipe in items.items() if pattern in (name, recipe)]:
        return exact
    folder = pattern.removesuffix("/") + "/" if pattern else ""
    # A recipe that cannot be read may hold the variant that is meant, and such a folder the recipe.
    starts = {pattern[: found.start()] + found[0].strip(".") for found in re.finditer("[./]", pattern)}
    unread = {name for name in catalog.unread if any(fnmatchcase(name, start) for start in starts)}
    return [
        name
        for name, recipe in items.items()
        if name in unread or recipe.startswith(folder) or fnmatchcase(name, pattern) or fnmatchcase(recipe, pattern)
    ]


def _why_not(pattern: str, catalog: Catalog) -> str:
    if data := next((name for name in _readings(pattern, catalog.root) if name in catalog.files.left_alone), None):
        return f": {RECIPES}/{data} is taken for data, as it has no `url` with a `figma` or a `design`. Add them."
    items = catalog.recipe_of
    if not items:
        return f". {NO_RECIPES}"
    recipe = next((one for name, one in items.items() if name != one and pattern.startswith(f"{one}.")), None)
    if recipe:
        variants = [name for name in items if items[name] == recipe]
        return f": the recipe {recipe!r} has no such variant. The nearest is {nearest(pattern, variants)!r}."
    return f": no {RECIPES}/{pattern}.yml. The nearest is {nearest(pattern, {*items, *items.values()})!r}."
