"""A Storybook's stories by component, each with the Figma frames that it links to."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from urllib.parse import quote

from msgspec import structs

from uiv_tasks.capture.stories import Arg, LinkedDesign, Story
from uiv_tasks.figma.links import Link, parse_link
from uiv_tasks.model.errors import Blocked
from uiv_tasks.setup.storybook.words import plain

_FIGMA_TYPES = ("figma", "figspec", "experimental-figspec")
_PLAIN_STORIES = ("default", "playground", "basic", "primary")
_MOST_NAMED = 5


@dataclass(frozen=True)
class StoryComponent:
    """A design, and the story that shows it."""

    link: Link
    story: Story
    name: str
    others: list[Story]
    """Further stories with the same link, as all have where the component gives it."""


@dataclass
class Component:
    title: str
    stories: list[Story]
    subjects: list[StoryComponent] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.title.rpartition("/")[2]

    def args_of(self, story: Story) -> list[Arg]:
        """Each with the words that any of the stories gives it."""
        words: dict[str, dict[str, None]] = defaultdict(dict)
        for arg in (arg for one in self.stories for arg in one.args):
            words[arg.name] |= dict.fromkeys(arg.words)
        return [structs.replace(arg, words=tuple(words[arg.name])) for arg in story.args]


def components_of(stories: Sequence[Story]) -> Iterator[Component]:
    titled: dict[str, list[Story]] = defaultdict(list)
    for story in stories:
        titled[story.title].append(story)
    return (_component(title, own) for title, own in titled.items())


def link_text(link: Link) -> str:
    """Written anew, so that nothing else of a story's link is stored."""
    version = f"&version-id={quote(link.version, safe='')}" if link.version else ""
    return f"https://www.figma.com/design/{link.file_key}/?node-id={quote(str(link.node).replace(':', '-'))}{version}"


def listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    return ", ".join(names[:_MOST_NAMED]) + more


def _component(title: str, stories: list[Story]) -> Component:
    linking: dict[Link, dict[str, tuple[Story, str]]] = defaultdict(dict)
    faults: dict[str, list[str]] = defaultdict(list)
    for story in stories:
        if story.error:
            faults[f"its file does not load: {story.error[:200].rstrip('.')}"].append(story.name)
        links = [(design, _link(design)) for design in story.designs]
        several = sum(isinstance(link, Link) for _, link in links) > 1
        for design, link in links:
            if isinstance(link, Link):
                linking[link].setdefault(story.id, (story, f"{story.name} {design.name}" if several else story.name))
            else:
                faults[link].append(story.name)
    component = Component(title, stories)
    component.passed_over = [f"{listed(list(dict.fromkeys(names)))}: {fault}" for fault, names in faults.items()]
    for link, named in linking.items():
        (story, name), *others = sorted(named.values(), key=lambda one: _oddness(one[0]))
        component.subjects.append(StoryComponent(link, story, name, [other for other, _ in others]))
    return component


def _link(design: LinkedDesign) -> Link | str:
    """The frame, or why there is none."""
    if design.type not in _FIGMA_TYPES:
        return f"a design of type {design.type[:40] or 'unknown'} is not a Figma link"
    try:
        link = parse_link(design.url)
    except Blocked:
        return "its link is not to a Figma design file"
    return link if link.node else "its link names no frame. In Figma, choose Copy link to selection"


def _oddness(story: Story) -> tuple[bool, bool, int]:
    """The story that stands for a design takes args, is left as it was rendered, and has the plainest name."""
    name = plain(story.name)
    return not story.args, story.plays, _PLAIN_STORIES.index(name) if name in _PLAIN_STORIES else len(_PLAIN_STORIES)
