"""The encrypted database, and what is kept in it."""
