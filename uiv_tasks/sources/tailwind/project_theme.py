"""Reading a project's real theme: from `@theme` blocks in Tailwind 4, and from the config in Tailwind 3."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec

from uiv_tasks.sources.files import File, Project
from uiv_tasks.sources.outline import MARKUP, SHEETS
from uiv_tasks.sources.tailwind.table import FOR_CHILDREN, STEMS
from uiv_tasks.sources.tailwind.theme import Theme, ThemeEntry, usual_theme
from uiv_tasks.system.marks import with_marks

CONFIG_SECONDS = 20
_VERSION_4 = re.compile(r"""@import\s+["']tailwindcss[^;]*?(?:prefix\((\w+)\))?[^;(]*;|@theme\b[\w ]*\{""")
_CONFIG = re.compile(r"(^|/)tailwind\.config\.[cm]?[jt]s$")
_NAMESPACES = {name for stem in (*STEMS, *FOR_CHILDREN) for name in stem.namespaces} | {"breakpoint", "text-shadow"}
_CLEARED = re.compile(r"--(?:([\w-]+)-)?\*\s*:\s*initial")


class ResolvedConfig(msgspec.Struct):
    theme: dict[str, Any]
    default: dict[str, Any]
    prefix: str = ""


def read_theme(project: Project) -> Theme:
    """Return the project's theme; one of version 0 if it has no Tailwind."""
    paths = (path for path in project.paths if path.endswith((*SHEETS, *MARKUP)))
    files = (file for path in paths if (file := project.file(path)) and not file.is_generated)
    if sheets := [file for file in files if _VERSION_4.search(file.text)]:
        return _version_4(project, sheets)
    configs = sorted(filter(_CONFIG.search, project.paths), key=lambda path: path.count("/"))
    file = project.file(configs[0]) if configs else None
    return _version_3(project, file) if file else usual_theme(0)


def _version_4(project: Project, sheets: list[File]) -> Theme:
    folders = (project.root / sheets[0].path).absolute().parents
    installed = (folder / "node_modules/tailwindcss/theme.css" for folder in folders)
    default = next((File(path.name, path.read_bytes()) for path in installed if path.is_file()), None)
    usual = {f"--{name}-{one.key}": one.value for name, scale in usual_theme(4).scales.items() for one in scale}
    variables = dict(_theme_variables(default)) if default else usual | {"--spacing": usual_theme(4).step}
    for cleared in (found[1] for sheet in sheets for found in _CLEARED.finditer(sheet.text)):
        variables = {name: value for name, value in variables.items() if cleared and _namespace(name) != cleared}
    own = {name: value for sheet in sheets for name, value in _theme_variables(sheet)}
    variables = {name: value for name, value in (variables | own).items() if value != "initial"}
    prefix = next((found[1] for sheet in sheets for found in _VERSION_4.finditer(sheet.text) if found[1]), "")
    theme = Theme(4, step=variables.get("--spacing", ""), prefix=prefix and f"{prefix}:")
    for name, value in variables.items():
        if (namespace := _namespace(name)) and "--" not in (key := name[len(namespace) + 3 :]):
            entry = ThemeEntry(key, value, name in own, name, variables.get(f"{name}--line-height", ""))
            theme.scales.setdefault(namespace, []).append(entry)
    return theme


def _theme_variables(file: File) -> Iterator[tuple[str, str]]:
    for written in file.declarations:
        if len(written.within) == 1 and written.within[0].startswith("@theme"):
            yield written.name, " ".join(file.text[slice(*written.value)].split())


def _namespace(variable: str) -> str:
    return max((name for name in _NAMESPACES if variable.startswith(f"--{name}-")), key=len, default="")


def _version_3(project: Project, config: File) -> Theme:
    """Where the config cannot be run, the theme is empty, and classes are written with their values in brackets."""
    theme = Theme(3, config=config.path)
    if resolved := _resolve((project.root / config.path).absolute(), config.content):
        theme.prefix = resolved.prefix
        for name, scale in resolved.theme.items():
            usual = {entry.key: entry.value for entry in _flattened(resolved.default.get(name), "")}
            theme.scales[name] = [
                ThemeEntry(one.key, one.value, usual.get(one.key) != one.value, line_height=one.line_height)
                for one in _flattened(scale, "")
            ]
    return theme


@lru_cache(maxsize=8)
def _resolve(path: Path, content: bytes) -> ResolvedConfig | None:
    """A config is a program, so only Node can tell what it says. It is given none of the environment's secrets."""
    if not (node := shutil.which("node")):
        return None
    command = [node, str(Path(__file__).with_name("resolve_theme.cjs")), str(path)]
    env = with_marks({n: os.environ[n] for n in ("PATH", "SYSTEMROOT", "TEMP", "TMPDIR") if n in os.environ})
    try:
        run = subprocess.run(
            command, cwd=path.parent, env=env, stdin=subprocess.DEVNULL, capture_output=True, timeout=CONFIG_SECONDS
        )
        return msgspec.json.decode(run.stdout.strip().rpartition(b"\n")[2], type=ResolvedConfig)
    except (OSError, subprocess.TimeoutExpired, ValueError):
        return None


def _flattened(value: object, key: str) -> Iterator[ThemeEntry]:
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _flattened(inner, key if name == "DEFAULT" else f"{key}-{name}".removeprefix("-"))
    elif isinstance(value, list) and len(value) == 2 and re.match(r"[\d.]", str(value[0])):  # A size and its line.
        line = value[1].get("lineHeight", "") if isinstance(value[1], dict) else value[1]
        yield ThemeEntry(key, str(value[0]), line_height=str(line))
    elif isinstance(value, list):
        yield ThemeEntry(key, ", ".join(one for one in value if isinstance(one, str)))
    elif isinstance(value, str | int | float):
        yield ThemeEntry(key, str(value).replace("<alpha-value>", "1"))
