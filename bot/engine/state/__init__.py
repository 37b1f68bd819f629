"""The engine's state."""
