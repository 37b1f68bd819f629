"""Rule-based text parsing. Pure functions, each linear in the length of its text."""
