"""Running git, and finding a project's repository."""

import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

from uiv_tasks.model.errors import Blocked, UsageError
from uiv_tasks.system.marks import with_marks
from uiv_tasks.system.platform.programs import apart
from uiv_tasks.system.tuning import untuned

_REDIRECTS = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY", "GIT_PREFIX")
"""Set when uiv runs inside a git hook. They would turn any git command in the worktree on the user's repository."""
_SETTINGS = (
    f"core.hooksPath={os.devnull}",
    "core.fsmonitor=false",
    "core.quotePath=false",
    "core.safecrlf=false",
    "core.longpaths=true",
)


def undirected_env() -> dict[str, str]:
    return {name: value for name, value in untuned(os.environ).items() if name not in _REDIRECTS}


def git(folder: Path, *arguments: str, given: bytes = b"") -> bytes:
    """Its standard output. Raises `Blocked` where it fails."""
    done = _run(folder, *arguments, given=given)
    if done.returncode:
        message = f"git {arguments[0]} failed: {done.stderr.decode(errors='replace').strip()}"
        raise Blocked("git_failed", "implement", message, "Mend what git reports, and run again.")
    return done.stdout


def git_line(folder: Path, *arguments: str, given: bytes = b"") -> str:
    return os.fsdecode(git(folder, *arguments, given=given)).removesuffix("\n")


def git_fields(folder: Path, *arguments: str) -> list[str]:
    """The output of a command that was given `-z`."""
    return os.fsdecode(git(folder, *arguments)).split("\0")[:-1]


def _run(folder: Path, *arguments: str, given: bytes = b"") -> "subprocess.CompletedProcess[bytes]":
    command = ["git", "-C", str(folder), *(word for setting in _SETTINGS for word in ("-c", setting)), *arguments]
    # Without optional locks, no command refreshes the user's index.
    own = with_marks(undirected_env()) | {"GIT_OPTIONAL_LOCKS": "0", "LC_ALL": "C"}
    try:
        # Apart, so that Ctrl-C reaches uiv alone and cannot cut the clean-up short.
        return subprocess.run(command, input=given, capture_output=True, env=own, check=False, **apart())
    except FileNotFoundError as error:
        raise Blocked("git_missing", "implement", "git is not on PATH.", "Install git, and run again.") from error


@dataclass(frozen=True)
class Repository:
    top: Path
    prefix: str
    """The project's folder from `top`, with a slash at its end; empty where they are the same."""
    store: Path
    """The `.git` folder that all its worktrees share."""
    head: str

    @property
    def project(self) -> Path:
        return self.top / self.prefix

    def init_borrower(self, folder: Path) -> None:
        """Make a bare repository that can read this one's objects, and writes only its own."""
        hashing = git_line(self.top, "rev-parse", "--show-object-format")
        git(folder.parent, "init", "--quiet", "--bare", "--template=", f"--object-format={hashing}", folder.name)
        (folder / "objects/info/alternates").write_bytes(os.fsencode(self.store / "objects") + b"\n")
        if (self.store / "shallow").exists():
            (folder / "shallow").write_bytes((self.store / "shallow").read_bytes())


def find_repository(project: Path) -> Repository:
    """Raises `UsageError` outside a repository, or in one with no commit."""
    first_commit = '`git add -A` and `git commit -m "First commit"`'
    if b"not a git repository" in _run(project, "rev-parse", "--git-dir").stderr:
        raise UsageError(
            f"{project} is not in a git repository, and implement works in a git worktree. "
            f"Make one with `git init`, {first_commit}."
        )
    top = Path(git_line(project, "rev-parse", "--show-toplevel")).resolve()
    head = _run(project, "rev-parse", "--verify", "--quiet", "HEAD^{commit}")
    if head.returncode:
        raise UsageError(
            f"The git repository {top} has no commits, and a worktree starts from one. Run {first_commit}."
        )
    store = (project / git_line(project, "rev-parse", "--git-common-dir")).resolve()
    return Repository(top, git_line(project, "rev-parse", "--show-prefix"), store, head.stdout.decode().strip())
