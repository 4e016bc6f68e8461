"""Compares a capture with its design. Everything here is a pure function of the evidence."""

from uiv_tasks.judge.pipeline import judge

__all__ = ["judge"]
