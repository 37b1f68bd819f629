"""Discord's events as the engine's. Each `on_` method takes the discord.py event of its name, and never waits."""
