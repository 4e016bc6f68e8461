"""Choosing the cheapest one-to-one pairing."""

import numpy as np

from uiv_tasks.formats.explanation import Ranking
from uiv_tasks.judge import trace
from uiv_tasks.judge.measure.pixels import Array
from uiv_tasks.judge.scene.pair import Pair


class Costs:
    """What pairing each design thing (row) with each page thing (column) costs, as a sum of named terms."""

    def __init__(self, name: str, term: Array) -> None:
        self.total, self._terms = term.copy(), {name: term} if trace.is_on() else {}

    def add(self, name: str, term: Array) -> None:
        self.total += term
        if self._terms:
            self._terms[name] = term

    def traced(self, pair: Pair, row: int, column: int) -> Pair:
        if self._terms:
            terms = {name: float(term[row, column]) for name, term in self._terms.items()}
            trace.record(pair, Ranking("the cost of this pair", terms))
        return pair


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
