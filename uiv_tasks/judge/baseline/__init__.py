"""Telling a regression from a difference that was already there. Start reading at `regressions.py`."""
