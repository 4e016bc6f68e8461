"""Finding a project's recipes, and choosing among them by name, list or glob."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

from uiv_tasks.model.errors import UsageError
from uiv_tasks.recipe.env import read_env
from uiv_tasks.recipe.item import Item
from uiv_tasks.recipe.load import build_item, with_defaults
from uiv_tasks.recipe.shard import Shard
from uiv_tasks.recipe.sources import pattern_fault
from uiv_tasks.recipe.yaml_tree import Value, read_tree
from uiv_tasks.recipe.yaml_typed import nearest

RECIPES = "recipes"
DEFAULTS = "_defaults"
NO_RECIPES = "There are no recipes. Write recipes/<item>.yml with a `url` and a `figma` link or a saved `design`."


@dataclass
class Selection:
    """One invalid recipe does not keep the others from being judged."""

    items: list[Item] = field(default_factory=list)
    invalid: dict[str, str] = field(default_factory=dict)
    """What is wrong, by item name."""
    elsewhere: bool = False
    """There are items, but all belong to other shards."""


def project_root(start: Path, marker: str = "") -> Path:
    """The nearest folder from `start` up, within its repository, that has recipes or the `marker`; else `start`."""
    for folder in (start, *start.parents):
        if (folder / marker).exists() if marker else _recipe_files(folder):
            return folder
        if (folder / ".git").exists():
            break
    return start


def load_item(root: Path, name: str) -> Item:
    """Exactly one item. Raises `UsageError`."""
    selection = select(root, [name])
    for problem in selection.invalid.values():
        raise UsageError(problem)
    if len(selection.items) != 1:
        raise UsageError(f"{name!r} names {len(selection.items)} items. Name one.")
    return selection.items[0]


def select(root: Path, patterns: Sequence[str] = (), shard: Shard | None = None) -> Selection:
    """The items that `patterns` name, or all. Raises `UsageError` for a name that fits no recipe."""
    recipes = _Recipes(root)
    names = _matching(patterns, recipes.names)
    selection = Selection(elsewhere=bool(shard and names and not shard.share(names)))
    for name in shard.share(names) if shard else names:
        try:
            selection.items.append(recipes.checked(name))
        except UsageError as error:
            selection.invalid[name] = str(error)
    return selection


def _matching(patterns: Sequence[str], names: list[str]) -> list[str]:
    chosen = [] if patterns else names
    for pattern in (part.strip() for listed in patterns for part in listed.split(",")):
        if not pattern:
            raise UsageError("An item's name is empty. Give a name, a comma list or a glob, or leave it out for all.")
        if not names:
            raise UsageError(f"There is no item {pattern!r}. {NO_RECIPES}")
        typed_as_path = Path(pattern).stem if pattern.endswith((".yml", ".yaml")) else None
        found = [pattern] if pattern in names else [n for n in names if fnmatchcase(n, typed_as_path or pattern)]
        if not found:
            raise UsageError(
                f"There is no item {pattern!r}: no {RECIPES}/{pattern}.yml. The nearest is {nearest(pattern, names)!r}."
            )
        chosen += found
    return list(dict.fromkeys(chosen))


def _recipe_files(root: Path) -> dict[str, list[Path]]:
    files = defaultdict(list)
    for path in sorted((root / RECIPES).glob("[!.]*")):
        if path.suffix.lower() in (".yml", ".yaml") and not path.is_dir():
            files[path.stem].append(path)
    return dict(files)


class _Recipes:
    """All of a project's recipes, since one that is not asked for may still claim the same folder."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.files = _recipe_files(root)
        self.names = sorted(name for name in self.files if not name.startswith("_"))
        self.loaded: dict[str, tuple[Item, Value]] = {}
        self.errors: dict[str, UsageError] = {}
        self.owners: dict[str, list[str]] = defaultdict(list)
        self.pattern_fault = cache(pattern_fault)  # Items mostly share their patterns.
        env = read_env(root)
        defaults = self._tree(DEFAULTS) if DEFAULTS in self.files else Value(None, DEFAULTS, 1)
        for name in self.names:
            try:
                tree = with_defaults(self._tree(name), defaults)
                self.loaded[name] = (build_item(name, root, tree, env), tree)
            except UsageError as error:
                self.errors[name] = error
            else:
                self.owners[_folder_key(self.loaded[name][0])].append(name)

    def checked(self, name: str) -> Item:
        if name in self.errors:
            raise self.errors[name]
        item, tree = self.loaded[name]
        for other in self.owners[_folder_key(item)]:
            if other != name:
                raise tree.at("task").error(
                    f"{name!r} and {other!r} ({self.loaded[other][1].file}) would share the folder "
                    f"{item.shown(item.folder)}. Give one of them a `label` or another `task`."
                )
        for index, pattern in enumerate(item.recipe.sources):
            if fault := self.pattern_fault(self.root, pattern):
                place = tree.at("sources", index)
                raise place.error(f"{place.data!r} {fault}. Give a pattern from the project root, such as src/**.")
        _check_tokens(item, tree)
        return item

    def _tree(self, name: str) -> Value:
        shown = [f"{RECIPES}/{path.name}" for path in self.files[name]]
        if len(shown) > 1:
            raise UsageError(f"{' and '.join(shown)} are both {name!r}. Keep one.")
        if set(name) & set("=*,") or not name.isprintable():
            raise UsageError(f"{shown[0]!r}: an item's name cannot hold `=`, `*` or `,`. Rename the file.")
        return read_tree(self.files[name][0], shown[0])


def _check_tokens(item: Item, tree: Value) -> None:
    if not item.recipe.tokens:
        return
    from uiv_tasks.recipe.tokens import path_fault, read_tokens

    for index, path in enumerate(item.recipe.tokens):
        if fault := path_fault(item.root, path):
            raise tree.at("tokens", index).error(f"{item.written.tokens[index]!r} {fault}")
    read_tokens(item.root, item.recipe.tokens)


def _folder_key(item: Item) -> str:
    """Folders that differ only in case are one folder on macOS and Windows."""
    return str(item.folder).casefold()
