"""The steps of a pass, joined through files. `passes` runs them without doit; `tasks` lets doit order them."""
