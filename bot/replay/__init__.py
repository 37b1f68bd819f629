"""A chat log through the real engine, on a virtual clock and with no model."""
