"""The one kind of error that people are shown."""


class UserError(Exception):
    """Something a person can fix. Its message names the cause and the remedy, and is shown with no traceback."""
