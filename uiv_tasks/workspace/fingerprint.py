"""Fingerprints of content alone, so that they hold in a clone."""

import hashlib
from pathlib import Path

import msgspec

_FIRST_KEYS = frozenset(
    """account action attr auth basic body budget clock color color_scheme command components content_type design device
    direction figma figma_via file fixer image json label length local_storage locale method node nodes origins password
    plan requires_text reviewer routes rulings scale selector sources status steps storage_state task timeout tolerances
    url username value viewport_height viewport_width""".split()  # noqa: SIM905
)
"""The settings of 0.1.0, whose fingerprints hold each of them even at its default. Never add to these."""


def of_bytes(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def of_file(path: Path) -> str:
    """Empty for a file that cannot be read."""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return ""


def of_values(*values: object) -> str:
    return of_bytes(msgspec.json.encode(values, order="deterministic"))


def settings(value: object) -> object:
    """Return a recipe or rules for `of_values`, in a form that stays the same when uiv gains a key with a default."""
    if isinstance(value, list):
        return [settings(entry) for entry in value]
    if not isinstance(value, msgspec.Struct):
        return value
    always = () if value.__struct_config__.omit_defaults else _FIRST_KEYS
    kept = {
        field.encode_name: msgspec.Raw(msgspec.json.encode(settings(getattr(value, field.name)), order="deterministic"))
        for field in msgspec.structs.fields(value)
        if field.name in always or getattr(value, field.name) != _default(field)
    }
    return msgspec.Raw(msgspec.json.encode(kept))


def _default(field: msgspec.structs.FieldInfo) -> object:
    return field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
