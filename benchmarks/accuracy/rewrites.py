"""Seeded changes to how a page is coded. One counts as harmless only if the screenshot stays the same."""

import re
from collections.abc import Callable
from random import Random

from bs4 import BeautifulSoup, NavigableString, Tag

from uiv_tasks.model.color import Color

Rewrite = Callable[[BeautifulSoup, str, Random], str]
"""Changes the document, and returns the stylesheet."""


def _elements(document: BeautifulSoup) -> list[Tag]:
    return [tag for tag in document.select("body *") if not tag.find_parent(["svg", "select", "textarea"])]


def wrappers(document: BeautifulSoup, css: str, random: Random) -> str:
    for tag in random.sample(_elements(document), 3):
        tag.wrap(document.new_tag("div", attrs={"style": random.choice(("display: contents", "display: grid"))}))
    return css


def renamed_classes(document: BeautifulSoup, css: str, random: Random) -> str:
    names = sorted(
        {name for tag in document.select("[class]") for name in tag["class"] if re.fullmatch(r"[\w-]+", name)}
    )
    renamed = {name: f"c{random.getrandbits(32):x}" for name in names}
    for tag in document.select("[class]"):
        tag["class"] = " ".join(renamed.get(name, name) for name in tag["class"])
    return re.sub(r"\.([A-Za-z_][\w-]*)(?![\w\\-])", lambda found: "." + renamed.get(found[1], found[1]), css)


def split_text(document: BeautifulSoup, css: str, random: Random) -> str:
    texts = [
        text
        for tag in _elements(document)
        if tag.name not in ("svg", "textarea")
        for text in tag.children
        if type(text) is NavigableString
    ]
    phrases = [text for text in texts if " " in text.strip()]
    for text in random.sample(phrases, min(3, len(phrases))):
        outer = document.new_tag("x-text")
        for word in re.split(r"(\s+)", str(text)):
            outer.append(word if not word.strip() else document.new_tag("x-word", string=word))
        text.replace_with(outer)
    return css


def other_color_notation(_: BeautifulSoup, css: str, random: Random) -> str:
    def written(found: re.Match[str]) -> str:
        r, g, b, _ = Color.from_hex(found[0])
        return random.choice(
            (f"rgb({r} {g} {b})", f"color(srgb {r / 255} {g / 255} {b / 255})", f"oklch(from {found[0]} l c h)")
        )

    return re.sub(r"#[0-9a-f]{6}(?=[\s;,)])", written, css)


def unseen_content(document: BeautifulSoup, css: str, random: Random) -> str:
    words = [text.strip() for tag in _elements(document) if (text := tag.string) and text.strip()]
    hiding = ("display: none", "position: absolute; left: -9999px", "position: absolute; visibility: hidden")
    for tag in random.sample([tag for tag in _elements(document) if tag.name in ("div", "li", "section", "a")], 3):
        tag.append(document.new_tag("x-aside", attrs={"style": random.choice(hiding)}, string=random.choice(words)))
    return css


def borders_as_shadows(_: BeautifulSoup, css: str, random: Random) -> str:
    def ring(found: re.Match[str]) -> str:
        return (
            f"border: 1px solid transparent; outline: 1px solid {found[1]}; outline-offset: -1px;"
            if random.random() < 0.7
            else found[0]
        )

    return re.sub(r"border: 1px solid ([^;]+);", ring, css)


REWRITES: list[Rewrite] = [
    wrappers,
    renamed_classes,
    split_text,
    other_color_notation,
    unseen_content,
    borders_as_shadows,
]


def rewritten(html: str, css: str, rewrites: list[Rewrite], random: Random) -> tuple[str, str]:
    document = BeautifulSoup(html, "html.parser")
    for rewrite in rewrites:
        css = rewrite(document, css, random)
    # The parser lowers the case of SVG's attribute names, and a browser's raises it again.
    return str(document), css
