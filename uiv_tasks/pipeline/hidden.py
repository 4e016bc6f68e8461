"""What a report says of the recipe's `hide`: each entry's words, and what it took out of the page."""

from uiv_tasks.formats.difference import Exclusion
from uiv_tasks.formats.page import HiddenCount, Stamp
from uiv_tasks.formats.rules import Ruling
from uiv_tasks.recipe.item import Item
from uiv_tasks.report.wording import count


def hidden_rulings(item: Item) -> list[Ruling]:
    """Return the entries as a report quotes them. The judge never gets them, so they excuse no row."""
    pairs = zip(item.recipe.hide, item.written.hide, strict=True)
    return [Ruling(ruling=written.ruling, selector=item.redacted(entry.selector)) for entry, written in pairs]


def no_longer_hidden(item: Item, stamp: Stamp) -> list[str]:
    """Return the selectors that took something out of a capture, and that the recipe has since dropped."""
    listed = {ruling.selector for ruling in hidden_rulings(item)}
    return [one.selector for one in stamp.hidden if one.taken and one.selector not in listed]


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
