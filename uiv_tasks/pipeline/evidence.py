"""The evidence gate: nothing is judged until all six files exist, parse and agree with each other."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

import msgspec

from uiv_tasks.formats.design import DesignNodes, DesignSource
from uiv_tasks.formats.page import Measurements
from uiv_tasks.model.errors import Blocker
from uiv_tasks.model.evidence import Evidence
from uiv_tasks.pipeline.soundness import measurement_fault, screenshot_fault
from uiv_tasks.workspace import fingerprint
from uiv_tasks.workspace.layout import A11Y, ACTUAL, EXPECTED, NODES, SOURCE, STYLES, Iteration

Stored = TypeVar("Stored", DesignSource, DesignNodes, Measurements)
_source = msgspec.json.Decoder(DesignSource).decode
_page = msgspec.json.Decoder(Measurements).decode
_nodes = lru_cache(maxsize=1)(msgspec.json.Decoder(DesignNodes).decode)
"""Each stage reads them, and so does the next pass. The result is shared: copy to change."""


class BadEvidence(Exception):
    def __init__(self, path: Path, fault: str) -> None:
        super().__init__(f"{path.name} {fault}.")
        self.path = path

    def blocker(self, step: str, next: str) -> Blocker:
        return Blocker("evidence_invalid" if self.path.exists() else "evidence_missing", step, str(self), next)


def read_reference(folder: Path) -> tuple[DesignSource, DesignNodes]:
    source, nodes = _decoded(folder / SOURCE, _source), _decoded(folder / NODES, _nodes)
    _check_unchanged(folder / EXPECTED, source.image_sha256, SOURCE)
    return source, nodes


def read_evidence(iteration: Iteration) -> Evidence:
    """Raises `BadEvidence`."""
    source, nodes = read_reference(iteration.reference)
    styles, actual = iteration.path / STYLES, iteration.path / ACTUAL
    page = _decoded(styles, _page)
    if (stamp := page.stamp) is None:
        raise BadEvidence(styles, "does not say which screenshot it belongs to")
    _check_unchanged(actual, stamp.png_sha256, STYLES)
    _check_unchanged(iteration.path / A11Y, stamp.a11y_sha256, STYLES)
    if fault := measurement_fault(page):
        raise BadEvidence(styles, fault)
    if fault := screenshot_fault(actual, page, None if stamp.selector else source.width):
        raise BadEvidence(actual, fault)
    return Evidence(source, nodes, iteration.reference / EXPECTED, page, actual)


def _decoded(path: Path, decode: Callable[[bytes], Stored]) -> Stored:
    try:
        stored = decode(path.read_bytes())
    except FileNotFoundError as error:
        raise BadEvidence(path, "is missing") from error
    except (OSError, ValueError, RecursionError) as error:
        raise BadEvidence(path, f"cannot be read: {getattr(error, 'strerror', error)}") from error
    if stored.format != 1:
        raise BadEvidence(path, f"has format {stored.format}, and this uiv reads format 1")
    return stored


def _check_unchanged(path: Path, sha256: str, named_in: str) -> None:
    if not path.exists():
        raise BadEvidence(path, "is missing")
    if fingerprint.of_file(path) != sha256:
        raise BadEvidence(path, f"is not the file that {named_in} was written with")
