"""Which custom properties a token's code syntax or name stands for."""

import re
from collections import defaultdict
from collections.abc import Iterable

Words = tuple[str, ...]
_WORD = re.compile(r"\d+|[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+")


def words(name: str) -> Words:
    """Return the same for `Font Size/XL`, `fontSize.xl` and `--font-size-xl`."""
    return tuple(word.lower() for word in _WORD.findall(name))


class VariableNames:
    def __init__(self, variables: Iterable[str], tokens: Iterable[str]) -> None:
        self._variables, self._taken = dict.fromkeys(variables), set(map(words, tokens))
        self._by_ending: dict[Words, list[tuple[Words, str]]] = defaultdict(list)
        for variable in self._variables:
            whole = words(variable)
            for start in range(len(whole)):
                self._by_ending[whole[start:]].append((whole, variable))

    def ranked(self, name: str, code_syntax: str) -> list[list[str]]:
        """Return the variables that fit, in groups of equally good ones, the best first."""
        stated, whole = re.search(r"--[^\s,)]+", code_syntax), words(name)
        shortened = words(name.partition("/")[2])
        groups = [
            [stated[0]] if stated and stated[0] in self._variables else self._named(words(code_syntax)),
            self._named(whole),
            # A variable that has another token's very name is that token's.
            [variable for own, variable in self._by_ending.get(whole, ()) if own != whole and own not in self._taken],
            self._named(shortened) if shortened not in self._taken and not "".join(shortened).isdigit() else [],
        ]
        return [sorted(group, key=len) for group in groups if group]

    def _named(self, whole: Words) -> list[str]:
        return [variable for own, variable in self._by_ending.get(whole, ()) if own == whole]
