"""Triggers: the code that proposes messages. A trigger can only propose."""
