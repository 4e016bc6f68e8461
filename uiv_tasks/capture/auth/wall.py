"""Telling a login that stands in the way from a page that merely has a password field."""

import re
from dataclasses import dataclass
from urllib.parse import urlsplit

from uiv_tasks.capture.page.address import same_page
from uiv_tasks.capture.page.survey import Form
from uiv_tasks.capture.page.tabs import Arrival
from uiv_tasks.capture.page.wording import share_found

LOGIN_WORD = re.compile(
    r"(?<![a-z])(log[-_]?[io]n|sign[-_]?in|sso|saml|o?auth2?|authorize|authenticate)(?![a-z])", re.I
)
PROTECTED_TEXT = 200
"""Characters behind an overlay that are more than a header, where no design says what the content is."""


@dataclass(frozen=True)
class Wall:
    form: Form | None = None
    exposes: bool = False
    """The protected content is in the document all the same."""


def names_login(url: str) -> bool:
    parts = urlsplit(url)
    path = parts.path.rpartition("/")[2] if parts.scheme == "file" else parts.path
    return bool(LOGIN_WORD.search(f"{parts.hostname or ''} {path} {parts.fragment}"))


def is_designed_login(arrival: Arrival, wanted: str) -> bool:
    """Whether the login form on the page is what the design shows."""
    form, job = arrival.page.form, arrival.tab.job
    stayed = same_page(wanted, arrival.tab.page.url)
    if not form or not (form.passwords or form.signs_in):
        return False
    if stayed and names_login(wanted):
        return True
    if not job.design_texts:
        return bool(LOGIN_WORD.search(job.item.name))
    drawn = share_found(form.words, " ".join(job.design_texts))
    shown = share_found(job.design_texts, arrival.page.text)
    if stayed and not form.overlay:
        return drawn >= 0.5 and shown >= 0.5
    # A profile page has "Email" and "Password" too, but not the button.
    return drawn >= 0.75 and shown >= 0.5


def find_wall(arrival: Arrival, wanted: str) -> Wall | None:
    tab, form = arrival.tab, arrival.page.form
    url, reply = tab.page.url, tab.traffic.document
    if arrival.look.overlay or is_designed_login(arrival, wanted):
        return None
    if (reply and reply.status == 401) or (arrival.look.blank and tab.traffic.unauthorized):
        return Wall(form)
    if not same_page(wanted, url):
        asks = form and (form.passwords or form.signs_in)
        return Wall(form) if asks or names_login(url) or _only_offers_login(arrival) else None
    if form and _in_the_way(arrival, form):
        return Wall(form, exposes=_exposes(arrival, form))
    return Wall() if _only_offers_login(arrival) else None


def _in_the_way(arrival: Arrival, form: Form) -> bool:
    texts = arrival.tab.job.design_texts
    if not (form.signs_in or len(form.passwords) == 1):
        return False
    if form.overlay:
        return bool(form.passwords) and (bool(texts) or form.signs_in)
    if arrival.tab.page.url.startswith("file:"):
        return False
    if texts:
        return share_found(texts, arrival.page.text) < 0.5 and share_found(form.words, " ".join(texts)) < 0.75
    return form.signs_in and len(form.passwords) == 1 and len(arrival.page.text) < 3 * PROTECTED_TEXT


def _exposes(arrival: Arrival, form: Form) -> bool:
    if texts := arrival.tab.job.design_texts:
        return share_found(texts, form.behind) >= 0.6
    return form.overlay and len(form.behind) > PROTECTED_TEXT


def _only_offers_login(arrival: Arrival) -> bool:
    """A page of a few words and a "Sign in with ..." button, none of which the design has."""
    texts, page = arrival.tab.job.design_texts, arrival.page
    if not (texts and page.sign_in) or len(page.text) > PROTECTED_TEXT or arrival.tab.page.url.startswith("file:"):
        return False
    return share_found(texts, page.text) < 0.2 and not share_found([page.sign_in], " ".join(texts))
