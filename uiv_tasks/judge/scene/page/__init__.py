"""Reading the measured page as visible things."""
