"""How often one member or server may do what holds up the database for everyone."""

import math

from bot.config.values import HOUR_S, MINUTE_S
from bot.errors import UserError


class HourlyRate:
    def __init__(self, most: int, what: str) -> None:
        self._most = most
        self._what = what
        self._uses: list[tuple[float, int]] = []  # when and by whom, oldest first

    def spend(self, who: int, now: float) -> None:
        """Raises `UserError` past the limit. A refusal is not a use."""
        self._uses = [(at, user) for at, user in self._uses if now - at < HOUR_S]
        own = [at for at, user in self._uses if user == who]
        if len(own) >= self._most:
            wait_min = math.ceil((own[0] + HOUR_S - now) / MINUTE_S)
            raise UserError(
                f"{self._what} {self._most} times an hour. Nothing was changed; try again in {wait_min} min."
            )
        self._uses.append((now, who))
