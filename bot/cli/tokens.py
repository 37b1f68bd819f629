"""Reads each persona's Discord token."""

import logging

from bot.base.errors import UserError
from bot.config.bundle import Config
from bot.config.secrets import read_secret
from bot.config.settings import PersonaEntry

log = logging.getLogger(__name__)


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
