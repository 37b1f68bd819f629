"""The admin's RSS and Atom feeds, and the choice of an item that fits a room."""
