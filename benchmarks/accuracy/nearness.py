"""How near a page is to its design, measured with none of uiv's code, so that dropping a row gains nothing."""

import io
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageChops, ImageFilter
from playwright.sync_api import Page, sync_playwright
from playwright.sync_api import TimeoutError as PageTimeout

from benchmarks.accuracy.drafts import SERVER_SECONDS, Draft, source_texts

PLACE_TOLERANCE, SIZE_TOLERANCE = 2.5, 0.5  # pixels
PLAINLY = 24  # steps of 255 in one channel, after a blur that hides antialiasing
PIXEL_NOISE = 0.0005  # the share of pixels by which two equally good pages may differ
TALLEST_VIEWPORT = 1080
_SHORTCUT = re.compile(
    r"""!\s*important | \babsolute\b | (?<![\w-])fixed\b | translate
    | margin[\w-]*\s*:[^;,}"]*?(?<![\w-])-\.?\d           # in a stylesheet
    | \b(?:margin\w*|m[trblxy]?)\s*:\s*["']?-\.?\d        # in a style object
    | (?<![\w-])(?:-m[trblxyse]?-|m[trblxyse]?-\[-)       # as a Tailwind class
    | (?<![\w-])![a-z]+-[\w\[] | -[\w.]*[\w\]]!(?=[\s"'`])  # an important class, in Tailwind 3 and 4
    """,
    re.VERBOSE,
)
_WITHOUT_DEV_TOOLS = "nextjs-portal { display: none !important }"
_TEXTS = Path(__file__).with_name("texts.js")
Layer = dict[str, Any]


@dataclass(frozen=True)
class SetText:
    """A text in a design or on a page. Its box may be wider or taller than its words, so it has several anchors."""

    words: str
    size: float
    left: float
    top: float
    width: float
    height: float
    line_height: float

    @property
    def spelling(self) -> str:
        return re.sub(r"\s", "", self.words).lower()

    def is_placed_like(self, other: "SetText") -> bool:
        across = min(abs(self.left - other.left + part * (self.width - other.width)) for part in (0, 0.5, 1))
        spare = (self.height - other.height, self.line_height - other.line_height)
        down = min(abs(self.top - other.top + height / 2) for height in spare)
        return max(across, down) <= PLACE_TOLERANCE and abs(self.size - other.size) < SIZE_TOLERANCE


@dataclass(frozen=True)
class Nearness:
    texts: int
    """The design's texts whose words are on the page."""
    placed: int
    differing: float
    """The share of the design's pixels."""
    shortcuts: int
    """Uses of `!important`, absolute positions, translations and negative margins."""

    def is_no_worse_than(self, before: "Nearness") -> bool:
        return (
            self.placed >= before.placed
            and self.differing <= before.differing + PIXEL_NOISE
            and self.shortcuts <= before.shortcuts
        )


def measure(draft: Draft, root: Path, browser: str, url: str | None = None) -> Nearness:
    """Measure the draft's page as it now is in the project at `root`. `url` is its dev server's, if it has one."""
    width, height = (round(side) for side in draft.frame["frame"])
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=browser, args=["--font-render-hinting=none"])
        page = chromium.new_page(viewport={"width": width, "height": min(height, TALLEST_VIEWPORT)})
        if url:
            _open_served(page, url)
        else:
            page.goto((root / "index.html").as_uri())
        shown = page.evaluate(f"async () => {{ {_TEXTS.read_text(encoding='utf-8')}; return shownTexts(); }}")
        screenshot = Image.open(io.BytesIO(page.screenshot(full_page=True)))
        chromium.close()
    on_page = defaultdict(list)
    for text in (SetText(**fields) for fields in shown):
        on_page[text.spelling].append(text)
    wanted = [text for text in _design_texts(draft) if text.spelling in on_page]
    return Nearness(
        texts=len(wanted),
        placed=sum(any(map(text.is_placed_like, on_page[text.spelling])) for text in wanted),
        differing=_differing(draft.design / "figma.png", screenshot, (width, height)),
        shortcuts=sum(map(count_shortcuts, source_texts(root).values())),
    )


def count_shortcuts(source: str) -> int:
    return len(_SHORTCUT.findall(source))


def _open_served(page: Page, url: str) -> None:
    """A page that never draws is measured as it is, and so counts as harmed."""
    page.set_default_timeout(SERVER_SECONDS * 1000)
    page.goto(url, wait_until="networkidle")
    with suppress(PageTimeout):
        page.wait_for_function("document.body.innerText.trim()")
    page.reload(wait_until="networkidle")  # The first load may have paused while the server bundled its packages.
    page.add_style_tag(content=_WITHOUT_DEV_TOOLS)


def _design_texts(draft: Draft) -> Iterator[SetText]:
    layers: dict[str, Layer] = {}

    def note(value: Layer) -> Layer:
        if "absoluteBoundingBox" in value:
            layers[value["id"]] = value
        return value

    json.loads((draft.design / "design.json").read_bytes(), object_hook=note)
    waiting = [layers[draft.frame["node"]]]
    frame = waiting[0]["absoluteBoundingBox"]
    while waiting:
        layer = waiting.pop()
        if not (layer.get("visible", True) and (box := layer.get("absoluteBoundingBox"))):
            continue
        waiting += layer.get("children", [])
        left, top = box["x"] - frame["x"], box["y"] - frame["y"]
        if layer["type"] == "TEXT" and 0 <= left < frame["width"] and 0 <= top < frame["height"]:
            size, line = layer["style"]["fontSize"], layer["style"].get("lineHeightPx", 0)
            yield SetText(layer["characters"], size, left, top, box["width"], box["height"], line)


def _differing(render: Path, screenshot: Image.Image, size: tuple[int, int]) -> float:
    with Image.open(render) as drawn:
        design = Image.new("RGB", drawn.size, "white")
        design.paste(drawn, mask=drawn.convert("RGBA"))
    pictures = (design.resize(size, Image.Resampling.BOX), screenshot.convert("RGB").crop((0, 0, *size)))
    apart = ImageChops.difference(*(picture.filter(ImageFilter.BoxBlur(1)) for picture in pictures))
    return float(np.mean(np.asarray(apart).max(axis=2) > PLAINLY))
