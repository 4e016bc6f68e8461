"""Slots: the places in components where styles are written, such as a class list or an `sx` object.

No served rule leads back to them, so they are found from the tag that rendered the element. Each kind has one editor.
"""
