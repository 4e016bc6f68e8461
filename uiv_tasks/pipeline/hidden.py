"""What a report says of the recipe's `hide`: each entry's words, and what it took out of the page."""

from uiv_tasks.decisions.tally import last_judged
from uiv_tasks.formats.difference import Exclusion
from uiv_tasks.formats.page import HiddenCount, Stamp, Stamped
from uiv_tasks.formats.rules import Ruling
from uiv_tasks.model.errors import Blocked
from uiv_tasks.recipe.item import Item
from uiv_tasks.report.wording import count
from uiv_tasks.workspace.layout import STYLES, Iteration
from uiv_tasks.workspace.reports import stored, stored_attempt


def hidden_rulings(item: Item) -> list[Ruling]:
    """Return the entries as a report quotes them. The judge never gets them, so they excuse no row."""
    pairs = zip(item.recipe.hide, item.written.hide, strict=True)
    return [Ruling(ruling=written.ruling, selector=item.redacted(entry.selector)) for entry, written in pairs]


def no_longer_hidden(item: Item, stamp: Stamp) -> list[str]:
    """Return the selectors that took something out of a capture, and that the recipe has since dropped."""
    listed = {ruling.selector for ruling in hidden_rulings(item)}
    return [one.selector for one in stamp.hidden if one.taken and one.selector not in listed]


def check_not_widened(item: Item, iteration: Iteration, stamp: Stamp) -> None:
    """Raise `Blocked` if an entry hides more than before a fixer ran, which may have given its class to a mistake."""
    last = last_judged(item, up_to=iteration.number - 1) if stamp.hidden and iteration.number > 1 else None
    if not (last and stored_attempt(last[0]) and (page := stored(last[0].path / STYLES, Stamped))):
        return
    unchanged = {one.ruling.selector for one in last[1].excluded if one.ruling in hidden_rulings(item)}
    then = {one.selector: one.taken for one in page.stamp.hidden if one.selector in unchanged}
    for one in stamp.hidden:
        if one.taken > then.get(one.selector, one.taken):
            raise Blocked(
                "hide_widened",
                "review",
                f"Since a fixer ran, {one.selector} under `hide` takes {count(one.taken, 'element')} out of the page. "
                f"Before, it took {then[one.selector]}.",
                "Undo that edit. If they are all meant to be hidden, reword that entry's `ruling` in the recipe.",
            )


def hidden_exclusions(item: Item, stamp: Stamp | None) -> list[Exclusion]:
    counts: dict[str | None, HiddenCount] = {one.selector: one for one in stamp.hidden} if stamp else {}
    return [_exclusion(ruling, counts.get(ruling.selector)) for ruling in hidden_rulings(item)]


def _exclusion(ruling: Ruling, found: HiddenCount | None) -> Exclusion:
    facts = []
    if found is None:
        facts.append("added after this capture")
    elif found.taken:
        facts.append(f"{count(found.taken, 'element')} taken out of the page")
    if found and found.logins:
        facts.append(f"{count(found.logins, 'element')} left in, since a login is never hidden")
    covers = f"{ruling.selector} under `hide` ({'; '.join(facts) or 'the page has no such element'})"
    return Exclusion(ruling=ruling, covers=covers, matched=bool(found and found.taken))
