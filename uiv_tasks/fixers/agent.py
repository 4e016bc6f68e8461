"""A coding agent, or any command, as the fixer."""

import shlex
import shutil
from collections.abc import Callable
from pathlib import Path

from uiv_tasks.fixers import changes, presets
from uiv_tasks.fixers.job import FixerResult, Job, Left
from uiv_tasks.fixers.prompt import prompt
from uiv_tasks.model.errors import Blocked
from uiv_tasks.recipe.schema import Command
from uiv_tasks.system.processes import Finished, run_process
from uiv_tasks.system.secrets import scrubber_for, without_secrets
from uiv_tasks.workspace.files import write_whole

LONGEST_ARGUMENT = 30_000
"""Bytes. Windows allows a command line 32,767 characters, and Linux an argument 131,072 bytes."""
LAST_OUTPUT = 400
IN_FIXER = "UIV_IN_FIXER"
"""Set for the command, so that `uiv baseline` can refuse it at once. The guard does not rely on this."""


def fix(fixer: str | Command, job: Job) -> FixerResult:
    command = fixer if isinstance(fixer, Command) else Command(command=presets.command_line(fixer, job.model))
    scrub = scrubber_for(job.item)
    text, prompt_file = prompt(job, scrub), job.log.with_name(f"{job.log.stem}-prompt.md").absolute()
    write_whole(prompt_file, text)
    arguments, standard_input = command.command, text
    if isinstance(fixer, str):
        arguments, standard_input = _with_prompt(arguments, text, prompt_file)
    before = changes.snapshot(job.root, job.item.recipe.sources)
    _run(arguments, standard_input, command, job, scrub)
    changed = changes.between(before, changes.snapshot(job.root, job.item.recipe.sources))
    left = [Left(row.id, f"{row.property}: it is not certain, and waits for a person to agree.") for row in job.held]
    return FixerResult(files=sorted(changed), diff=scrub(changes.unified_diff(changed)), left=left)


def _with_prompt(arguments: list[str], text: str, file: Path) -> tuple[list[str], str]:
    # Windows runs a .cmd file through its shell, which page text must not reach.
    through_shell = (shutil.which(arguments[0]) or "").lower().endswith((".cmd", ".bat"))
    if through_shell or len(text.encode(errors="replace")) > LONGEST_ARGUMENT or "\0" in text:
        inline = f"Read {file} and do what it says."
    else:
        inline = text
    filled = {presets.PROMPT: inline, presets.PROMPT_FILE: str(file)}
    return [filled.get(word, word) for word in arguments], "" if filled.keys() & arguments else text


def _run(arguments: list[str], text: str, command: Command, job: Job, scrub: Callable[[str], str]) -> None:
    name = scrub(job.item.redacted(arguments[0]))
    try:
        finished = run_process(arguments, job.root, {**without_secrets(job.env), IN_FIXER: "1"}, text, command.timeout)
    except (OSError, ValueError) as error:
        why = "was not found" if isinstance(error, FileNotFoundError) else f"could not be started: {error}"
        advice = "Install it and put it on PATH, or set `fixer` to another one."
        raise Blocked("fixer_missing", "fix", scrub(f"The fixer {name} {why}."), advice) from None
    log = f"$ {shlex.join(command.command)}\n{finished.stdout}{finished.stderr}\n[{finished.ending}]\n"
    write_whole(job.log, scrub(job.item.redacted(log)))
    if finished.code != 0:
        raise _failure(name, finished, job, scrub)


def _failure(name: str, finished: Finished, job: Job, scrub: Callable[[str], str]) -> Blocked:
    said = " ".join(scrub(job.item.redacted(finished.stderr.strip() or finished.stdout)).split())[-LAST_OUTPUT:]
    message = f"The fixer {name} {finished.ending}." + (f" Its last output: {said}" if said else "")
    advice = f"Read {job.item.shown(job.log)}, look over any edits that it left, and run again."
    if finished.code is None:
        return Blocked("fixer_timeout", "fix", message, f"{advice} A `command` fixer takes a longer `timeout`.")
    return Blocked("fixer_failed", "fix", message, advice)
