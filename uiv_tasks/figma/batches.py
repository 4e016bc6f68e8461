"""Asks Figma about many layers in few calls. A batch that is too much is halved, and a lone layer is asked smaller."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import NamedTuple
from urllib.parse import quote

from uiv_tasks.figma.kept import Kept, Key
from uiv_tasks.figma.refusals import TooMuch
from uiv_tasks.model.errors import Blocked

Ask = Callable[[list[str], float], Awaitable[Mapping[str, TooMuch]]]
"""Makes one call for these ids at this scale, and returns those that failed in a call which did not."""

_MOST_ID_CHARACTERS = 7000
"""Servers and proxies commonly refuse a URL of over 8 KB."""
_MOST_DOUBTFUL_FAILURES = 7
"""In a row: a batch, its halves and its quarters. After that Figma is more likely down than overloaded."""


class BatchTry(NamedTuple):
    """How a layer is to be asked for next."""

    half: str = ""
    """A digit for each time that its batch was halved. Layers with the same digits go together."""
    lowered: int = 0
    """How many of its scales have failed."""


class Batches:
    """The attempts are kept under `key`, so that a later run does not repeat a call that has failed."""

    def __init__(self, kept: Kept, key: Key, scales: Mapping[str, Sequence[float]]) -> None:
        """`scales` has each layer's id, with the scales to try in turn."""
        self._kept, self._key, self._scales = kept, ("attempts", *key), scales
        self._attempts = kept.get(self._key, dict[str, BatchTry]) or {}
        self._waiting = dict.fromkeys(scales)

    async def run(self, ask: Ask, give_up: Callable[[str, Blocked], None]) -> None:
        """Raises what stops all the layers that still wait, such as the rate limit."""
        doubtful = 0
        while self._waiting:
            batch = self._next_batch()
            try:
                failed = await ask(batch, self._scale(batch[0]))
            except TooMuch as refusal:
                failed = dict.fromkeys(batch, refusal)
            for node in self._after(batch, list(failed)):
                give_up(node, failed[node])
            last = failed.get(batch[0])
            doubtful = doubtful + 1 if last and last.doubtful and len(failed) == len(batch) else 0
            if last and doubtful == _MOST_DOUBTFUL_FAILURES and self._waiting:
                # Nothing shows that the scale was at fault.
                self._attempts |= {node: BatchTry(self._attempt(node).half) for node in self._waiting}
                self._save()
                message = f"{last.blocker.message} {doubtful} calls in a row have failed, so no more were spent."
                raise Blocked(last.blocker.type, last.blocker.step, message, "Run again later.")

    def _attempt(self, node: str) -> BatchTry:
        return self._attempts.get(node, BatchTry())

    def _scale(self, node: str) -> float:
        scales = self._scales[node]
        return scales[min(self._attempt(node).lowered, len(scales) - 1)]

    def _next_batch(self) -> list[str]:
        """The least halved go first, so that most layers are through before one of them uses up the limit."""
        first = min(self._waiting, key=lambda node: (self._attempt(node).lowered, len(self._attempt(node).half)))
        batch: list[str] = []
        length = 0
        for node in self._waiting:
            if (self._attempt(node), self._scale(node)) == (self._attempt(first), self._scale(first)):
                length += len(quote(f"{node},"))
                if batch and length > _MOST_ID_CHARACTERS:
                    break
                batch.append(node)
        return batch

    def _after(self, batch: list[str], failed: list[str]) -> list[str]:
        """Plan the next attempt of those that failed, and return those that have none left."""
        half, lowered = self._attempt(batch[0])
        retried: dict[str, BatchTry] = {}
        if len(batch) > 1:
            # Where only some have failed, leaving the others out has made the batch smaller already.
            first_part = len(failed) // 2 if len(failed) == len(batch) else len(failed)
            retried = {node: BatchTry(f"{half}{int(n >= first_part)}", lowered) for n, node in enumerate(failed)}
        elif failed and lowered + 1 < len(self._scales[failed[0]]):
            retried = {failed[0]: BatchTry(half, lowered + 1)}
        for node in set(batch) - retried.keys():
            del self._waiting[node]
            self._attempts.pop(node, None)
        self._attempts |= retried
        self._save()
        return [node for node in failed if node not in retried]

    def _save(self) -> None:
        if self._attempts:
            self._kept.put(self._key, self._attempts)
        else:
            self._kept.drop(self._key)
