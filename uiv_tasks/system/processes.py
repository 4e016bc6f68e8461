"""Running a user's command, with no shell, so that nothing of it outlives the call."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from types import FrameType
from typing import IO

import psutil

MOST_OUTPUT = 10_000_000
"""Bytes of each stream that are kept, from its end."""
GRACE_SECONDS = 2
STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


@dataclass(frozen=True)
class Finished:
    code: int | None
    """None where it ran out of time."""
    stdout: str
    stderr: str
    timeout: float

    @property
    def ending(self) -> str:
        """To follow the command's name in a sentence."""
        if self.code is None:
            return f"did not finish in {self.timeout:g} s, and was stopped"
        return f"was ended by signal {-self.code}" if self.code < 0 else f"exited with code {self.code}"


def run_process(command: Sequence[str], cwd: Path, env: Mapping[str, str], stdin: str, timeout: float) -> Finished:
    """Raises `OSError` where it cannot be started."""
    # A path counts from `cwd`. A bare name is looked up here, as Windows would not find a .cmd file by itself.
    bare = Path(command[0]).name == command[0]
    program = shutil.which(command[0], path=env.get("PATH")) or command[0] if bare else str(cwd.absolute() / command[0])
    # Files, not pipes: a child that reads nothing or keeps a stream open cannot hold us up.
    with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        given.write(stdin.encode(errors="replace"))
        given.seek(0)
        process = subprocess.Popen(
            [program, *command[1:]], cwd=cwd, env=env, stdin=given, stdout=out, stderr=err, start_new_session=True
        )
        # The child has a session of its own, so a signal that ends us at once would leave it running.
        fatal = [number for number in STOP_SIGNALS if signal.getsignal(number) == signal.SIG_DFL]
        try:
            with handling(fatal, lambda received, _: sys.exit(128 + received)):
                code: int | None = process.wait(timeout)
        except subprocess.TimeoutExpired:
            code = None
        finally:
            end_group(process)
        return Finished(code, _last_of(out), _last_of(err), timeout)


@contextmanager
def handling(signals: Sequence[int], handler: Callable[[int, FrameType | None], object]) -> Iterator[None]:
    """Give `signals` to `handler` for a while. Python allows that only on the main thread, so others do nothing."""
    on_main = threading.current_thread() is threading.main_thread()
    earlier = {number: signal.signal(number, handler) for number in signals if on_main}
    try:
        yield
    finally:
        for number, before in earlier.items():
            signal.signal(number, before)


def end_group(process: "subprocess.Popen[bytes]") -> None:
    """End a process that was started with `start_new_session`, its group, and its children in other groups."""
    children = []
    if process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            children = psutil.Process(process.pid).children(recursive=True)
    try:
        _signal_group(process, signal.SIGTERM)
        with suppress(subprocess.TimeoutExpired):
            process.wait(GRACE_SECONDS)
    finally:
        _signal_group(process, getattr(signal, "SIGKILL", signal.SIGTERM))
        for child in children:
            with suppress(psutil.Error):
                child.kill()
        process.wait()


def _signal_group(process: "subprocess.Popen[bytes]", number: int) -> None:
    if sys.platform == "win32":
        process.kill()
    else:
        with suppress(ProcessLookupError, PermissionError):  # macOS refuses a group that holds only zombies.
            os.killpg(process.pid, number)


def _last_of(stream: IO[bytes]) -> str:
    skipped = stream.seek(max(0, stream.seek(0, os.SEEK_END) - MOST_OUTPUT))
    if skipped:
        stream.readline(MOST_OUTPUT // 2)  # No cut may leave half a secret.
    return stream.read(MOST_OUTPUT).decode(errors="replace")
