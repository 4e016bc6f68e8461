"""Writing style edits into source files, in the way that each file is written already."""
