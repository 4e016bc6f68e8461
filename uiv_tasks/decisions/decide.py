"""What a person may decide, and when. Each function records one decision and says so, or raises `UsageError`."""

from collections.abc import Callable, Sequence
from typing import Any

from uiv_tasks.decisions import store
from uiv_tasks.decisions.ledger import address, in_words, is_login, ledger_of, seen_in_full
from uiv_tasks.decisions.plan import log_in_plan
from uiv_tasks.decisions.standing import standing_of
from uiv_tasks.formats.decisions import Decision, Kind, Standing
from uiv_tasks.formats.difference import Difference, row_named
from uiv_tasks.formats.report import Report
from uiv_tasks.model.errors import UsageError
from uiv_tasks.recipe.item import Item
from uiv_tasks.report.wording import count, uiv_command
from uiv_tasks.workspace.reports import latest_report

MOST_MORE = 1000


def record(item: Item, kind: Kind, told: str, **values: Any) -> str:
    """Add to the decisions, and `told` to the plan's Changelog."""
    decision = Decision(date=store.now(), kind=kind, **values)
    store.append(item.root, item.folder, decision)
    line = f"{item.name}: {told}" + (f': "{decision.words}"' if decision.words else ".")
    if item.recipe.plan:
        log_in_plan(item.root, item.recipe.plan, decision.date, line)
    return line


def agree(item: Item, ids: Sequence[str] = ()) -> str:
    report, standing = _open_fail(item, "agree to")
    if not ids and not standing.waiting:
        raise UsageError(f"No difference of {item.name} waits for agreement.")
    rows = [failing_row(item, report, id) for id in dict.fromkeys(ids or standing.waiting)]
    told = f"agreed to fixing {', '.join(row.id for row in rows)}"
    return record(item, "agree", told, fails=standing.fails, differences=seen_in_full(rows))


def go_on(item: Item, more: int) -> str:
    if not 1 <= more <= MOST_MORE:
        raise UsageError(f"`continue` takes a number of passes from 1 to {MOST_MORE}.")
    _, standing = _open_fail(item, "continue")
    if not standing.escalation:
        raise UsageError(
            f"`continue` is open only at an escalation, and {item.name} has used {standing.fails} of {standing.budget} "
            f"FAILs. Run `{uiv_command('fix', item.name)}`."
        )
    told = f"the loop may go on, up to {max(standing.budget, standing.fails + more)} FAILs"
    return record(item, "continue", told, fails=standing.fails, more=more)


def instruct(item: Item, words: str) -> str:
    _, standing = _open_fail(item, "instruct the fixer on")
    told = "instruction to the fixer, with one more pass"
    return record(item, "instruct", told, words=in_own_words(words), fails=standing.fails, more=1)


def accept(item: Item, why_stale: Callable[[Item, Report], str], words: str, *, intended: bool = False) -> str:
    """`why_stale` tells why a report no longer speaks for the page, which only the pipeline can know."""
    words, report = in_own_words(words), _report(item, "accept")
    if not is_login(report):
        _check_fail(item, report, "accept")
    if why := why_stale(item, report):
        raise UsageError(
            f"{item.name} cannot be accepted: {why} since its last pass, and that was not verified. "
            f"Run `{uiv_command('verify', item.name)}` first."
        )
    standing = standing_of(item, report)
    if standing.accepted:
        raise UsageError(f"{item.name} is already accepted, since {standing.accepted.date[:10]}.")
    if not (standing.escalation or report.blocker or report.clarifications or intended):
        deliberate = uiv_command("decide", item.name) + ' accept --intended "words"'
        fix = uiv_command("fix", item.name)
        raise UsageError(
            f"`accept` is open only at an escalation, on an unresolved login or on a Clarification Needed, and "
            f"{item.name} has used {standing.fails} of {standing.budget} FAILs. Run `{fix}`; or, "
            f"if the page departs from the design on purpose, `{deliberate}`."
        )
    what = "an unresolved login" if report.blocker else count(len(report.failing), "difference")
    url, locale = address(item, report)
    return record(
        item,
        "accept",
        f"ESCALATED, accepting {what}{' as intended' if intended else ''}",
        **{"words": words, "url": url, "locale": locale, "fails": standing.fails, "intended": intended},
        blocker=report.blocker.type if report.blocker else None,
        ends=ledger_of(item).acceptance_dates,
        differences=seen_in_full(report.failing),
    )


def repin(item: Item) -> str:
    opening, now = ledger_of(item).opening, address(item)
    if not opening:
        return f"{item.name} is not pinned. Its next verdict pins {in_words(now)}."
    if opening.address == now:
        return f"{item.name} is already pinned to {in_words(now)}."
    told = f"repinned from {in_words(opening.address)} to {in_words(now)}"
    return record(item, "repin", told, url=now[0], locale=now[1])


def failing_row(item: Item, report: Report, id: str) -> Difference:
    if row := row_named(report.failing, id):
        return row
    known = ", ".join(row.id for row in report.failing) or "none"
    raise UsageError(f"Iteration {report.iteration} of {item.name} has no failing difference {id!r}. It has: {known}.")


def in_own_words(words: str) -> str:
    if not words.strip():
        raise UsageError("The words are empty. Say why, in quotes: they are quoted in the reports.")
    return words.encode(errors="replace").decode()


def _report(item: Item, verb: str) -> Report:
    if report := latest_report(item.folder):
        return report
    raise UsageError(
        f"There is nothing to {verb}: {item.name} has no verdict. Run `{uiv_command('verify', item.name)}` first."
    )


def _check_fail(item: Item, report: Report, verb: str) -> None:
    if blocker := report.blocker:
        raise UsageError(
            f"There is nothing to {verb}: the last pass of {item.name} was NOT RUN ({blocker.type}), so the page was "
            f"not compared. {blocker.next}"
        )
    if report.verdict == "PASS":
        raise UsageError(f"There is nothing to {verb}: {item.name} passed.")


def _open_fail(item: Item, verb: str) -> tuple[Report, Standing]:
    report = _report(item, verb)
    _check_fail(item, report, verb)
    standing = standing_of(item, report)
    if standing.accepted:
        raise UsageError(f"There is nothing to {verb}: {item.name} is accepted, and so closed.")
    if standing.baselined:
        raise UsageError(f"There is nothing to {verb}: the baseline of {item.name} holds, and so it is closed.")
    if not ledger_of(item).opening:
        raise UsageError(
            f"{item.name} is not open in its decisions. Run `{uiv_command('verify', item.name)} --fresh` first."
        )
    return report, standing
