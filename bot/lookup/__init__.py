"""Retrieves context for the writer before the model is called."""
