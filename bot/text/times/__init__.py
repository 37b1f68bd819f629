"""Parses English date and time expressions."""
