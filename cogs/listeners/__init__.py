"""Turns Discord's events into the engine's. Each `on_` method handles the event of its name, synchronously."""
