"""Turns the engine's brief into words: prompt, completion, clean-up, checks."""
