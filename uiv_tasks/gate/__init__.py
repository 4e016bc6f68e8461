"""The verify-fix loop, what people decide, and the gate before code review."""
