"""Utilities that every layer may use: errors, time, background tasks and logging."""
