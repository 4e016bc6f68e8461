"""What a recipe must hold beyond the types of its keys."""

import re
from urllib.parse import urlsplit

from uiv_tasks.formats.rules import Tolerances
from uiv_tasks.recipe.schema import Command, Recipe, Route, SavedDesign, Step
from uiv_tasks.recipe.shorthand import MOST_SCROLL, SCROLL_FORMS
from uiv_tasks.recipe.tidy import SCHEME
from uiv_tasks.recipe.yaml_tree import Value
from uiv_tasks.system.platform.names import is_reserved

_FOLDER_NAME = re.compile(r'[^\x00-\x1f/\\:*?"<>|]{1,120}')
OURS = re.compile(r"iteration-\d+|ui-verification|figma-\w+\.\w+|decisions\.yml|escalation\.md", re.IGNORECASE)
_STEP_NEEDS = {"fill": ["selector", "value"], "press": ["value"], "set_attribute": ["selector", "attr", "value"]}
_NOT_CSS = re.compile(r"^\s*([\w-]+=|//)|>>|:has-text\(|:text(-is)?\(|:visible\b")
RANGES: dict[tuple[type, str], tuple[float, float]] = {
    (Recipe, "timeout"): (0.1, 3600),
    (Recipe, "budget"): (1, 1000),
    (Recipe, "viewport_width"): (1, 16384),
    (Recipe, "viewport_height"): (1, 16384),
    (SavedDesign, "scale"): (0.01, 16),
    (Tolerances, "length"): (0, 1000),
    (Tolerances, "color"): (0, 255),
    (Route, "status"): (100, 599),
}


def check(recipe: Recipe, tree: Value) -> None:
    """Raises `UsageError` at the line in `tree` that is at fault. No message holds a value: it may be a secret."""
    _check_url(recipe.url, tree.at("url"))
    _check_design(recipe, tree)
    _check_folders(recipe, tree)
    _check_ranges(recipe, tree)
    check_steps(recipe.steps, tree.at("steps"))
    check_steps(recipe.auth.steps if recipe.auth else [], tree.at("auth", "steps"))
    _check_rulings(recipe, tree)
    _check_hide(recipe, tree)
    for family, stand_in in recipe.fonts.items():
        if not family.strip() or not stand_in.strip() or "," in stand_in:
            raise tree.at("fonts", family).error(
                'must name one font family on each side, as in {"SF Pro Text": Inter}.'
            )
    for key, command in (("fixer", recipe.fixer), ("reviewer", recipe.reviewer)):
        if isinstance(command, Command) and not command.command:
            raise tree.at(key, "command").error("is empty. Name the program to run.")
    if recipe.viewport_width and not recipe.selector:
        raise tree.at("viewport_width").error("needs `selector`: a whole page is as wide as its frame.")


def _check_url(url: str, place: Value) -> None:
    example = "Write it like http://localhost:5173/checkout, or give the path of an .html file."
    scheme = SCHEME.match(url)
    if not scheme:
        if not re.search(r"\.x?html?([?#].*)?$", url, re.IGNORECASE):
            raise place.error(f"is neither a web address nor an .html file. {example}")
    elif scheme[1].lower() not in ("http", "https", "file"):
        raise place.error(f"must start with http:// or https://. {example}")
    elif scheme[1].lower() != "file" and not is_web_address(url):
        raise place.error(f"has no valid host and port. {example}")


def is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        has_host = bool(parts.hostname) and parts.port != 0 and " " not in parts.netloc
    except ValueError:
        return False
    return has_host and parts.scheme in ("http", "https")


def _check_design(recipe: Recipe, tree: Value) -> None:
    if recipe.figma and recipe.design:
        raise tree.at("design").error("cannot be given with `figma`. Keep one of the two.")
    if not recipe.figma and not recipe.design:
        raise tree.error("figma: is missing. Add `figma: <link to the frame>`, or `design: {image: <file>}`.")
    if recipe.design and not (recipe.design.image or recipe.design.nodes):
        raise tree.at("design").error("names no file. Give the exported picture as `image`, or the plugin's file.")


def is_folder_name(name: str) -> bool:
    if is_reserved(name):
        return False
    return bool(_FOLDER_NAME.fullmatch(name) and name.strip(". ")) and len(name.encode(errors="replace")) <= 255


def _check_folders(recipe: Recipe, tree: Value) -> None:
    for key, text in (("task", recipe.task), ("label", recipe.label)):
        for name in [] if text is None else text.split("/") if key == "task" else [text]:
            if is_reserved(name) and name.strip(". "):
                raise tree.at(key).error("is a name that Windows does not allow for a folder. Choose another.")
            if not is_folder_name(name):
                slash = "leading `/`" if key == "task" else "`/`"
                raise tree.at(key).error(
                    f'must name a folder inside specifications/: no `..`, no {slash}, none of \\ : * ? " < > |.'
                )
            if OURS.fullmatch(name):
                raise tree.at(key).error("is a name that uiv uses for its own files. Choose another.")


def _check_ranges(recipe: Recipe, tree: Value) -> None:
    _check_numbers(recipe, tree)
    _check_numbers(recipe.design, tree.at("design"))
    _check_numbers(recipe.tolerances, tree.at("tolerances"))
    for index, route in enumerate(recipe.routes):
        _check_numbers(route, tree.at("routes", index))
        if sum(reply is not None for reply in (route.json, route.body, route.file)) > 1:
            raise tree.at("routes", index).error("takes only one of `json`, `body` and `file`.")


def _check_numbers(part: object, place: Value) -> None:
    for (kind, key), (least, most) in RANGES.items():
        if isinstance(part, kind) and (number := getattr(part, key)) is not None and not least <= number <= most:
            raise place.at(key).error(f"must be from {least} to {most}.")


def step_needs(action: str) -> list[str]:
    return _STEP_NEEDS.get(action, ["selector"])


def check_steps(steps: list[Step], place: Value) -> None:
    for index, step in enumerate(steps):
        amounts = [amount for amount in (step.by, step.sideways) if amount is not None]
        if step.action == "scroll":
            _check_scroll(step, amounts, place.at(index))
            continue
        if amounts:
            raise place.at(index).error("takes no `by` or `sideways`. Make the `scroll` a step of its own.")
        for key in step_needs(step.action):
            if getattr(step, key) is None:
                raise place.at(index).error(f"`{step.action}` needs a `{key}`.")


def _check_scroll(step: Step, amounts: list[float], place: Value) -> None:
    if step.value is not None or step.attr is not None or not (step.selector or amounts):
        raise place.error(f"`scroll` takes an element, an amount or both. {SCROLL_FORMS}")
    if any(abs(amount) > MOST_SCROLL for amount in amounts):
        raise place.error(f"scrolls by more than the limit of {MOST_SCROLL:,} pixels.")


def _check_hide(recipe: Recipe, tree: Value) -> None:
    for index, entry in enumerate(recipe.hide):
        place = tree.at("hide", index)
        if not entry.ruling.strip():
            raise place.at("ruling").error("is empty. Say in words why this is hidden.")
        if not entry.selector.strip() or _NOT_CSS.search(entry.selector):
            raise place.at("selector").error("must be a CSS selector, such as `.chat`. Playwright's are for steps.")


def _check_rulings(recipe: Recipe, tree: Value) -> None:
    for index, ruling in enumerate(recipe.rulings):
        place = tree.at("rulings", index)
        if not ruling.ruling.strip():
            raise place.at("ruling").error("is empty. Say in words why this is excluded.")
        if not (ruling.node or ruling.selector or ruling.difference):
            raise place.error("covers nothing. Add a `node`, a `selector` or a `difference`.")
        if ruling.only and (ruling.node or ruling.difference):
            raise place.at("only").error("goes with a `selector` alone. Name the list by one, or remove `only`.")
