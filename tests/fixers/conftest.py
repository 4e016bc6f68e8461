from tests.sources.conftest import one_browser

__all__ = ["one_browser"]
