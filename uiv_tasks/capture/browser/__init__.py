"""The life of the browser: finding, starting, keeping and ending it."""
