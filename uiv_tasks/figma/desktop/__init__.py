"""A design from the MCP server of Figma's desktop app, which tells less than the REST API but needs no token."""

from uiv_tasks.figma.desktop.client import UNREACHABLE
from uiv_tasks.figma.desktop.design import fetch

__all__ = ["UNREACHABLE", "fetch"]
