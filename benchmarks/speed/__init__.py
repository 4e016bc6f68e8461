"""How fast uiv is, as ratios within one run."""
