"""A new recipe as commented YAML, and the item that it describes."""

import json
import math
import re
from pathlib import Path

import yaml

from uiv_tasks.model.errors import UsageError
from uiv_tasks.recipe.env import read_env
from uiv_tasks.recipe.item import Item
from uiv_tasks.recipe.load import build_item
from uiv_tasks.recipe.yaml_tree import parse_tree
from uiv_tasks.setup.answers import Keys
from uiv_tasks.setup.meanings import MEANINGS

SCHEMA_FILE = "_schema.json"
_SUGGESTED: Keys = {
    "sources": ["src/**"],
    "selector": "#cart",
    "steps": [{"click": "text=Pay"}],
    "rulings": [{"selector": ".ad", "ruling": "Adverts vary."}],
}
_LOGINS = {
    "form": "Login: through the app's own form. The first pass names the variables to set in .env.",
    "browser": "Login: by hand. Run `uiv login {name}`, and again when that login expires.",
}


def recipe_text(name: str, keys: Keys, login: str | None = None) -> str:
    """A key whose value is None is left for a person to fill in."""
    blocks = [f"# yaml-language-server: $schema={SCHEMA_FILE}\n# Run it with: uiv verify {name}\n"]
    blocks += [f"# {MEANINGS[key]}\n{_entry(key, value)}" for key, value in keys.items()]
    blocks += [f"# {_LOGINS[login].format(name=name)}\n"] if login in _LOGINS else []
    for key in (key for key in _SUGGESTED if key not in keys):
        blocks.append(f"# {MEANINGS[key]}\n" + re.sub(r"(?m)^(?=.)", "# ", _entry(key, _SUGGESTED[key])))
    return "\n".join(blocks)


def item_of(name: str, keys: Keys, root: Path) -> Item:
    """Through the recipe's own text, so that a check and the recipe that keeps it cannot differ."""
    for key, value in keys.items():
        if re.search(r"[\ud800-\udfff]", json.dumps(value, ensure_ascii=False)):
            raise UsageError(f"{key}: is not text in this terminal's encoding. Use a UTF-8 locale, or rename the file.")
    env = read_env(root)
    try:
        return build_item(name, root, parse_tree(recipe_text(name, keys), ""), env)
    except UsageError as error:
        raise UsageError(re.sub(r"^:\d+: ", "", str(error))) from error  # There is no file to point at yet.


def _entry(key: str, value: object) -> str:
    if value is None:
        return f"{key}:\n"
    # Left bare, curly quotes round a value would be read as its quotes.
    readable = not re.search("[“‘]", str(value))
    return yaml.safe_dump({key: value}, sort_keys=False, allow_unicode=readable, width=math.inf)
