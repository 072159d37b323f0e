"""Trusted comparison of plain data."""
