"""Decides when to speak. Pure and synchronous: time and randomness come in as arguments."""
