"""Where the artifacts live."""
