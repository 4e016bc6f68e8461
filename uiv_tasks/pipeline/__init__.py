"""The stages of a pass, joined through files. `passes.STAGES` gives their order."""
