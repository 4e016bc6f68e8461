"""Matchers for a design that has its layers."""
