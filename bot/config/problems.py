"""Error types and messages for mistakes in a YAML file."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches

from pydantic_core import ErrorDetails

from bot.base.errors import UserError

MOST_SHOWN = 10
LONGEST_QUOTE = 60
SECRET_PASTED = (
    "this looks like a token or API key, and those never go in YAML; put it in .env as NAME=value, "
    "and give only that NAME in token_env or api_key_env"
)

# Secrets of a shape that we do not know still hold a long unbroken run, which no word or Discord id does.
_OPAQUE_RUN = re.compile(r"[A-Za-z0-9]{24,}")


@dataclass(frozen=True, slots=True, order=True)
class Problem:
    line: int
    cause: str


class ConfigError(UserError):
    """An error that lists one file's mistakes, each with its line number."""

    def __init__(self, name: str, problems: Iterable[Problem]) -> None:
        found = sorted(set(problems))
        lines = [f"{name}, line {each.line}: {_OPAQUE_RUN.sub('…', each.cause)}" for each in found[:MOST_SHOWN]]
        if len(found) > MOST_SHOWN:
            lines.append(f"{name}: and {len(found) - MOST_SHOWN} more")
        super().__init__("\n".join(lines))


def quote(typed: object) -> str:
    text = _OPAQUE_RUN.sub("…", " ".join(str(typed).split()))
    return f"'{text}'" if len(text) <= LONGEST_QUOTE else f"'{text[:LONGEST_QUOTE]}…'"


def suggest(typed: str, choices: Iterable[str], cutoff: float = 0.5) -> str:
    """A "did you mean" hint with the closest choice, or a list of all choices if none is close."""
    known = list(choices)
    nearest = get_close_matches(typed.lower()[:LONGEST_QUOTE], known, n=1, cutoff=cutoff)
    return f"did you mean '{nearest[0]}'?" if nearest else f"choose from {', '.join(known)}"


def explain(error: ErrorDetails) -> str:
    """Rewords a pydantic validation error for someone who edits YAML."""
    kind, typed, context = error["type"], error["input"], error.get("ctx", {})
    key = ".".join(str(part) for part in error["loc"] if isinstance(part, str) and part != "[key]")
    if kind == "missing":
        return f"{key} is missing; add it"
    if kind == "value_error":
        cause = str(context["error"]).replace(f"'{typed}'", quote(typed))
    elif kind == "enum":
        choices = re.findall(r"'(\w+)'", context["expected"])
        cause = f"{quote(typed)} is not one of {', '.join(choices)}"
        if get_close_matches(str(typed).lower(), choices, cutoff=0.5):
            cause += f"; {suggest(str(typed), choices)}"
    elif kind in ("int_parsing", "int_parsing_size") and (key.endswith((".members", ".roles")) or _is_id(error)):
        cause = f"{quote(typed)} is not a Discord id; switch on Developer Mode in Discord, then right-click and Copy ID"
    elif kind == "float_parsing":
        cause = f"{quote(typed)} is not a number; write it with a decimal point and no unit, like 0.6"
    elif kind == "int_parsing":
        cause = f"{quote(typed)} is not a whole number; write digits only, like 20"
    elif kind == "bool_parsing":
        cause = f"{quote(typed)} is neither true nor false"
    elif kind == "model_type":
        cause = f"expected 'key: value' lines, with a space after each colon, but found {quote(typed)}"
    elif kind == "too_short" and not typed:
        cause = "this is empty; fill it in, or leave the key out"
    else:
        cause = re.sub(r"^(Input|String|Value)", quote(typed).replace("\\", "\\\\"), error["msg"])
    return f"{key}: {cause}" if key else cause


def _is_id(error: ErrorDetails) -> bool:
    return error["loc"][-1] == "[key]" or error["loc"][0] == "allowed_servers"
