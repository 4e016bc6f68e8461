"""`uiv init --storybook`: a recipe for each component whose stories link to Figma. `draft.py` has the order."""
