"""Reads context from Discord for the writer: pins, events, files, linked messages and search results."""
