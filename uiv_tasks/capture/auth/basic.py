"""HTTP basic authentication, which may stand in front of an app's own login."""

from urllib.parse import unquote, urlsplit

from uiv_tasks.capture.auth import credentials, refusals
from uiv_tasks.capture.auth.memory import Memory
from uiv_tasks.capture.auth.state import State
from uiv_tasks.capture.page.address import origin
from uiv_tasks.capture.page.tabs import Arrival, Tabs
from uiv_tasks.recipe.item import Item
from uiv_tasks.recipe.schema import Account


async def open_past(tabs: Tabs, memory: Memory, state: State | None) -> Arrival:
    """Open the item's page, answering a challenge if there is one."""
    item = tabs.job.item
    login = memory.login(item)
    arrival = await tabs.open(state, login.basic)
    challenger = _challenger(arrival)
    if not challenger:
        return arrival
    if challenger != origin(tabs.url):
        raise refusals.needs_person(arrival.tab, "is not the app's own")
    accounts = _accounts(item)
    for account in accounts.values():
        tabs.secrets.add(account.password)
        pair = [account.username, account.password]
        if not memory.was_rejected(item, pair):
            attempt = await tabs.open(state, account)
            if not _challenger(attempt):
                login.basic = account
                return attempt
            memory.reject(item, pair)
    if accounts:
        raise refusals.rejected(arrival.tab, list(accounts), credentials.BASIC_FIELDS)
    raise refusals.needs_variables(arrival.tab, credentials.BASIC_FIELDS)


def _challenger(arrival: Arrival) -> str | None:
    reply = arrival.tab.traffic.document
    scheme = reply.headers.get("www-authenticate", "").lower() if reply and reply.status == 401 else ""
    return origin(reply.url) if reply and scheme.startswith(("basic", "digest")) else None


def _accounts(item: Item) -> dict[str, Account]:
    """By the words that name each in a message."""
    address = urlsplit(item.recipe.url)
    if item.recipe.auth and item.recipe.auth.basic:
        return {"the recipe's `auth.basic`": item.recipe.auth.basic}
    if address.username:
        account = Account(username=unquote(address.username), password=unquote(address.password or ""))
        return {"the user and password in `url`": account}
    found = {source.name: source.values(credentials.BASIC_FIELDS) for source in credentials.sources(item)}
    return {name: Account(username=values[0], password=values[1]) for name, values in found.items() if values}
