"""Why a model gave no answer. No message here may hold chat text, a key, or an endpoint's words, which echo both."""

from bot.base.errors import UserError

SYSTEM_TURN = "a system message"
TOOLS = "tools"
EFFORT = "reasoning_effort"
TOKEN_LIMIT = "the token limit"


class ModelError(UserError):
    """The model could not be loaded or did not answer."""

    endpoint_said = ""  # with the key masked; it can echo the prompt, so only `doctor` shows it


class DownError(ModelError):
    """It would have failed whatever it was asked, so a fallback may take over. A refused prompt is not passed on."""


class AccountError(DownError):
    """The key or the credit was refused, so asking again would not help."""


class TransientError(DownError):
    """A failure that may be gone in a moment."""

    def __init__(self, message: str, retry_after_s: float | None = None) -> None:
        super().__init__(message)
        self.retry_after_s = retry_after_s


class RequestError(ModelError):
    """The endpoint refused the request, and might take it in another form."""

    def __init__(self, message: str, blamed: str | None = None) -> None:
        super().__init__(message)
        self.blamed = blamed  # a parameter, TOOLS, SYSTEM_TURN or TOKEN_LIMIT, if the endpoint named one


class ToolCallError(ModelError):
    """The model wrote a tool call that the endpoint itself could not read."""


class OverloadError(ModelError):
    """The call was dropped from the queue, and never made."""


class PreemptedError(ModelError):
    """Background work gave way to a reply. Nothing is broken."""
