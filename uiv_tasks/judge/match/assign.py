"""Choosing the cheapest one-to-one pairing."""

import numpy as np

from uiv_tasks.judge.measure.pixels import Array


def assign(costs: Array, limit: float = np.inf) -> list[tuple[int, int]]:
    """Pairs of row and column with the least total cost, where leaving a row and a column alone costs `limit`."""
    if not costs.size:
        return []
    if costs.shape[0] > costs.shape[1]:
        return sorted((row, column) for column, row in assign(costs.T, limit))
    best = costs.argmin(axis=1)
    pairs = [(row, int(column)) for row, column in enumerate(best) if costs[row, column] < limit]
    # When no two rows want one column, that is the optimum, and a faithful page never pays for loading scipy.
    if len({column for _, column in pairs}) < len(pairs):
        from scipy.optimize import linear_sum_assignment

        rows, columns = linear_sum_assignment(np.minimum(costs, limit))
        pairs = [
            (int(row), int(column)) for row, column in zip(rows, columns, strict=True) if costs[row, column] < limit
        ]
    return pairs
