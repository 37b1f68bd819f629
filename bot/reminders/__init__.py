"""Stores and delivers reminders, independently of the engine and the model."""
