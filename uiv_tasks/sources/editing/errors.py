"""Why an edit cannot be made."""


class Unfixable(Exception):
    """Its text is the reason that a person is given."""
