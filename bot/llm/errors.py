"""Why a model gave no answer. No message here may hold chat text, a key, or an endpoint's words, which echo both."""

from bot.errors import UserError


class ModelError(UserError):
    """The model could not be loaded or did not answer."""


class AccountError(ModelError):
    """The key or the credit was refused, so asking again would not help."""


class TransientError(ModelError):
    """A failure that may be gone in a moment."""

    def __init__(self, message: str, retry_after_s: float | None = None) -> None:
        super().__init__(message)
        self.retry_after_s = retry_after_s


class ParameterError(ModelError):
    """The endpoint does not take one of the request's parameters."""

    def __init__(self, message: str, parameter: str) -> None:
        super().__init__(message)
        self.parameter = parameter


class OverloadError(ModelError):
    """The call was dropped from the queue, and never made."""


class PreemptedError(ModelError):
    """Background work gave way to a reply. Nothing is broken."""
