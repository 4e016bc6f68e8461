"""A story of Storybook: waiting for its play function, and refusing what Storybook shows in its place."""

import asyncio
import re
from collections.abc import Iterator
from urllib.parse import parse_qs, urlsplit

import msgspec

from uiv_tasks.capture.job import blocked
from uiv_tasks.capture.page import health
from uiv_tasks.capture.page.address import manager_view
from uiv_tasks.capture.page.settle import POLL_SECONDS, RAISE_TIMEOUT
from uiv_tasks.capture.page.tab import Tab
from uiv_tasks.model.errors import Blocked

COPY_ADDRESS = "Open the story in Storybook, and put the address that the browser shows in `url`."
_PREVIEW = re.compile(r"/iframe(\.html)?$")
_NO_SUCH_STORY = re.compile(r"Couldn't find (story matching|any stories)")
_LONGEST_ERROR = 300


class StoryState(msgspec.Struct, rename="camel"):
    """From js/story.js."""

    playing: bool
    finished: bool
    play_error: str | None
    error: str | None
    no_preview: bool
    overlay: str | None
    args: dict[str, str | bool | int | float | None] | None
    """What the story was given for each arg that its address names."""


async def await_story(tab: Tab) -> None:
    """Return once the story is rendered and played. The load and the play function each get the recipe's `timeout`."""
    began_playing = False
    while state := await _state(tab):
        if not _is_rebundling(tab, state):
            _refuse_failure(tab, state)
        if state.finished:
            _refuse_dropped_args(tab, state)
            break
        if state.playing and not began_playing:
            began_playing = True
            tab.deadline.renew()
        if tab.deadline.left <= 0:
            raise _unfinished(tab, state)
        await asyncio.sleep(POLL_SECONDS)
    if state:
        tab.deadline.renew()


async def check_story(tab: Tab) -> None:
    """Raise if the story has failed since it was played, as a step may make it, or if the page is Storybook's own."""
    if state := await _state(tab):
        _refuse_failure(tab, state)
    elif manager_view(tab.page.url) and await tab.page.locator("#storybook-preview-iframe").count():
        raise blocked(
            "story_missing", "The address opens Storybook itself, or its docs, and not one story.", COPY_ADDRESS
        )


async def _state(tab: Tab) -> StoryState | None:
    """None for any other page, which is not even asked unless its address is like a story's."""
    if not _PREVIEW.search(urlsplit(tab.page.url).path):
        return None
    answer = await tab.call("storyState")
    return msgspec.convert(answer, StoryState) if answer else None


def _is_rebundling(tab: Tab, state: StoryState) -> bool:
    """Vite answers 504 while it bundles a dependency that it has just met, and then reloads the page."""
    unloaded = "dynamically imported module" in (state.error or "")
    return unloaded and tab.deadline.left > 0 and any("HTTP 504" in note for note in tab.traffic.failures)


def _refuse_failure(tab: Tab, state: StoryState) -> None:
    health.check_overlay(state.overlay)
    if state.play_error:
        message = f"The story's play function failed: {_short(state.play_error)}"
        raise blocked(
            "play_failed", message, "Open the story in Storybook, and mend what its Interactions panel shows."
        )
    if state.error and _NO_SUCH_STORY.search(state.error):
        raise blocked("story_missing", f"Storybook has no such story: {_short(state.error)}", COPY_ADDRESS)
    if state.error:
        message = " ".join([f"Storybook shows an error: {_short(state.error)}", *list(tab.traffic.failures)[:1]])
        raise blocked("story_error", message, "Open the story in Storybook, and fix that error.")
    if state.no_preview:
        dropped = "id=" in tab.job.item.recipe.url and "id=" not in tab.page.url
        advice = "The server dropped the address's query. Turn off its clean URLs." if dropped else COPY_ADDRESS
        raise blocked("story_missing", 'Storybook shows "No Preview": the address names no story.', advice)


def _refuse_dropped_args(tab: Tab, state: StoryState) -> None:
    """Storybook passes over an arg that it cannot use, and the story would be judged as another variant."""
    if state.args is not None and (dropped := list(_dropped(tab.page.url, state.args))):
        raise blocked(
            "story_args_dropped",
            f"Storybook did not apply {', '.join(dropped)} from the address.",
            "Correct `args=` in `url`. An arg needs a `type` in the story's argTypes, and a value among its options.",
        )


def _dropped(url: str, applied: dict[str, str | bool | int | float | None]) -> Iterator[str]:
    """Only plain values are looked at, and not lists, objects, dates or colours."""
    for arg in parse_qs(urlsplit(url).query).get("args", [""])[0].split(";"):
        if found := re.fullmatch(r"([\w -]+):(?:!(true|false)|([^!]+))", arg):
            asked, given = found[2] or found[3], applied.get(found[1])
            if re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", asked):
                is_applied = given in (float(asked), asked, f"{float(asked):g}")
            else:
                is_applied = asked == (str(given).lower() if isinstance(given, bool) else given)
            if not is_applied:
                yield arg


def _unfinished(tab: Tab, state: StoryState) -> Blocked:
    seconds = f"{tab.deadline.seconds:g} s"
    if state.playing:
        message = f"The story's play function had not ended after {seconds}."
        return blocked("play_timeout", message, f"See in Storybook what it waits for. {RAISE_TIMEOUT}")
    complaints = [*tab.traffic.errors, *tab.traffic.failures][:1]
    message = " ".join([f"Storybook had not rendered the story after {seconds}.", *complaints])
    return blocked("page_timeout", message, f"Open the story in Storybook to see why. {RAISE_TIMEOUT}")


def _short(words: str) -> str:
    """The first paragraph, without a terminal's colours. Testing Library appends the page's whole markup."""
    plain = re.sub(r"\x1b\[[0-9;]*m", "", words).strip().partition("\n\n")[0]
    return " ".join(plain.split())[:_LONGEST_ERROR].rstrip(".") + "."
