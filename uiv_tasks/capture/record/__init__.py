"""Measuring and shooting a page that is at rest."""
