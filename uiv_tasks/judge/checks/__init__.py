"""Pure checks, one module for each kind of difference. Layout and dimensions are in `judge.layout`."""
