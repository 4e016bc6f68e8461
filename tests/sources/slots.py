"""Slots of a made-up page that has one element, for tests that need no browser."""

from uiv_tasks.formats.cascade import Cascade
from uiv_tasks.formats.page import Element, MeasuredText, Measurements, Origin
from uiv_tasks.formats.proofs import StyleEdit
from uiv_tasks.sources.cascade import Styles
from uiv_tasks.sources.files import Project
from uiv_tasks.sources.writer import SourceWriter

THEME = """@import "tailwindcss";
@theme {
  --color-brand: oklch(62.8% 0.2577 29.23);
  --color-ink: #111111;
  --color-panel: #111111;
  --color-black: #000;
  --spacing-gutter: 1.25rem;
  --radius-lg: 0.5rem;
  --shadow-card: 0 1px 2px rgb(0 0 0 / 0.2);
  --font-display: "Open Sans", sans-serif;
}
"""


def writer_for(root, path=None, line=0, *, tag="p", classes="", words="", callers=()):
    """The page is `<html><p>`, and a dev build says that the `p` is written at `path` and `line`."""
    chain = [(path, line), *callers] if path else []
    origins = [Origin(path=at, line=n, caller=i + 1 if chain[i + 1 :] else -1) for i, (at, n) in enumerate(chain)]
    page = Measurements(
        url="",
        viewport=(800, 600),
        size=(800, 600),
        styles=[{"font-size": "16px", "border-top-width": "1px", "border-left-width": "1px"}],
        elements=[
            Element(parent=-1, tag="html"),
            Element(parent=0, tag=tag, attrs={"class": classes}, origin=bool(path) - 1),
        ],
        texts=[MeasuredText(element=1, text=words, style=0, lines=[], flow=0)],
        origins=origins,
    )
    return SourceWriter(Styles(page, Cascade(sheets=[], rules=[], longhands={})), Project(root, ()))


def edits(slot, wanted, variant="", variable=""):
    given = {"step": 0, "rule": -1, "slot": slot.key, "variant": variant, "variable": variable, "elements": [1]}
    return [StyleEdit(property=name, value=value, actual="", expected=value, **given) for name, value in wanted.items()]


def edited(writer, wanted, slot=-1, **keys):
    """The text of the slot's file once it has these longhands."""
    slot = writer.slots.of(1)[slot]
    return next((new.text for _, new in writer.files(edits(slot, wanted, **keys))), slot.file.text)
