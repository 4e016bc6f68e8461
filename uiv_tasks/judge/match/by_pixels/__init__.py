"""Judging against a design that is only a picture, or whose layers are partly known.

The page is fully known, so each thing on it is looked for in the design's picture. What is found is measured; what is
not found is extra; and what the design paints besides is missing.
"""
