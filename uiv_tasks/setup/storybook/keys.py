"""A component's variants as the keys of its recipe."""

from collections.abc import Mapping, Sequence
from pathlib import Path, PurePosixPath

from uiv_tasks.capture.stories import Story, StoryBox
from uiv_tasks.figma.linked_layers import LinkedLayers
from uiv_tasks.formats.design import Node
from uiv_tasks.recipe.schema import VARIANTS
from uiv_tasks.recipe.sources import pattern_fault
from uiv_tasks.setup.answers import Keys
from uiv_tasks.setup.storybook.addresses import story_url
from uiv_tasks.setup.storybook.components import link_text
from uiv_tasks.setup.storybook.variants import Variant

FIRST_ELEMENT = "#storybook-root > *"
_SAME_SIZE = 4
"""Pixels by which a box must fit the design better to be chosen over the first that is no wrapper."""
Size = tuple[float, float]


def first_of_each_story(variants: Mapping[str, Variant]) -> dict[str, Variant]:
    """A story's markup is looked at once, in this variant."""
    return {variant.story.id: variant for variant in reversed(list(variants.values()))}


def recipe_keys(
    base: str, variants: Mapping[str, Variant], boxes: Mapping[str, list[StoryBox]], layers: LinkedLayers, given: Keys
) -> Keys:
    """`boxes` are by address, and `given` has the user's own keys."""
    chosen = {
        story: choose_box(boxes.get(story_url(base, story, first.args), []), _size(layers.layer(first.link)))
        for story, first in first_of_each_story(variants).items()
    }
    each = {
        name: _keys(base, variant, chosen[variant.story.id], _size(layers.layer(variant.link)), given)
        for name, variant in variants.items()
    }
    first, *others = each.values()
    shared = {key: value for key, value in first.items() if all(other.get(key) == value for other in others)}
    if not others:
        return shared
    return shared | {
        VARIANTS: {name: {k: v for k, v in keys.items() if k not in shared} for name, keys in each.items()}
    }


def choose_box(boxes: Sequence[StoryBox], size: Size | None) -> StoryBox | None:
    """The first that is no mere wrapper, unless another has clearly more of the design's size."""
    usual = next((box for box in boxes if not box.is_wrapper), None)
    if not (usual and size):
        return usual

    def misfit(box: StoryBox) -> float:
        # One that grows with the viewport can be given any width.
        return abs(box.height - size[1]) + (abs(box.width - size[0]) if box.margin is None else 0)

    best = min(reversed(boxes), key=misfit)
    return best if misfit(best) <= _SAME_SIZE < misfit(usual) - misfit(best) else usual


def sources_of(stories: Sequence[Story], root: Path) -> list[str]:
    """The top folders that hold the stories, where Storybook runs from the project's root."""
    files = [PurePosixPath(story.file) for story in stories]
    inside = [file for file in files if len(file.parts) > 1 and not file.is_absolute() and ".." not in file.parts]
    folders = dict.fromkeys(file.parts[0] for file in inside if (root / file).is_file())
    patterns = [f"{folder}/**" for folder in (*folders, ".storybook") if folders and "$" not in folder]
    return [pattern for pattern in patterns if not pattern_fault(root, pattern)]


def _keys(base: str, variant: Variant, box: StoryBox | None, size: Size | None, given: Keys) -> Keys:
    selector = given.get("selector") or (box.selector if box else FIRST_ELEMENT)
    keys: Keys = {"url": story_url(base, variant.story.id, variant.args), "figma": link_text(variant.link)}
    keys |= {"selector": selector} | given
    if box and box.margin is not None and size and box.selector == selector:
        keys["viewport_width"] = round(size[0]) + box.margin
    targets = {"hover": selector, "focus": box.focus if box else selector}
    if variant.steps:
        keys["steps"] = [*given.get("steps", []), *({step: targets[step]} for step in variant.steps)]
    return keys


def _size(layer: Node | None) -> Size | None:
    box = layer.get("absoluteBoundingBox") if layer else None
    sides = [box.get(side) for side in ("width", "height")] if isinstance(box, dict) else []
    lengths = [side for side in sides if isinstance(side, int | float) and side >= 1]
    return (lengths[0], lengths[1]) if len(lengths) == len(("width", "height")) else None
