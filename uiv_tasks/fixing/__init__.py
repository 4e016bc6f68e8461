"""The verify-fix loop."""
