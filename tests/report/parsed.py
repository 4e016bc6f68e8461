"""Markdown as a real parser, with GitHub's tables, reads it."""

from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

_PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def parsed(markdown):
    return BeautifulSoup(_PARSER.render(markdown), "html.parser")


def texts(soup, selector):
    return [element.get_text() for element in soup.select(selector)]


def shape(soup):
    """Every element's name, but for code spans and blocks, which only hold text."""
    return [element.name for element in soup.find_all() if element.name not in ("code", "pre")]
