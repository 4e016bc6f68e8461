"""What was asked for."""

from collections.abc import Sequence
from dataclasses import dataclass

from uiv_tasks.model.errors import UsageError
from uiv_tasks.recipe.shard import Shard
from uiv_tasks.recipe.yaml_typed import SWITCHES, nearest

TASKS = {
    "figma": "Export the design. item=NAME[,NAME|GLOB]; refresh=1 asks Figma whether it changed.",
    "capture": "Screenshot and measure the page into a new iteration. fresh=1 never reuses one.",
    "review": "Judge the latest iteration and write its report, with no browser.",
    "verify": "One pass: figma, capture, review, then the verdict. shard=2/4 takes one machine's share.",
    "fix": "Verify, hand the report to the fixer, and repeat until it passes or needs a person.",
    "gate": "A pass for every item, then the summary. Fails unless every item is closed.",
}
SUMMARY = "summary"
VARIABLES = ("item", "fresh", "refresh", "shard")


@dataclass(frozen=True)
class Request:
    tasks: frozenset[str]
    """Those of uiv's tasks that were named."""
    items: tuple[str, ...] = ()
    """Names, comma lists and globs; none stands for every item."""
    fresh: bool = False
    refresh: bool = False
    as_json: bool = False
    shard: Shard | None = None

    @property
    def gated(self) -> bool:
        """Whether an accepted item counts as a success."""
        return "gate" in self.tasks and not self.tasks & {"verify", "fix"}

    @property
    def review_alone(self) -> bool:
        return self.tasks - {"figma"} == {"review"}

    @property
    def capture_alone(self) -> bool:
        return self.tasks - {"figma"} == {"capture"}

    @property
    def captures(self) -> bool:
        return not self.review_alone and self.tasks != {"figma"}

    @classmethod
    def from_command_line(cls, words: Sequence[str]) -> "Request":
        """Read doit's own arguments: it tells a task creator neither which tasks nor which variables were given."""
        plain = [word for word in words if not word.startswith("-")]
        variables = _variables([word for word in plain if "=" in word])
        named = [word.partition(":") for word in plain if word.partition(":")[0] in TASKS]
        subtasks = [item for _, _, item in named]
        return cls(
            tasks=frozenset(task for task, _, _ in named),
            items=tuple(variables.get("item") or (subtasks if all(subtasks) else ())),
            fresh=_switch("fresh", variables),
            refresh=_switch("refresh", variables),
            shard=Shard.parse(variables["shard"][-1]) if "shard" in variables else None,
        )


def _variables(words: list[str]) -> dict[str, list[str]]:
    variables: dict[str, list[str]] = {}
    for name, _, value in (word.partition("=") for word in words):
        if name not in VARIABLES:
            raise UsageError(f"Unknown variable {name!r}. The nearest is `{nearest(name, VARIABLES)}=`.")
        if not value.strip():
            raise UsageError(f"`{name}=` is empty. Give it a value, or leave it out.")
        variables.setdefault(name, []).append(value)
    return variables


def _switch(name: str, variables: dict[str, list[str]]) -> bool:
    value = variables.get(name, ["0"])[-1]
    if value.lower() not in SWITCHES:
        raise UsageError(f"`{name}=` takes 1 or 0, not {value!r}.")
    return SWITCHES[value.lower()]
