"""A project whose runs have a temporary folder of their own, and whose processes bear a mark that the test gives."""

import os
import sys
import tempfile
import textwrap
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from tests.implement.site import Site, wait_for
from uiv_tasks.system.marks import run_name

MARK = "KILL_TEST_MARK"
LOOSENS = 'open("recipes/home.yml", "a").write("tolerances: {color: 255}\\n")\n'
"""An agent's edit with which the wrong page would pass."""
HANGS = 'Path("../hanging").touch(); time.sleep(300)\n'


def agent(body: str) -> dict:
    prelude = "import os, shutil, subprocess, sys, time\nfrom pathlib import Path\n"
    return {"command": [sys.executable, "-S", "-c", prelude + textwrap.dedent(body)]}


@dataclass
class KillScene(Site):
    """Its page is one colour away from the design."""

    def __post_init__(self):
        super().__post_init__()
        self.temp, self.home = self.root.parent / "t", self.root.parent / "state"
        self.temp.mkdir()
        self.env |= {MARK: os.urandom(8).hex(), "TMPDIR": str(self.temp), "XDG_STATE_HOME": str(self.home)}

    def share_folders(self, patch) -> None:
        """Have calls in the test's own process look where the project's commands do."""
        patch.setattr(tempfile, "tempdir", str(self.temp))
        patch.setenv("XDG_STATE_HOME", str(self.home))

    def processes(self) -> list[psutil.Process]:
        """Those that the project's commands started. Chromium's helpers overwrite their environment, but stay here."""
        found = []
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                ours = process.environ().get(MARK) == self.env[MARK] or Path(process.cwd()) == self.root
                found += [process] if ours and process.status() != psutil.STATUS_ZOMBIE else []
        return [process for process in found if process.pid != os.getpid()]

    def kill(self, run, *, watchers_too: bool = False) -> None:
        """With `watchers_too` it is as in a power cut, except that the children live on."""
        for process in self.processes() if watchers_too else ():
            with suppress(psutil.Error):
                if process.cmdline()[-1].endswith("watcher.py"):
                    process.kill()
        run.kill()
        run.wait()
        run.stdout.close()
        run.stderr.close()

    def hanging(self, *words: str):
        run = self.start(*words)
        wait_for(lambda: (self.root.parent / "hanging").exists() or run.poll() is not None)
        assert run.poll() is None, run.communicate()
        return run

    def await_no_process(self) -> None:
        wait_for(lambda: not self.processes(), 60)

    def leftovers(self) -> list[str]:
        """All that a killed run could leave, but for what the test's own process has."""
        temporary = [p for p in (*self.temp.glob("*"), *self.temp.glob("uiv-runs-*/*")) if run_name() not in p.name]
        found = [path for path in temporary if not path.name.startswith("uiv-runs-")]
        found += [*self.home.glob("uiv/pending/*"), *self.root.rglob("*.tmp"), *self.root.glob(".git/worktrees")]
        found += [*self.root.glob(".uiv/fixer-at-work"), *self.root.glob(".git/**/*.lock")]
        made = (*self.folder().glob("iteration-*"), *self.folder().glob("decisions.d/*"))
        return [str(path) for path in (*found, *(folder for folder in made if not any(folder.iterdir())))]

    def kept(self, name: str) -> list[str]:
        """The undone versions of a file."""
        return [path.read_text() for path in self.home.glob(f"uiv/uiv-undone-*/{name}")]
