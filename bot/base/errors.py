"""The errors that people are shown."""


class UserError(Exception):
    """An error that a person can fix. Its message names the cause and the remedy, and is shown with no traceback."""


class HostError(UserError):
    """An error that only whoever runs the bot can fix. Hidden from members, as it may name the host's files."""


class NotSavedError(UserError):
    """A change was applied in memory but could not be saved, so a restart would lose it."""
