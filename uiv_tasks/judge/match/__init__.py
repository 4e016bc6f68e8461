"""Finding each visible thing's counterpart, with no hints from the page."""
