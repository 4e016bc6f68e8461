"""The variants of one component's recipe: what each shows, and how its story gets there."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from uiv_tasks.capture.stories import Scalar, Story
from uiv_tasks.figma.linked_layers import LinkedLayers
from uiv_tasks.figma.links import Link
from uiv_tasks.model.limits import MAX_VARIANTS
from uiv_tasks.setup.answers import numbered, slug
from uiv_tasks.setup.storybook.component_sets import ComponentSet, find_set
from uiv_tasks.setup.storybook.components import Component, StoryComponent, listed
from uiv_tasks.setup.storybook.pairing import Pairs, StorySetting, pair, pair_content
from uiv_tasks.setup.storybook.words import TRUTHS, plain

_LONGEST_NAME = 70


@dataclass(frozen=True)
class Variant:
    link: Link
    story: Story
    args: dict[str, Scalar] = field(default_factory=dict)
    steps: tuple[str, ...] = ()


@dataclass
class Variants:
    by_name: dict[str, Variant] = field(default_factory=dict)
    paired: list[str] = field(default_factory=list)
    unpaired: list[str] = field(default_factory=list)

    def add(self, name: str, variant: Variant) -> None:
        wanted = name[:_LONGEST_NAME].strip("-") or "default"
        if len(self.by_name) < MAX_VARIANTS:
            self.by_name[next(name for name in numbered(wanted) if name not in self.by_name)] = variant
        elif (limit := f"Variants past the limit of {MAX_VARIANTS:,} are left out") not in self.unpaired:
            self.unpaired.append(limit)


def variants_of(component: Component, layers: LinkedLayers) -> Variants:
    found = {subject.link: layers.layer(subject.link) for subject in component.subjects}
    sets = {link: one for link, layer in found.items() if layer and (one := find_set(layer, component.name))}
    variants = Variants()
    for subject in component.subjects:
        if subject.link in sets:
            prefix = f"{slug(subject.name)}-" if len(sets) > 1 else ""
            _add_set(variants, component, subject, sets[subject.link], prefix)
            continue
        variants.add(slug(subject.name), Variant(subject.link, subject.story))
        if subject.others and found[subject.link]:
            others = listed([story.name for story in subject.others])
            variants.unpaired.append(f"{others}: the link is to one frame, which is compared with {subject.story.name}")
    return variants


def _add_set(
    variants: Variants, component: Component, subject: StoryComponent, figma: ComponentSet, prefix: str
) -> None:
    args = component.args_of(subject.story)
    pairs = pair(figma.properties, args)
    used = {name for one in pairs.values() for s in one.values() if isinstance(s, StorySetting) for name in s.args}
    content = pair_content(figma.content, [arg for arg in args if arg.name not in used])
    own_links = {other.link for other in component.subjects}
    left_out: Counter[tuple[str, str]] = Counter()
    for layer, values in figma.variants:
        link = subject.link._replace(node=str(layer.get("id")))
        if link in own_links:
            continue  # A story links to this very variant, and knows better how to show it.
        unpaired = [(name, value) for name, value in values.items() if isinstance(pairs[name][value], str)]
        left_out.update(unpaired)
        if not unpaired:
            chosen = [*(pairs[name][value] for name, value in values.items()), *content.values()]
            settings = [setting for setting in chosen if isinstance(setting, StorySetting)]
            given = {name: value for setting in settings for name, value in setting.args.items()}
            steps = tuple(sorted({setting.step for setting in settings if setting.step}))
            variants.add(prefix + _name(values, figma), Variant(link, subject.story, given, steps))
    variants.paired += _paired(pairs | {name: {"": setting} for name, setting in content.items()})
    variants.unpaired += _unpaired(pairs, left_out)
    variants.unpaired += [f"{name}: {reason}" for name, reason in content.items() if isinstance(reason, str)]


def _name(values: Mapping[str, str], figma: ComponentSet) -> str:
    """`primary-small-hover`. A switch gives its name where it is on. A property that never varies gives none."""
    varying = {name: value for name, value in values.items() if len(figma.properties[name]) > 1}
    words = [(name if TRUTHS[plain(v)] else "") if plain(v) in TRUTHS else v for name, v in varying.items()]
    return "-".join(filter(None, map(slug, words)))


def _paired(pairs: Mapping[str, Pairs]) -> Iterator[str]:
    for name, values in pairs.items():
        settings = [setting for setting in values.values() if isinstance(setting, StorySetting)]
        means = [f"`{arg}`" for setting in settings for arg in setting.args]
        means += [f"a {setting.step} step" for setting in settings if setting.step]
        if means:
            yield f"{name} with {' and '.join(dict.fromkeys(means))}"


def _unpaired(pairs: Mapping[str, Pairs], left_out: Counter[tuple[str, str]]) -> Iterator[str]:
    for name, values in pairs.items():
        lost = {value: reason for value, reason in values.items() if left_out[name, value]}
        for reason in dict.fromkeys(lost.values()):
            alike = [value for value in lost if lost[value] == reason]
            count = sum(left_out[name, value] for value in alike)
            yield f"{name}={listed(alike)} ({count} variant{'s' * (count > 1)} left out): {reason}"
        assumed = [value for value, setting in values.items() if setting == StorySetting()]
        if lost and assumed and len(assumed) + len(lost) == len(values):
            yield f"{name}={listed(assumed)} is taken to be what the story shows"
