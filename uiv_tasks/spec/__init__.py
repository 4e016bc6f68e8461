"""What to build, and the files to build it with. Both are read from the judge's own view of the design."""
