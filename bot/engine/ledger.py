"""The unprompted messages of the last day, in a channel or a server."""

from dataclasses import dataclass, field

from bot.config.values import DAY_S


@dataclass(frozen=True, slots=True)
class Spend:
    at: float
    opener: bool
    shadow: bool  # kept apart, so that a trial in shadow mode neither uses nor is spared the real budget


@dataclass(slots=True)
class Ledger:
    spends: list[Spend] = field(default_factory=list)

    def add(self, spend: Spend) -> None:
        self.spends = [old for old in self.spends if spend.at - old.at < DAY_S]
        self.spends.append(spend)

    def last_day(self, now: float, shadow: bool) -> list[Spend]:
        return [spend for spend in self.spends if spend.shadow == shadow and spend.at + DAY_S > now]
