"""The model for a one-off command, whose calls count against the same overall cap as the bot's."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import date

import filelock

from bot.base.clock import Clock
from bot.base.errors import UserError
from bot.config.bundle import Config
from bot.config.secrets import read_secret
from bot.llm.completion import Call, Settle
from bot.llm.model import Model, open_model
from bot.llm.spending import Scope, Standing, cap_of, utc_day
from bot.store.line_file import LineFile
from bot.store.spending import BOT_TOTAL_FILE, COMMANDS_TOTAL_FILE, Amount, read_total, write_total

LOCK_WAIT_S = 10


@asynccontextmanager
async def open_metered_model(config: Config) -> AsyncIterator[Model]:
    """Opens the model for a CLI command, under the overall cap. Opens no database, so is safe while the bot runs."""
    async with open_model(config.settings.llm, model_keys(config), CommandMeter(config, Clock())) as model:
        yield model


def model_keys(config: Config) -> dict[str, str]:
    keys = {}
    for place, llm in enumerate(config.settings.llm.models):
        if llm.base_url and (variable := llm.api_key_env):
            keys[variable] = read_secret(config, variable) or ""
            if not keys[variable]:
                raise UserError(
                    f"{'llm.fallback' if place else 'llm'}.api_key_env names {variable}, which is not set. Put "
                    f"{variable}=… in {config.folder / '.env'}, or remove that line if the endpoint needs no key."
                )
    return keys


class CommandMeter:
    """Meters a CLI command's calls against the overall daily cap. Like a reply, it may use all of that cap."""

    def __init__(self, config: Config, clock: Clock) -> None:
        self._folder = config.data_dir
        self._cap = cap_of(config.settings, Scope.OVERALL)
        self._clock = clock

    def check(self, call: Call, tokens: int) -> None:
        day = utc_day(self._clock.now())
        used = sum(
            (read_total(LineFile(self._folder / name), day) for name in (BOT_TOTAL_FILE, COMMANDS_TOTAL_FILE)), Amount()
        )
        Standing(used, self._cap).require_room(Scope.OVERALL, tokens, 100)

    def reserve(self, call: Call, tokens: int) -> Settle:
        day = utc_day(self._clock.now())
        self._add(day, Amount(1, tokens), call)
        return lambda used: self._add(day, Amount(0, used - tokens))

    def _add(self, day: date, amount: Amount, to_check: Call | None = None) -> None:
        if day != utc_day(self._clock.now()):
            return
        line_file = LineFile(self._folder / COMMANDS_TOTAL_FILE)
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with filelock.FileLock(self._folder / f"{COMMANDS_TOTAL_FILE}.lock", timeout=LOCK_WAIT_S):
                if to_check:
                    self.check(to_check, amount.tokens)
                counted = write_total(line_file, day, read_total(line_file, day) + amount)
        except OSError:
            counted = False
        if not counted:
            raise UserError(
                f"cannot count this model call in the data folder {self._folder}. "
                "Check that you can write to it and that its disk has space, or set data_dir to another."
            )
