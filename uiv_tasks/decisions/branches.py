"""Whether other git branches may be adding to the same file."""

import subprocess
from pathlib import Path

_USUAL_TRUNKS = ("main", "master")


def is_branched_off(path: Path) -> bool:
    """Return whether the default branch has this file too, while another is checked out. False without git."""
    remote = _git(path.parent, "symbolic-ref", "--short", "refs/remotes/origin/HEAD")
    trunks = (remote.removeprefix("origin/"),) if remote else _USUAL_TRUNKS
    if _git(path.parent, "symbolic-ref", "--short", "HEAD") in trunks:
        return False
    refs = (f"refs/{place}/{trunk}" for trunk in trunks for place in ("heads", "remotes/origin"))
    return any(_git(path.parent, "rev-parse", "--verify", f"{ref}:./{path.name}") for ref in refs)


def _git(folder: Path, *arguments: str) -> str:
    """Return what git prints, or nothing if it fails or is not installed."""
    try:
        done = subprocess.run(["git", *arguments], cwd=folder, capture_output=True, check=False)
    except OSError:
        return ""
    return "" if done.returncode else done.stdout.decode(errors="replace").strip()
