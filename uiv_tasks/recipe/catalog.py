"""All of a project's items, since one that is not asked for may still claim the same name or folder."""

from collections import defaultdict
from functools import cache, partial
from pathlib import Path

from uiv_tasks.model.errors import UsageError
from uiv_tasks.recipe.env import read_env
from uiv_tasks.recipe.files import RecipeFiles
from uiv_tasks.recipe.finding import DEFAULTS, RECIPES
from uiv_tasks.recipe.item import Item
from uiv_tasks.recipe.load import build_item
from uiv_tasks.recipe.sources import pattern_fault
from uiv_tasks.recipe.variants import split_variants, variant_tree
from uiv_tasks.recipe.yaml_tree import Value
from uiv_tasks.workspace import remembered

_IF_DATA = " If this is not a recipe, start its name or its folder's with `_`."


class Catalog:
    def __init__(self, root: Path) -> None:
        remembered.begin_pass()
        self.root, self.files = root, RecipeFiles(root)
        self.recipe_of: dict[str, str] = {}
        """Every item's recipe, valid or not."""
        self.unread: list[str] = []
        """The recipes and folders that are too broken to say which items they hold."""
        self._loaded: dict[str, tuple[Item, Value]] = {}
        self._errors: dict[str, str] = {}
        self._places: dict[str, Value] = {}
        self._env = read_env(root)
        if DEFAULTS in self.files.found.files:
            self.files.read(DEFAULTS)  # Its error is every item's, and is told once.
        for recipe in self.files.names:
            self._add_recipe(recipe)
        for folder, why in self.files.found.unreadable.items():
            advice = "It may hold recipes. Make it readable, or start its name with `_`."
            self._add_unread(folder, f"{RECIPES}/{folder}: cannot be read: {why}. {advice}")
        self._drop_named_data()
        self._owners = defaultdict(list)
        for name, (item, _) in self._loaded.items():
            self._owners[_folder_key(item)].append(name)
        # Items mostly share their patterns and their tokens.
        self._pattern_fault = cache(partial(pattern_fault, root))
        self._good_tokens: set[tuple[str, ...]] = set()

    def checked(self, name: str, *, built: bool = True) -> Item:
        """Raises `UsageError`."""
        if name in self._errors:
            raise UsageError(self._errors[name])
        item, tree = self._loaded[name]
        for other in self._owners[_folder_key(item)]:
            if other != name:
                raise tree.at("task").error(
                    f"{name!r} and {other!r} ({self._loaded[other][1].file}) would share the folder "
                    f"{item.shown(item.folder)}. Give one of them a `label` or another `task`."
                )
        if not built:
            return item
        for index, pattern in enumerate(item.recipe.sources):
            if fault := self._pattern_fault(pattern):
                place = tree.at("sources", index)
                raise place.error(f"{place.data!r} {fault}. Give a pattern from the project root, such as src/**.")
        if item.recipe.tokens and tuple(item.recipe.tokens) not in self._good_tokens:
            _check_tokens(item, tree)
            self._good_tokens.add(tuple(item.recipe.tokens))
        return item

    def _add_recipe(self, recipe: str) -> None:
        try:
            own, variants = split_variants(self.files.tree(recipe))
        except UsageError as error:
            self._add_unread(recipe, str(error) + _IF_DATA * ("/" in recipe))
            return
        for variant, keys in variants.items() or [(None, own)]:
            name = recipe if variant is None else f"{recipe}.{variant}"
            try:
                if variant is not None:
                    self._check_name(name, keys)
                elif name in self._places:
                    continue  # The variant of this name has said that they clash.
                tree = own if variant is None else variant_tree(recipe, own, variant, keys)
                self._loaded[name] = (build_item(name, self.root, tree, self._env, variant or ""), tree)
            except UsageError as error:
                is_whole = isinstance(own.data, dict) and "url" in own.data and own.data.keys() & {"figma", "design"}
                self._errors[name] = str(error) + _IF_DATA * ("/" in recipe and not is_whole)
            self.recipe_of[name] = recipe

    def _check_name(self, name: str, place: Value) -> None:
        earlier = self._places.setdefault(name, place)
        if earlier is not place:
            rival = f"the variant at {earlier.file}:{earlier.line}"
        elif name in self.files.found.files and name in self.files.names:
            rival = self.files.found.files[name][0].relative_to(self.root).as_posix()
        else:
            return
        raise place.error(f"would be the item {name!r}, which is also the name of {rival}. Rename one of them.")

    def _add_unread(self, name: str, error: str) -> None:
        self.recipe_of.setdefault(name, name)
        self._errors.setdefault(name, error)
        self.unread.append(name)

    def _drop_named_data(self) -> None:
        """A file that a recipe reads, such as a canned reply, is data however much it looks like a broken recipe."""
        doubtful = [name for name in self._errors if "/" in name and name in self.files.found.files]
        items = [item for item, _ in self._loaded.values()] if doubtful else []
        named = {item.root / route.file for item in items for route in item.recipe.routes if route.file}
        for name in doubtful:
            if named.issuperset(self.files.found.files[name]):
                del self.recipe_of[name]
                self.unread = [other for other in self.unread if other != name]


def _check_tokens(item: Item, tree: Value) -> None:
    from uiv_tasks.recipe.tokens import path_fault, read_tokens

    for index, path in enumerate(item.recipe.tokens):
        if fault := path_fault(item.root, path):
            raise tree.at("tokens", index).error(f"{item.written.tokens[index]!r} {fault}")
    read_tokens(item.root, item.recipe.tokens)


def _folder_key(item: Item) -> str:
    """Folders that differ only in case are one folder on macOS and Windows."""
    return str(item.folder).casefold()
