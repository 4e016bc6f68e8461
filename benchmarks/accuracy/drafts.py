"""Pages that were written for a design without uiv, and scratch projects that verify them."""

import json
import os
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click
import yaml
from PIL import Image

from benchmarks.accuracy.cases import CHECKOUT

OWN_DRAFTS, OWN_PAGES = CHECKOUT / "benchmarks" / "drafts", CHECKOUT / "benchmarks" / "pages"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "uiv"
SOURCES = (".html", ".css", ".scss", ".js", ".mjs", ".jsx", ".ts", ".tsx", ".vue", ".svelte")
GENERATED = ("specifications", ".uiv", "node_modules", ".next")
SERVER_SECONDS = 120  # a dev server compiles a page when it is first asked for it


@dataclass(frozen=True)
class Draft:
    name: str
    site: Path
    design: Path
    """The folder with `design.json`, `figma.png` and `case.yml`."""
    spec: dict[str, Any]
    """Its `draft.yml`."""
    manifest: Path | None = None
    """The `package.json` of a draft that needs a dev server."""

    @property
    def frame(self) -> dict[str, Any]:
        """The design's `node`, `scale` and size."""
        return yaml.safe_load((self.design / "case.yml").read_bytes())

    def project(self, root: Path, *, image_only: bool = False) -> Path:
        """Make a project at `root` that holds a static page and one recipe."""
        self.lay_out(root)
        self.write_recipe(root, "page", image_only=image_only)
        return root

    def lay_out(self, root: Path) -> None:
        """Write the page into `root`, with its pictures and fonts."""
        for source in (path for path in self.site.rglob("*") if path.is_file()):
            _new_file(root / source.relative_to(self.site)).write_bytes(source.read_bytes())
        for name, (x, y, width, height) in self.spec.get("pictures", {}).items():
            with Image.open(self.design / "figma.png") as render:
                render.crop((x, y, x + width, y + height)).convert("RGB").save(_new_file(root / name))
        for name, (width, height) in self.spec.get("blanks", {}).items():
            _save_blank(_new_file(root / name), width, height)
        for package, names in self.spec.get("font_files", {}).items():
            with tarfile.open(_packed(package)) as files:
                for name in names:
                    _new_file(root / "fonts" / name).write_bytes(files.extractfile(f"package/files/{name}").read())

    def write_recipe(self, root: Path, item: str, url: str | None = None, *, image_only: bool = False) -> None:
        """`url` is the dev server's, if there is one."""
        sources = [f"/{name}" for name in source_texts(root)]
        page = {"url": url, "timeout": SERVER_SECONDS} if url else {"url": "index.html"}
        recipe = {**page, "sources": sources, **self._reference(image_only)}
        _new_file(root / "recipes" / f"{item}.yml").write_text(yaml.safe_dump(recipe), encoding="utf-8")

    def _reference(self, image_only: bool) -> dict[str, Any]:
        """An image has no layers, so the rulings and the stand-in fonts, which name layers, go with them."""
        image = {"image": str(self.design / "figma.png")}
        if image_only:
            return {"design": image | {"scale": self.frame["scale"]}}
        design = image | {"nodes": str(self.design / "design.json"), "node": self.frame["node"]}
        return {"design": design} | {key: self.spec[key] for key in ("rulings", "fonts") if self.spec.get(key)}


def static(folder: Path, designs: Path, names: tuple[str, ...] = ()) -> list[Draft]:
    """Return those of the drafts in `folder` that need no dev server."""
    return find(folder, designs, names, only_static=True)


def find(folder: Path, designs: Path, names: tuple[str, ...] = (), *, only_static: bool = False) -> list[Draft]:
    """Return the drafts in `folder`, and say why any cannot be had. `design` starts at `designs`."""
    if not folder.is_dir():
        click.echo(f"No drafts at {folder}: they are skipped. They lie beside the folder that --corpus names.")
    found = []
    for file in sorted(folder.glob("*/draft.yml")):
        spec, name = yaml.safe_load(file.read_bytes()), file.parent.name
        site = folder / spec.get("page", f"{name}/page")
        draft = Draft(name, site, (designs / spec["design"]).resolve(), spec, _manifest(site, folder))
        if names and name not in names or only_static and draft.manifest:
            continue
        if lacking := next(_lacks(draft), None):
            click.echo(f"{folder.name}/{name} is skipped: {lacking}.")
        else:
            found.append(draft)
    return found


def source_texts(root: Path) -> dict[str, str]:
    """Return the page's markup, styles and scripts by their paths, without what tools have written beside them."""
    files = []
    for folder, inner, names in os.walk(root):
        inner[:] = [name for name in inner if name not in GENERATED]
        files += [Path(folder, name) for name in names if name.endswith(SOURCES)]
    return {file.relative_to(root).as_posix(): file.read_text(encoding="utf-8") for file in sorted(files)}


def uiv(command: str, root: Path, env: Mapping[str, str] | None = None) -> dict[str, Any]:
    """Return the report of a project's only item."""
    (report,) = uiv_reports(command, root, env=env).values()
    return report


def uiv_reports(command: str, root: Path, *flags: str, env: Mapping[str, str] | None = None) -> dict[str, Any]:
    """Run `uiv verify` or `uiv fix` in a new process, and return each item's report, whatever the verdict."""
    arguments = [sys.executable, "-m", "uiv_tasks", command, "--json", *flags]
    run = subprocess.run(arguments, cwd=root, env=env, capture_output=True, text=True)
    printed = json.loads(run.stdout) if run.stdout.startswith(("{", "[")) else {}
    reports = printed if isinstance(printed, list) else [printed]
    if not all("verdict" in report for report in reports):
        raise click.ClickException(f"uiv {command} gave no verdict in {root}:\n{(run.stdout + run.stderr)[-2000:]}")
    return {report["item"]: report for report in reports}


def _manifest(site: Path, folder: Path) -> Path | None:
    """A Vite page with no `package.json` of its own takes the one that lies beside all the drafts."""
    if (site / "package.json").exists():
        return site / "package.json"
    return folder / "package.json" if any(site.glob("vite.config.*")) else None


def _lacks(draft: Draft) -> Iterator[str]:
    if not (needed := draft.manifest or draft.site / "index.html").exists():
        yield f"there is no {needed}"
    if not (draft.design / "case.yml").exists():
        yield f"its design is not at {draft.design}"
    for package in draft.spec.get("font_files", {}):
        if not _packed(package):
            yield f"npm is missing, or could not fetch {package}"


def _packed(package: str) -> Path | None:
    """Return the archive of an npm package, which is fetched once."""
    archive = CACHE / "fonts" / f"{package.lstrip('@').replace('/', '-').replace('@', '-')}.tgz"
    if not archive.exists() and (npm := shutil.which("npm")):
        subprocess.run([npm, "pack", package], cwd=_new_file(archive).parent, capture_output=True, check=False)
    return archive if archive.exists() else None


def _save_blank(path: Path, width: int, height: int) -> None:
    """A picture that is left out still takes its room."""
    if path.suffix == ".svg":
        svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"/>'
        path.write_text(svg, encoding="utf-8")
    else:
        Image.new("RGBA", (width, height)).save(path)


def _new_file(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path
