"""A UI change made in a git worktree, gated by the scope file and measured by the judge. See `run.implement`."""
