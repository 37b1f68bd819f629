"""Slash commands, one file each. Each has a `register`, which tree.py calls for every persona."""
