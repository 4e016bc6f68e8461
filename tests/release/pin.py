"""Pin a release: `python -m tests.release.pin CHECKOUT NAME` writes `tests/release/NAME/`, which the tests then find.

CHECKOUT holds the release's code, which must run in this environment. A release is pinned once and never again.
"""

import shutil
import tempfile
from pathlib import Path

import click
import yaml

from tests.release import stored_project
from tests.release.surface import surface_of
from tests.release.user import HERE, UserProject


@click.command()
@click.argument("checkout", type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path))
@click.argument("name")
def pin(checkout, name):
    release = HERE / name
    if release.exists():
        raise click.UsageError(f"{name} is already pinned. Give another name.")
    if not (checkout / "uiv_tasks").is_dir():
        raise click.UsageError(f"{checkout} has no uiv_tasks/. Give the top folder of a checkout.")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder).resolve()
        stored_project.write(UserProject(scratch / "project", checkout))
        facts = surface_of(UserProject.copy_of(scratch, scratch / "copy", checkout))
        shutil.copytree(scratch / "project", release / "project", ignore=shutil.ignore_patterns(".gitignore"))
    listed = {group: _without_implied(found) for group, found in facts.items()}
    (release / "surface.yml").write_text(yaml.safe_dump(listed, default_flow_style=None, width=110), encoding="utf-8")


def _without_implied(facts):
    """`score=number` says that there is a `score`."""
    return sorted(facts - {fact.partition("=")[0] for fact in facts if "=" in fact})


if __name__ == "__main__":
    pin()
