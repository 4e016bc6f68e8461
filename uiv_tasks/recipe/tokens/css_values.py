"""A DTCG value as CSS would write it."""

from typing import Any

_FUNCTIONS = {"hsl": "%", "hwb": "%", "lab": "", "lch": "", "oklab": "", "oklch": ""}
"""The colour spaces that have a function of their own, with the unit of their second and third component."""
_LARGEST = 1e39  # Figma writes a pill's radius as the largest 32-bit float


def as_css(value: Any, kind: str) -> str:
    """Return nothing for a value that no single property takes, such as typography. Raises `ValueError`."""
    if isinstance(value, dict) and (kind == "color" or "colorSpace" in value):
        return _color(value)
    if isinstance(value, dict) and (kind == "dimension" or "unit" in value):
        if not _is_number(value.get("value")) or not isinstance(value.get("unit"), str):
            raise ValueError('is not a dimension. Write it like {"value": 16, "unit": "px"}.')
        return f"{value['value']:g}{value['unit']}"
    if value is None:
        raise ValueError("has no value. Give it one, or remove it.")
    if _is_number(value):
        return f"{value:g}"
    if kind == "fontFamily" and isinstance(value, list) and value:
        value = value[0]
    return value.strip() if isinstance(value, str) else ""


def _color(value: dict[str, Any]) -> str:
    space, components, alpha = value.get("colorSpace"), value.get("components"), value.get("alpha", 1)
    numbers = [0 if one == "none" else one for one in components] if isinstance(components, list) else []
    if _is_number(alpha) and isinstance(space, str) and len(numbers) == 3 and all(map(_is_number, numbers)):
        unit = _FUNCTIONS.get(space, "")
        inside = f"{numbers[0]:f} {numbers[1]:f}{unit} {numbers[2]:f}{unit} / {alpha:f}"
        return f"{space}({inside})" if space in _FUNCTIONS else f"color({space} {inside})"
    if _is_number(alpha) and isinstance(fallback := value.get("hex"), str):
        return fallback if alpha >= 1 else f"{fallback[:7]}{round(max(0, alpha) * 255):02x}"
    raise ValueError('is not a colour. Write it like {"colorSpace": "srgb", "components": [1, 0, 0]} or "#ff0000".')


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) <= _LARGEST
