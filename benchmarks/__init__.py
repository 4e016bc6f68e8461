"""Measurements of uiv itself. They are not part of the package."""
