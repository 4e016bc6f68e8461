"""Opening a page, waiting until it is still, and acting on it."""
