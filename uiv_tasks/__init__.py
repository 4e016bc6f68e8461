"""uiv: does this page match its Figma design?"""

from typing import TYPE_CHECKING

__version__ = "0.2.0"
__all__ = ["Result", "UsageError", "verify"]

if TYPE_CHECKING:
    from uiv_tasks.api import Result, UsageError, verify
else:

    def __getattr__(name):
        """The API is loaded on first use, since every command imports this module."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from uiv_tasks import api

        return getattr(api, name)
