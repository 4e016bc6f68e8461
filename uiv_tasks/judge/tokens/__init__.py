"""Tokens name rows, join them and add minor ones. They never decide whether a page fails."""
