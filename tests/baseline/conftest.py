from tests.proving.conftest import one_browser, plans, saved_design

__all__ = ["one_browser", "plans", "saved_design"]
