"""Logging setup. Keeps message text and secrets out of the log at every level, and rate-limits repeated errors."""

import logging
import os
import re
import sys
import threading
import traceback
from collections import Counter
from types import TracebackType

from bot.base.durations import MINUTE_S, format_duration
from bot.base.errors import UserError

log = logging.getLogger(__name__)

OUR_PACKAGES = ("bot", "cogs")
WINDOW_S = 10 * MINUTE_S
MOST_ALIKE = 3  # in a window, with the same words
MOST_FROM_ONE_PLACE = 50  # in a window, from one line of code
_WORDED_BY_CODE = (UserError, AttributeError, ImportError, NameError)


def start_logging() -> None:
    """Configures logging. Libraries stay at WARNING, below which discord.py and httpx log payloads and tokens."""
    handler = logging.StreamHandler()
    handler.setFormatter(DiscreetFormatter("%(asctime)s %(levelname)s %(message)s", datefmt="%F %T"))
    handler.addFilter(_without_library_values)
    handler.addFilter(FloodGate())
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    set_verbose(False)
    logging.getLogger("stamina").setLevel(logging.ERROR)  # whoever retries says so in plainer words
    logging.getLogger("discord.client").addFilter(lambda record: "voice will NOT" not in str(record.msg))
    logging.getLogger("discord.shard").addFilter(_without_traceback)
    sys.excepthook = lambda _, error, __: log.critical("It crashed", exc_info=error)
    threading.excepthook = lambda crash: log.error("A thread crashed", exc_info=crash.exc_value)


def set_verbose(verbose: bool) -> None:
    for package in OUR_PACKAGES:
        logging.getLogger(package).setLevel(logging.DEBUG if verbose else logging.INFO)


class DiscreetFormatter(logging.Formatter):
    """Formats tracebacks without most exception messages, which can quote private data."""

    def formatException(
        self, info: tuple[type[BaseException], BaseException, TracebackType | None] | tuple[None, None, None]
    ) -> str:
        chain: list[BaseException] = []
        error = info[1]
        while error is not None and error not in chain:
            chain.append(error)
            error = error.__cause__ if error.__suppress_context__ else error.__context__
        return "\nwhich led to\n".join(_traceback(error) for error in reversed(chain))


def _traceback(error: BaseException) -> str:
    frames = "".join(traceback.format_tb(error.__traceback__))
    text = f"Traceback (most recent call last):\n{frames}{type(error).__name__}"
    if isinstance(error, BaseExceptionGroup):
        return "\nwhich holds\n".join([text, *map(_traceback, error.exceptions)])
    if isinstance(error, OSError) and isinstance(error.errno, int):
        return f"{text}: {os.strerror(error.errno)}"
    codes = [f"{name} {code}" for name in ("status", "code") if isinstance(code := getattr(error, name, None), int)]
    if codes:  # those of an HTTP error or a closed gateway
        return f"{text}: {', '.join(codes)}"
    return f"{text}: {error}" if isinstance(error, _WORDED_BY_CODE) else text


class FloodGate(logging.Filter):
    """Rate-limits repeated warnings and errors. The first line after each window says how many were dropped."""

    def __init__(self) -> None:
        super().__init__()
        self._lock = threading.Lock()
        self._window_ends = 0.0
        self._shown: Counter[object] = Counter()
        self._held = 0

    def filter(self, record: logging.LogRecord) -> bool:
        with self._lock:
            words, note = record.getMessage(), ""
            if record.created >= self._window_ends:
                note = f" [repeated lines left out before this one: {self._held:,}]" if self._held else ""
                self._window_ends, self._shown, self._held = record.created + WINDOW_S, Counter(), 0
            if record.levelno >= logging.WARNING:
                place = (record.pathname, record.lineno)
                alike = (words, record.exc_info and record.exc_info[0])
                left = min(MOST_ALIKE - self._shown[alike], MOST_FROM_ONE_PLACE - self._shown[place])
                if left <= 0:
                    self._held += 1
                    return False
                self._shown.update((alike, place))
                if left == 1:
                    note = f" [repeats are left out for {format_duration(self._window_ends - record.created)}]"
            record.msg, record.args = words + note, None
            return True


def _without_library_values(record: logging.LogRecord) -> bool:
    """Redacts the non-numeric arguments of a library's log record, which can hold payloads or URLs."""
    if record.name == "asyncio":  # it writes out a callback's arguments and a task's exception
        record.msg, record.args = re.split(r"[(<\n]", str(record.msg))[0], None
    elif record.name.partition(".")[0] not in OUR_PACKAGES and isinstance(record.args, tuple):
        record.args = tuple(value if isinstance(value, int | float | None) else "…" for value in record.args)
    return True


def _without_traceback(record: logging.LogRecord) -> bool:
    """Replaces a record's traceback with the exception's name, as discord.py logs each reconnection as a crash."""
    if record.exc_info and (error := record.exc_info[1]):
        record.msg, record.args = f"{record.getMessage()} ({type(error).__name__})", None
        record.exc_info = None
    return True
