"""Replays a chat log through the real engine, on a virtual clock. It calls a model only for --write."""
