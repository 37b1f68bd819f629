"""Reads and saves tokens and API keys, which come only from the environment or the .env beside the config."""

import logging
import os
import re
from pathlib import Path

import dotenv

from bot.base.errors import UserError
from bot.config.bundle import Config
from bot.config.settings import PersonaEntry

log = logging.getLogger(__name__)


def read_secret(config: Config, name: str) -> str | None:
    """Reads a variable from the environment, else from .env. A blank value counts as unset."""
    if value := os.environ.get(name, "").strip():
        return value
    path = config.folder / ".env"
    try:
        values = dotenv.dotenv_values(path, interpolate=False, encoding="utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise _unusable(path, "read", error) from None
    return (values.get(name) or "").strip() or None


def save_secret(config: Config, name: str, value: str) -> Path:
    """Sets one variable in .env, keeps its other lines, and leaves the file readable by its owner alone."""
    path = config.folder / ".env"
    # Bare where that is safe, because `docker run --env-file` takes quotes as part of the value.
    quote_mode = "never" if re.fullmatch(r"[\w.+/=-]+", value) else "always"
    try:
        target = path.resolve()
        target.touch(mode=0o600)
        target.chmod(0o600)
        dotenv.set_key(target, name, value, quote_mode=quote_mode)
    except (OSError, UnicodeError) as error:
        raise _unusable(path, "write", error) from None
    return path


def _unusable(path: Path, verb: str, error: OSError | UnicodeError) -> UserError:
    if isinstance(error, OSError):
        return UserError(f"cannot {verb} {path}: {error.strerror}. Check its permissions.")
    return UserError(f"{path} is not UTF-8 text; save it as UTF-8")


def any_token(config: Config) -> bool:
    return any(read_secret(config, entry.token_env) for entry in config.settings.personas)


def read_tokens(config: Config) -> dict[PersonaEntry, str]:
    """Reads each persona's token, and logs those without one. Raises UserError if none is set or two are the same."""
    entries, env_file = config.settings.personas, config.folder / ".env"
    owners: dict[str, PersonaEntry] = {}
    for entry in entries:
        if token := read_secret(config, entry.token_env):
            first = owners.setdefault(token, entry)
            if first is not entry:
                raise UserError(
                    f"{first.token_env} and {entry.token_env} hold the same token, so {first.preset} and "
                    f"{entry.preset} would be one account. Create an application for each persona."
                )
    if not owners:
        raise UserError(
            f"there is no Discord token. Put {entries[0].token_env}=... in {env_file} or in the environment, "
            "or start `chimein run` in a terminal to be walked through creating the bot."
        )
    for entry in entries:
        if entry not in owners.values():
            log.error("%s is not running: it has no token. Put %s=... in %s", entry.preset, entry.token_env, env_file)
    return {entry: token for token, entry in owners.items()}
