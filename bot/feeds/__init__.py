"""Polls the admin's RSS and Atom feeds, and picks an item that fits a room's conversation."""
