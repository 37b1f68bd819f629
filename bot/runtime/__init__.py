"""Carries out what the engine asks for, for every live front end."""
