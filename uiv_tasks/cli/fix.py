"""`uiv fix`."""

from uiv_tasks.cli.running import task_command

fix = task_command("fix", "Verify and fix, until the page passes or needs you.", "uiv fix checkout")
