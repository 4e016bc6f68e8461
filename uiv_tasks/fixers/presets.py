"""How each coding agent is run without a person at the terminal, after its own documentation."""

import shutil
from collections.abc import Mapping

PROMPT, PROMPT_FILE = "{prompt}", "{prompt_file}"
PRESETS = {
    "claude": ["-p", "--permission-mode", "acceptEdits"],
    "codex": ["exec", "--sandbox", "workspace-write", "-"],
    "gemini": ["--approval-mode", "auto_edit", "--skip-trust", "-p", PROMPT],
    "agy": ["--dangerously-skip-permissions", "-p", PROMPT],
    "aider": [
        *("--message-file", PROMPT_FILE),
        *("--yes-always", "--no-auto-commits", "--no-dirty-commits", "--no-gitignore"),
    ],
}


def preset_on_path(env: Mapping[str, str]) -> str | None:
    """The first preset whose program is on the `PATH` of `env`."""
    return next((name for name in PRESETS if shutil.which(name, path=env.get("PATH"))), None)


def command_line(preset: str, model: str | None) -> list[str]:
    arguments = PRESETS[preset]
    # An option belongs after the subcommand, and before the prompt.
    at = 0 if arguments[0].startswith("-") else 1
    return [preset, *arguments[:at], *(["--model", model] if model else []), *arguments[at:]]
