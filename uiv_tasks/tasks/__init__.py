"""uiv's doit tasks. A project's whole `dodo.py` is `from uiv_tasks.tasks import *`."""

import sys
from collections.abc import Iterator
from pathlib import Path

from doit.exceptions import InvalidDodoFile

from uiv_tasks.model.errors import UsageError
from uiv_tasks.tasks.graph import TaskDict, create_tasks
from uiv_tasks.tasks.implement_task import implement_task, words_for_others
from uiv_tasks.tasks.reporter import VerdictReporter
from uiv_tasks.tasks.request import Request

__all__ = ["DOIT_CONFIG", "task_uiv"]

DOIT_CONFIG = {
    "default_tasks": ["verify"],
    "continue": True,
    "verbosity": 2,
    "reporter": VerdictReporter,
    # The artifacts are the state. A database on disk would not survive a clone, or two runs at once.
    "backend": "sqlite3",
    "dep_file": ":memory:",
    "check_file_uptodate": "timestamp",
}


def task_uiv() -> Iterator[TaskDict]:
    try:
        yield from create_tasks(Path.cwd(), Request.from_command_line(words_for_others(sys.argv[1:])))
        yield implement_task(sys.argv[1:])
    except UsageError as error:
        raise InvalidDodoFile(str(error)) from error
