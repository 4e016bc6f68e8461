"""Signing in through the app's own form: by the recipe's steps, or field by field."""

from collections.abc import Sequence

from playwright.async_api import ElementHandle
from playwright.async_api import TimeoutError as PlaywrightTimeout

from uiv_tasks.capture.auth import refusals
from uiv_tasks.capture.auth.credentials import Source, is_one_time_code, keys
from uiv_tasks.capture.auth.guard import Guard
from uiv_tasks.capture.auth.wall import names_login
from uiv_tasks.capture.page import steps
from uiv_tasks.capture.page.settle import settle
from uiv_tasks.capture.page.survey import Form, survey
from uiv_tasks.capture.page.tab import EXPORTS, Tab
from uiv_tasks.capture.page.tabs import Arrival
from uiv_tasks.recipe.schema import Step

MAX_SCREENS = 4


async def follow_steps(auth_steps: Sequence[Step], arrival: Arrival, guard: Guard) -> None:
    tab = arrival.tab
    tab.deadline.renew()
    for number, step in enumerate(auth_steps, 1):
        if step.action == "fill":
            # The step before may be taking the tab elsewhere: it is where the field turns up that counts.
            await steps.perform(tab, Step(action="wait_for", selector=step.selector), f"Login step {number}")
            steps.check_trusted(tab, tab.page.url)
            await steps.note_secret(tab, steps.target(tab, step), step.value or "")
            guard.watch(step.value or "")
        await steps.perform(tab, step, f"Login step {number}")
    await settle(tab)


async def fill_in(source: Source, arrival: Arrival, guard: Guard) -> None:
    """Go through the form's screens until there is no new one. Whether it worked is for the caller to find out."""
    tab, form = arrival.tab, arrival.page.form
    if form is None:
        raise refusals.stuck(tab)
    answered: set[str] = set()
    for _ in range(MAX_SCREENS):
        if form.captcha:
            raise refusals.needs_person(tab, "has a captcha")
        values = source.values(form.fields)
        if values is None:
            if any(map(is_one_time_code, form.fields)):
                raise refusals.needs_person(tab, "asks for a one-time code")
            raise refusals.needs_variables(tab, form.fields)
        await _submit(tab, form, values, guard)
        answered.update(keys(form.fields))
        following = (await survey(tab)).form
        if not following or answered.issuperset(keys(following.fields)) or not _goes_on(tab, form, following):
            return
        form = following


def _goes_on(tab: Tab, form: Form, following: Form) -> bool:
    """Once the password is given, a form is more likely the app's own than another screen of the login."""
    if not form.passwords:
        return bool(following.passwords) or names_login(tab.page.url) or any(map(is_one_time_code, following.fields))
    return any(map(is_one_time_code, following.fields))


async def _submit(tab: Tab, form: Form, values: dict[int, str], guard: Guard) -> None:
    tab.deadline.renew()
    steps.check_trusted(tab, tab.page.url)
    if form.action.startswith("http"):
        steps.check_trusted(tab, form.action)
    try:
        for index, value in values.items():
            if form.fields[index].type == "password":
                tab.secrets.add(value)
            guard.watch(value)
            await steps.fill(await _part(tab, index), value, tab.deadline.ms)
        if form.submit is None:
            await tab.page.keyboard.press("Enter")
        else:
            await (await _part(tab, len(form.fields))).click(timeout=tab.deadline.ms)
    except PlaywrightTimeout:
        raise refusals.stuck(tab) from None
    await steps.move_pointer_away(tab)
    await settle(tab)


async def _part(tab: Tab, index: int) -> ElementHandle:
    element = (await tab.page.evaluate_handle(f"{EXPORTS}.heldElement({index})")).as_element()
    if element is None:
        raise refusals.stuck(tab)
    return element
