"""`uiv review`."""

from uiv_tasks.cli.running import task_command

review = task_command("review", "Judge the latest capture, with no browser.", "uiv review checkout", captures=False)
