"""A recipe's `url` as the browser opens it, and what makes two addresses the same page."""

import re
from urllib.parse import parse_qs, quote, unquote, urljoin, urlsplit

from uiv_tasks.capture.job import blocked
from uiv_tasks.recipe.item import Item
from uiv_tasks.recipe.schema import Auth

DEFAULT_PORTS = {"http": 80, "https": 443}


def page_url(item: Item) -> str:
    """With no user and password in it; a static page's path becomes a file URL."""
    url = item.recipe.url
    if re.match(r"(https?|file)://", url, re.IGNORECASE):
        return _story_alone(re.sub(r"^(\w+://)[^/?#]*@", r"\1", url))
    name = url if (item.root / url).exists() else re.split(r"[?#]", url)[0]
    path = (item.root / name).resolve()
    path = path / "index.html" if path.is_dir() else path
    if not path.is_file():
        raise blocked(
            "page_missing",
            f"The page {name} is not a file in the project.",
            "Build the page, or correct `url` in the recipe.",
        )
    return path.as_uri() + url.removeprefix(name)


def manager_view(url: str) -> re.Match[str] | None:
    """The mode and the id, where the address is like one of Storybook's manager: `/?path=/story/button--small`."""
    return re.fullmatch(r"/(story|docs)/([^/]+--[^/]+)", parse_qs(urlsplit(url).query).get("path", [""])[0])


def _story_alone(url: str) -> str:
    """The manager's address of a story stands for the story's own page, with the same args and globals."""
    view, parts = manager_view(url), urlsplit(url)
    if not view or view[1] != "story":
        return url
    folder = re.sub(r"(/(index|iframe)\.html|/)?$", "", parts.path, count=1)
    others = [pair for pair in parts.query.split("&") if not pair.startswith("path=")]
    query = "&".join([f"id={quote(view[2])}", "viewMode=story", *others])
    return parts._replace(path=f"{folder}/iframe.html", query=query).geturl()


def origin(url: str) -> str:
    parts = urlsplit(url)
    host = parts.netloc.rpartition("@")[2].lower().removesuffix(f":{DEFAULT_PORTS.get(parts.scheme)}")
    return f"{parts.scheme}://{host}"


def is_own_host(url: str, page_url: str) -> bool:
    """Whether an address is on this machine or on the page's host, and so may be one of the project's files."""
    return urlsplit(url).hostname in {None, "localhost", "127.0.0.1", "::1", urlsplit(page_url).hostname}


def trusted_origins(item: Item) -> set[str]:
    """Where credentials may go: the page's own origin, and those that the recipe names."""
    auth = item.recipe.auth or Auth()
    named = [url if "://" in url else f"{_scheme_for(url)}://{url}" for url in auth.origins]
    return {origin(url) for url in (page_url(item), login_url(item), *named) if url}


def _scheme_for(host: str) -> str:
    return "http" if re.match(r"localhost\b|127\.0\.0\.1\b", host) else "https"


def login_url(item: Item) -> str | None:
    url = item.recipe.auth.url if item.recipe.auth else None
    if url and not url.startswith("/") and "://" not in url and re.match(r"[^/]*[.:]", url):
        return f"{_scheme_for(url)}://{url}"
    return urljoin(page_url(item), url) if url else None


def without_query(url: str) -> str:
    """An address that is safe to show: queries carry tokens and session ids."""
    return origin(url) + urlsplit(url).path


def path_of(url: str) -> str:
    """Empty for `data:`, `blob:` and the like, whose address is no place."""
    path = urlsplit(url).path
    return slashed(unquote(path)) if path.startswith("/") else ""


def slashed(path: str) -> str:
    """A path as any system's tools write it, in one form: `/C:/app` and `C:\\app` are `C:/app`."""
    return re.sub(r"^/(?=[A-Za-z]:/)", "", path.replace("\\", "/"))


def same_page(wanted: str, reached: str) -> bool:
    """Servers tidy slashes, `.html` and the scheme, and apps add queries and anchors: none is another page."""
    here, there = urlsplit(wanted), urlsplit(reached)
    hosts = {origin(url).partition("://")[2] for url in (wanted, reached)}
    same_route = not here.fragment.startswith(("/", "!/")) or _tidy(here.fragment) == _tidy(there.fragment)
    return len(hosts) == 1 and _tidy(here.path) == _tidy(there.path) and same_route


def _tidy(path: str) -> str:
    return re.sub(r"(/index)?(\.html?)?/*$", "", unquote(path.partition("?")[0]), count=1)
