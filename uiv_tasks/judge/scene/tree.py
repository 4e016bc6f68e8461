"""Ancestry in a tree that is stored in document order, as layers and elements both are."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator


class Tree:
    def __init__(self, parents: list[int]) -> None:
        self.parents = parents
        self.children: list[list[int]] = [[] for _ in parents]
        self.last = list(range(len(parents)))
        for node, parent in enumerate(parents):
            if parent >= 0:
                self.children[parent].append(node)
        for node in reversed(range(len(parents))):
            if self.children[node]:
                self.last[node] = self.last[self.children[node][-1]]

    def holds(self, outer: int, inner: int) -> bool:
        """Whether `inner` is `outer` or lies within it."""
        return outer <= inner <= self.last[outer]

    def within(self, node: int) -> range:
        return range(node, self.last[node] + 1)

    def upward(self, node: int) -> Iterator[int]:
        """The node, then its ancestors."""
        while node >= 0:
            yield node
            node = self.parents[node]

    def neighbours(self, node: int) -> list[int]:
        """The siblings right before and after it."""
        siblings = self.children[self.parents[node]]
        place = bisect_left(siblings, node)
        return [*siblings[max(0, place - 1) : place], *siblings[place + 1 : place + 2]]

    def common(self, nodes: Iterable[int]) -> int:
        """The innermost node that holds them all."""
        ordered = sorted(nodes)
        return next(node for node in self.upward(ordered[0]) if self.holds(node, ordered[-1]))
