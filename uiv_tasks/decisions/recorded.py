"""A verdict against what the item's decisions record, which is all that a clone without iterations has."""

from uiv_tasks.decisions.ledger import address, ledger_of
from uiv_tasks.formats.report import Report, SinceRecorded
from uiv_tasks.recipe.item import Item


def since_recorded(item: Item, report: Report) -> SinceRecorded | None:
    """Ask before the verdict is entered, since that changes the record. None where nothing is recorded."""
    ledger = ledger_of(item)
    accepted, rows = ledger.acceptance, report.failing
    if accepted and not accepted.blocker and (accepted.url, accepted.locale) == address(item, report):
        known = accepted.differences
        return SinceRecorded(
            record="accept",
            date=accepted.date,
            fixed=[
                f"{one.id} {one.property}: expected {one.expected}, was {one.actual}"
                for one in dict.fromkeys(known)
                if not any(one.names(row) or one.id == row.id for row in rows)
            ],
            new=[row.id for row in rows if not any(one.still_is(row) for one in known)],
        )
    if ledger.opening and not rows:
        return SinceRecorded(record="open", date=ledger.opening.date)
    if ledger.last and ledger.last.state == "PASSED":
        return SinceRecorded(record="pass", date=ledger.last.date, new=[row.id for row in rows])
    return None
