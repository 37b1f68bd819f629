"""Reads the docs that a server names, and keeps them current."""
