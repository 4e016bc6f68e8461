"""Why the CSS fixer makes no edit."""


class Unfixable(Exception):
    """Its text is the reason that a person is given."""
