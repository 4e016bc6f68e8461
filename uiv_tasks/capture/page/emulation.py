"""The viewport, device, language and time that a page is shown in."""

import difflib
from datetime import UTC, datetime
from typing import Any

from playwright.async_api import Playwright

from uiv_tasks.capture.job import CaptureJob, blocked

MAX_VIEWPORT_HEIGHT = 1080
DESKTOP = {"width": 1440, "height": 900}


def context_options(playwright: Playwright, job: CaptureJob) -> dict[str, Any]:
    recipe = job.item.recipe
    device = _device(playwright, recipe.device) if recipe.device else {}
    return {
        "viewport": _viewport(job, device),
        "device_scale_factor": 1,
        # Not `is_mobile`: it zooms out of a page that overflows, and the shot would no longer be in CSS pixels.
        "user_agent": device.get("user_agent"),
        "has_touch": device.get("has_touch", False),
        "locale": recipe.locale.replace("_", "-") if recipe.locale else None,
        "color_scheme": recipe.color_scheme or "light",
        "timezone_id": _zone(moment(recipe.clock)) if recipe.clock else None,
        "accept_downloads": False,
    }


def _viewport(job: CaptureJob, device: dict[str, Any]) -> dict[str, int]:
    recipe, frame = job.item.recipe, job.source
    if not recipe.selector:
        return {"width": frame.width, "height": recipe.viewport_height or min(frame.height, MAX_VIEWPORT_HEIGHT)}
    drawn_for = frame.screen and {"width": frame.screen[0], "height": min(frame.screen[1], MAX_VIEWPORT_HEIGHT)}
    screen = device.get("viewport", drawn_for or DESKTOP)
    return {
        "width": recipe.viewport_width or max(screen["width"], frame.width),
        "height": recipe.viewport_height or screen["height"],
    }


def _device(playwright: Playwright, name: str) -> dict[str, Any]:
    names = {known.casefold(): known for known in playwright.devices}
    if name.casefold() in names:
        return dict(playwright.devices[names[name.casefold()]])
    nearest = difflib.get_close_matches(name.casefold(), names, n=3, cutoff=0)
    raise blocked(
        "unknown_device",
        f'Playwright knows no device "{name}".',
        f"Set `device` to one of its names, such as {', '.join(names[near] for near in nearest)}.",
    )


def moment(clock: str) -> datetime:
    """A time with no offset is shown as it is written, whatever the machine's zone."""
    try:
        written = datetime.fromisoformat(clock)
    except ValueError:
        raise blocked(
            "invalid_clock", f'The recipe\'s clock "{clock}" is not a time.', "Write it as 2025-03-14T09:41:00."
        ) from None
    return written if written.tzinfo else written.replace(tzinfo=UTC)


def _zone(time: datetime) -> str:
    offset = f"{time:%z}"
    return f"GMT{offset[:3]}:{offset[3:5]}" if time.utcoffset() else "UTC"
