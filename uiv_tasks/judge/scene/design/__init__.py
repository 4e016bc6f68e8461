"""Reading Figma layers as visible things."""
