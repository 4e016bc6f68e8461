"""The files that a recipe's `tokens` names, read and checked."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from uiv_tasks.model.errors import UsageError
from uiv_tasks.model.limits import MAX_TOKENS_BYTES
from uiv_tasks.recipe.text import read_text
from uiv_tasks.recipe.tokens.aliases import JsonToken, json_tokens
from uiv_tasks.recipe.tokens.document import TokenDocument
from uiv_tasks.recipe.tokens.stylesheet import CustomProperty, custom_properties

JSON_SUFFIXES = (".json", ".tokens")
SHEET_SUFFIXES = (".css", ".pcss", ".scss", ".less")


@dataclass(frozen=True)
class TokenFiles:
    entries: list[JsonToken]
    """A token that has several modes is here once for each."""
    properties: list[CustomProperty]


def path_fault(root: Path, path: str) -> str | None:
    """Say what is wrong with an entry of `tokens`, short of reading its file."""
    if not path.lower().endswith((*JSON_SUFFIXES, *SHEET_SUFFIXES)):
        return "is neither a .json file nor a stylesheet. Name each file by itself, and unpack an archive first."
    try:
        exists = (root / path).is_file()
    except OSError:
        exists = False
    return None if exists else "is not a file. Give its path from the project root, such as design/tokens.json."


def read_tokens(root: Path, paths: Sequence[str]) -> TokenFiles:
    """Raises `UsageError` with the file and the key at fault."""
    for path in paths:
        if fault := path_fault(root, path):
            raise UsageError(f"tokens: {path!r} {fault}")
    return _parsed(tuple((path, read_text(root / path, path, MAX_TOKENS_BYTES)) for path in dict.fromkeys(paths)))


@lru_cache(maxsize=4)
def _parsed(texts: tuple[tuple[str, str], ...]) -> TokenFiles:
    """Items mostly share their files, and each stage reads them. The result is shared: copy to change."""
    documents = [TokenDocument(path, text) for path, text in texts if path.lower().endswith(JSON_SUFFIXES)]
    sheets = [(path, text) for path, text in texts if path.lower().endswith(SHEET_SUFFIXES)]
    return TokenFiles(json_tokens(documents), custom_properties(sheets))
