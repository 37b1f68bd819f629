"""Language practice: phrases that a friend fumbled come back on a spaced-repetition schedule."""
