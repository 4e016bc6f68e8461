"""Designs with a faithful page, and variants of that page with known answers."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

CHECKOUT = Path(__file__).resolve().parents[2]
Files = dict[str, str]
"""New text for some of a page's files."""


@dataclass(frozen=True)
class Fault:
    name: str
    files: Files
    where: str
    """A selector for the elements at fault."""
    category: str = ""
    expected: str | None = None
    actual: str | None = None
    one_value: bool = False
    """One CSS value repairs it."""


@dataclass(frozen=True)
class Case:
    name: str
    site: Path
    """The folder that is copied, with everything that the page needs."""
    page: str
    stylesheet: str
    design: dict[str, Any]
    rulings: list[dict[str, str]] = field(default_factory=list)
    harmless: dict[str, Files] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)
    image_scale: float | None = None
    """Set where the design's picture alone can be judged: it has no margin and needs no ruling."""

    def text(self, file: str) -> str:
        return (self.site / file).read_text(encoding="utf-8")


def demo() -> Case:
    site = CHECKOUT / "recipes" / "demo"
    design = {"nodes": str(site / "design/landing.json"), "image": str(site / "design/landing.png")}
    return Case("demo", site, "page/index.html", "page/styles.css", design, image_scale=2)


def corpus(folder: Path) -> list[Case]:
    return [_case(file.parent) for file in sorted(folder.glob("*/case.yml"))]


def _case(folder: Path) -> Case:
    spec = yaml.safe_load((folder / "case.yml").read_text(encoding="utf-8"))
    site = folder / "page"
    faults = [
        Fault(
            fault["id"],
            _edited(site, fault["edits"]),
            fault["where"],
            fault["category"],
            *(str(fault[key]) if key in fault else None for key in ("expected", "actual")),
            one_value=bool(fault.get("css_value")),
        )
        for fault in spec["faults"]
    ]
    return Case(
        name=folder.name,
        site=site,
        page="index.html",
        stylesheet="style.css",
        design={"nodes": str(folder / "design.json"), "image": str(folder / "figma.png"), "node": spec["node"]},
        rulings=spec.get("rulings") or [],
        harmless={rewrite["id"]: _edited(site, rewrite["edits"]) for rewrite in spec["harmless"]},
        faults=faults,
        image_scale=None if spec.get("rulings") or spec.get("origin") else spec["scale"],
    )


def _edited(site: Path, edits: list[dict[str, str]]) -> Files:
    files: Files = {}
    for edit in edits:
        before = files.get(edit["file"]) or (site / edit["file"]).read_text(encoding="utf-8")
        files[edit["file"]] = before.replace(edit["old"], edit["new"])
    return files
