"""Pairing a component set's properties with a story's args."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from uiv_tasks.capture.stories import Arg, Scalar
from uiv_tasks.setup.storybook.addresses import refusal
from uiv_tasks.setup.storybook.words import AT_REST, STEPS, TRUTHS, pair_options, plain, stem

_TEXT_NAMES = ("label", "text", "children")


@dataclass(frozen=True)
class StorySetting:
    """What brings a story to one value of a property."""

    args: dict[str, Scalar] = field(default_factory=dict)
    step: str | None = None


Pairs = dict[str, StorySetting | str]
"""For each value of a property, its setting, or why it has none."""


def pair(properties: Mapping[str, list[str]], args: Sequence[Arg]) -> dict[str, Pairs]:
    """An arg serves one property: the one of its name, or else one whose values are its options."""
    chosen: dict[str, Arg] = {}
    for choose in (_by_name, _by_options):
        for name, values in properties.items():
            if name not in chosen and (arg := choose(name, values, _without(args, list(chosen.values())))):
                chosen[name] = arg
    free, pairs = _without(args, list(chosen.values())), {}
    for name, values in properties.items():
        flags = _flags(values, free)
        free = _without(free, list(flags.values()))
        pairs[name] = _pair_values(name, values, chosen.get(name), flags)
    return pairs


def pair_content(content: Mapping[str, str | bool], args: Sequence[Arg]) -> dict[str, StorySetting | str]:
    """Give the story the design's sample text and switches, where it has args of their names."""
    pairs: dict[str, StorySetting | str] = {}
    for name, value in content.items():
        fitting = [arg for arg in args if arg.is_boolean == isinstance(value, bool) and not arg.options]
        arg = _named(name, fitting)
        if not arg and isinstance(value, str) and plain(name) in _TEXT_NAMES:
            arg = next((arg for arg in fitting if arg.name in _TEXT_NAMES), None)
        pairs[name] = (refusal(arg, value) or StorySetting({arg.name: value})) if arg else "no arg has that name"
    return pairs


def _without(args: Sequence[Arg], taken: Sequence[Arg]) -> list[Arg]:
    return [arg for arg in args if arg not in taken]


def _named(name: str, args: Sequence[Arg]) -> Arg | None:
    for form in (plain, stem):
        if len(alike := [arg for arg in args if form(name) and form(arg.name) == form(name)]) == 1:
            return alike[0]
    return None


def _options(arg: Arg) -> Sequence[Scalar]:
    return arg.options or ((True, False) if arg.is_boolean else arg.words)


def _by_name(name: str, values: list[str], args: Sequence[Arg]) -> Arg | None:
    """The name alone is not enough: Figma's Type is Primary or Secondary, and a button's `type` is submit or reset."""
    return _named(name, [arg for arg in args if pair_options(values, _options(arg))])


def _by_options(_: str, values: list[str], args: Sequence[Arg]) -> Arg | None:
    telling = [value for value in values if plain(value) not in (*AT_REST, *TRUTHS)]
    counts = [len(pair_options(telling, arg.options)) for arg in args]
    best = max(counts, default=0)
    return args[counts.index(best)] if best > len(telling) / 2 and counts.count(best) == 1 else None


def _flags(values: list[str], args: Sequence[Arg]) -> dict[str, Arg]:
    """The values that are boolean args of their own, as State=Disabled is."""
    booleans = [arg for arg in args if arg.is_boolean]
    return {value: arg for value in values if (arg := _named(value, booleans))}


def _pair_values(name: str, values: list[str], arg: Arg | None, flags: dict[str, Arg]) -> Pairs:
    options = pair_options(values, _options(arg)) if arg else {}
    rest: dict[str, Scalar] = {flag.name: False for flag in flags.values() if not refusal(flag, False)}
    for value, option in options.items():
        if arg and plain(value) in AT_REST and not refusal(arg, option):
            rest[arg.name] = option
    pairs: Pairs = {}
    for value in values:
        if arg and value in options:
            pairs[value] = refusal(arg, options[value]) or StorySetting(rest | {arg.name: options[value]})
        elif value in flags:
            pairs[value] = refusal(flags[value], True) or StorySetting(rest | {flags[value].name: True})
        elif plain(value) in STEPS:
            pairs[value] = StorySetting(rest, STEPS[plain(value)])
        elif stem(name) in STEPS and plain(value) in TRUTHS:
            pairs[value] = StorySetting(rest, STEPS[stem(name)] if TRUTHS[plain(value)] else None)
        elif plain(value) in AT_REST or len(values) == 1 or (len(values) == 2 and flags and _is_kind(name)):
            pairs[value] = StorySetting(rest)
        else:
            pairs[value] = f"`{arg.name}` has no option like it" if arg else "no arg or step is like it"
    if not any(isinstance(setting, StorySetting) for setting in pairs.values()):
        # Otherwise one unknown property would cost every variant.
        pairs[values[0]] = StorySetting()
    return pairs


def _is_kind(name: str) -> bool:
    """Of two kinds, Secondary is `primary: false`. Of two states, Pressed is not `disabled: false`."""
    return plain(name) not in ("state", "states", "status", "interaction")
