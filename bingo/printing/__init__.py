"""Laying a deck out as a PDF. Needs the `print` extra."""
