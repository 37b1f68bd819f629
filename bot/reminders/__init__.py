"""Reminders: a punctual path of their own, past the engine and the model."""
