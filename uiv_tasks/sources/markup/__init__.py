"""The project's components and templates, parsed: their tags, and which tag rendered an element."""
