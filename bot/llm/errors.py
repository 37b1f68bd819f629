"""Model errors. No message here may hold chat text, a key, or an endpoint's error text, which can echo both."""

from bot.base.errors import UserError

SYSTEM_TURN = "a system message"
TOOLS = "tools"
EFFORT = "reasoning_effort"
TOKEN_LIMIT = "the token limit"


class ModelError(UserError):
    """The model could not be loaded or did not answer."""

    endpoint_said = ""  # with the key masked; it can echo the prompt, so only `doctor` shows it


class DownError(ModelError):
    """The model is unavailable whatever the prompt, so a fallback may take over. Not raised for a refused prompt."""


class AccountError(DownError):
    """The key or the credit was refused, so asking again would not help."""


class TransientError(DownError):
    """A temporary failure that is worth a retry, such as a rate limit or a server error."""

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
    """A background call was cancelled to make way for a reply. It is not a model failure."""
