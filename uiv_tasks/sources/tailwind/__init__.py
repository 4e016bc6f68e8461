"""Tailwind 3 and 4: the project's theme, what a class sets, and the class for a value."""
