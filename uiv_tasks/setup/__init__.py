"""The first five minutes: a check with no recipe, new recipes, their schema, and the doctor."""
