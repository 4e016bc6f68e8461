"""The environment, the project's `.env`, and `${NAME}` in recipes."""

import os
import re
from collections.abc import Mapping
from io import StringIO
from pathlib import Path

from uiv_tasks.recipe.text import read_text
from uiv_tasks.recipe.yaml_tree import Value

_VARIABLE = re.compile(r"\$(?P<escaped>\$)?\{(?P<name>[A-Za-z_]\w*)(?::-(?P<default>[^}]*))?\}")
_ADDRESS = re.compile(r"(https?://([\w.-]+|\[::1\])|localhost|127\.0\.0\.1)(:\d+)?/?")


def read_env(root: Path) -> dict[str, str]:
    """The environment over `.env`. An empty variable does not hide the file's: CI gives unset secrets as empty."""
    saved = _read_dotenv(root / ".env")
    return saved | {name: value for name, value in os.environ.items() if value or name not in saved}


def _read_dotenv(path: Path) -> dict[str, str]:
    if not path.is_file():  # A virtual environment is often called .env.
        return {}
    from dotenv import dotenv_values

    values = dotenv_values(stream=StringIO(read_text(path, ".env")))
    return {name: value for name, value in values.items() if value is not None}


def with_addresses(written: str, env: Mapping[str, str]) -> str:
    """A URL as it may be shown: with the variables filled in that hold only a host or a port."""

    def shown(match: re.Match[str]) -> str:
        value = env.get(match["name"]) or match["default"] or ""
        return value if not match["escaped"] and _is_address(match["name"], value) else match[0]

    return _VARIABLE.sub(shown, written)


def _is_address(name: str, value: str) -> bool:
    return bool(_ADDRESS.fullmatch(value)) or (name.upper().endswith("PORT") and value.isdecimal() and len(value) <= 5)


class Variables:
    """Fills in `${NAME}` and `${NAME:-default}`, and remembers what it took that may be a secret."""

    def __init__(self, env: Mapping[str, str]) -> None:
        self.env = env
        self.used: dict[str, str] = {}

    def fill(self, value: Value) -> str:
        return _VARIABLE.sub(lambda match: self._look_up(match, value), str(value.data))

    def _look_up(self, match: re.Match[str], place: Value) -> str:
        name = match["name"]
        if match["escaped"]:
            return match[0][1:]
        if found := self.env.get(name):
            if not _is_address(name, found):
                self.used[name] = found
            return found
        if match["default"] is not None:
            return match["default"]
        state = "is empty" if name in self.env else "is not set"
        raise place.error(f"${{{name}}} {state}. Set {name} in the environment or in .env.")
