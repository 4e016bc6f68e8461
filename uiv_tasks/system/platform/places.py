"""Where each system keeps temporary files, state and browsers."""

import os
import tempfile
from pathlib import Path

from uiv_tasks.system.platform import host

TEMP_VARIABLES = ("TMPDIR", "TEMP", "TMP")
"""Where programs look for the temporary folder."""
_STATE = {"win32": "~/AppData/Local", "darwin": "~/Library/Application Support"}


def temp_folder() -> Path:
    """As `tempfile` would choose it, but without the trial file that it writes there, which a kill could leave."""
    usual = [] if host.is_windows() else ["/tmp"]
    names = filter(None, [tempfile.tempdir, *map(os.environ.get, TEMP_VARIABLES), *usual])
    found = next((name for name in names if os.access(name, os.W_OK | os.X_OK)), None)
    return Path(found or tempfile.gettempdir()).absolute()


def state_folder() -> Path:
    """Where uiv keeps what must outlast a restart and must not lie in a project. It may not exist."""
    if (chosen := Path(os.environ.get("XDG_STATE_HOME", ""))).is_absolute():
        return chosen / "uiv"
    return _expanded(_STATE.get(host.NAME, "~/.local/state")) / "uiv"


def installed_browsers() -> list[str]:
    """Where installers put a Chromium without adding it to PATH. Edge is last: every Windows has it."""
    if host.is_windows():
        tops = [*filter(None, map(os.environ.get, ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")))]
        programs = {"Google/Chrome": "chrome.exe", "Chromium": "chrome.exe", "Microsoft/Edge": "msedge.exe"}
        return [str(Path(top, maker, "Application", name)) for maker, name in programs.items() for top in tops]
    names = ("Google Chrome", "Chromium", "Microsoft Edge") if host.is_macos() else ()
    tops = ["/Applications", "~/Applications"]
    return [str(_expanded(top) / f"{name}.app/Contents/MacOS/{name}") for name in names for top in tops]


def has_display() -> bool:
    return host.is_windows() or host.is_macos() or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))


def _expanded(path: str) -> Path:
    return Path(os.path.expanduser(path))  # noqa: PTH111 - a container's user may have no home.
