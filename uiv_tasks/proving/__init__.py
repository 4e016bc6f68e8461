"""Trying fixes in the open page, and keeping those that bring it nearer to the design.

`search` has the order of the work, and docs/proofs.md the method. Nothing here changes a file or a verdict.
"""
