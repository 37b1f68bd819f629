"""Long-term memory: what is kept of finished conversations, and how it is found again."""
