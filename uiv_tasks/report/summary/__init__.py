"""Renderers of where all items stand: `markdown`, `junit`, `index` and `github`."""
