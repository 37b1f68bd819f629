"""Event handlers, which apply each event to the engine's state."""
