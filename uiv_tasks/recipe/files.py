"""Which of the YAML files under `recipes/` are recipes, and each with its defaults."""

from pathlib import Path

from uiv_tasks.model.errors import UsageError
from uiv_tasks.recipe.checks import OURS
from uiv_tasks.recipe.finding import DEFAULTS, defaults_over, find_yaml, is_set_aside
from uiv_tasks.recipe.likeness import is_recipe
from uiv_tasks.recipe.load import with_defaults
from uiv_tasks.recipe.yaml_tree import Value, read_tree


class RecipeFiles:
    """The files at the top are all recipes; those in subfolders are told by their keys."""

    def __init__(self, root: Path) -> None:
        self.root, self.found = root, find_yaml(root)
        self._defaults: dict[str, Value] = {}
        names = sorted(name for name in self.found.files if not is_set_aside(name))
        self.names = [name for name in names if "/" not in name or self._is_recipe(name)]
        self.left_alone = sorted({*names} - {*self.names})

    def tree(self, name: str) -> Value:
        """Return the recipe over its defaults. Raises `UsageError`."""
        return with_defaults(self.read(name), self._inherited(name))

    def read(self, name: str) -> Value:
        shown = [path.relative_to(self.root).as_posix() for path in self.found.files[name]]
        if len(shown) > 1:
            raise UsageError(f"{' and '.join(shown)} are both {name!r}. Keep one.")
        if set(name) & set("=*,") or not name.isprintable():
            raise UsageError(f"{shown[0]!r}: an item's name cannot hold `=`, `*` or `,`. Rename the file.")
        if ours := next(filter(OURS.fullmatch, name.split("/")[1:]), None):
            raise UsageError(f"{shown[0]}: {ours!r} is a name that uiv uses for its own files. Rename it.")
        return read_tree(self.found.files[name][0], shown[0])

    def _inherited(self, name: str) -> Value:
        merged = Value(None, DEFAULTS, 1)
        for defaults in filter(self.found.files.__contains__, defaults_over(name)):
            if defaults not in self._defaults:
                self._defaults[defaults] = with_defaults(self.read(defaults), merged)
            merged = self._defaults[defaults]
        return merged

    def _is_recipe(self, name: str) -> bool:
        try:
            data = self._inherited(name).data
        except UsageError:
            data = dict.fromkeys(("url", "design"), Value(None, DEFAULTS, 1))  # Broken defaults may hold anything.
        return any(is_recipe(path, data if isinstance(data, dict) else ()) for path in self.found.files[name])
