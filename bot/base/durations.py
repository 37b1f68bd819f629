"""Reads and writes durations as people type them."""

import re

MINUTE_S = 60
HOUR_S = 3600
DAY_S = 86400
LONGEST_DURATION_S = 366 * DAY_S

_UNIT_S = {
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), 1),
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), MINUTE_S),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), HOUR_S),
    **dict.fromkeys(("d", "day", "days"), DAY_S),
    **dict.fromkeys(("w", "week", "weeks"), 7 * DAY_S),
}
_AMOUNT = r"(\d+(?:\.\d+)?)\s*([a-z]+)\s*"


def parse_duration(value: object) -> float:
    """Parses `300`, `5m`, `5 min` or `1h 30m` into seconds. Raises ValueError."""
    text = str(value).strip().lower()
    if re.fullmatch(r"\d+(\.\d+)?", text):
        seconds = float(text)
    else:
        parts = re.findall(_AMOUNT, text) if re.fullmatch(f"(?:{_AMOUNT})+", text) else []
        if not parts or any(unit not in _UNIT_S for _, unit in parts):
            raise ValueError(f"'{value}' is not a duration; write it like 90s, 5m, 1h 30m or 2d")
        seconds = sum(float(amount) * _UNIT_S[unit] for amount, unit in parts)
    if seconds > LONGEST_DURATION_S:
        raise ValueError(f"'{value}' is too long; a year is the most")
    return seconds


def format_duration(seconds: float) -> str:
    """Formats seconds in the two largest units, such as `1h 30m`, which `parse_duration` can read back."""
    left = round(seconds)
    parts: list[str] = []
    for unit, size in (("d", DAY_S), ("h", HOUR_S), ("m", MINUTE_S), ("s", 1)):
        count, left = divmod(left, size)
        if count or parts:
            parts.append(f"{count}{unit}" if count else "")
    return " ".join(filter(None, parts[:2])) or "0s"
