"""Layout and dimensions. Start reading at `steps.check_layout`.

Every visible edge is measured from the one before it, so a shift is charged once, where it starts. The page's own
tree says which edge comes before which, and its styles say which property makes each gap.
"""
