"""Sizes past which input is refused. All are far above real use; docs/formats.md lists them."""

MAX_YAML_BYTES = 1_000_000
MAX_YAML_DEPTH = 50
MAX_YAML_VALUES = 100_000
"""Counted with aliases expanded."""
MAX_VARIANTS = 1_000
"""Of one recipe."""
MAX_TOKENS_BYTES = 10_000_000
MAX_TOKENS_DEPTH = 50
"""Of groups or rules in a tokens file, and of a chain of aliases."""
MAX_JSON_BYTES = 200_000_000
MAX_JSON_CONTAINERS = 10_000_000
"""Objects and lists. Each takes far more memory than its text."""
MAX_LAYER_DEPTH = 100
MAX_LAYERS = 100_000
MAX_IMAGE_BYTES = 500_000_000
MAX_IMAGE_PIXELS = 150_000_000
MAX_PAGE_HEIGHT = 50_000
MAX_ELEMENTS = 50_000
MAX_ELEMENT_DEPTH = 200
MAX_STYLE_BYTES = 20_000_000
"""Past this a page is still judged, but its differences name no source."""
