"""A server's counts for each of the last days, which /stats shows."""

from collections import Counter
from dataclasses import dataclass, field

from bot.engine.brief import Action
from bot.engine.decision import Decision, Outcome, Reason

DAYS_KEPT = 14


@dataclass(slots=True)
class DayTally:
    messages: int = 0  # by people, where it speaks unprompted or is in shadow mode
    awaited: int = 0  # unprompted messages that could be answered, which a reaction cannot
    answered: int = 0
    sent: Counter[Action] = field(default_factory=Counter)
    shadowed: Counter[Action] = field(default_factory=Counter)
    refused: Counter[Reason] = field(default_factory=Counter)

    def count(self, decision: Decision) -> None:
        if decision.reason:
            self.refused[decision.reason] += 1
        else:
            (self.sent if decision.outcome is Outcome.SPOKE else self.shadowed)[decision.action] += 1


@dataclass(slots=True)
class Tally:
    """Stored whole."""

    server: int
    days: dict[int, DayTally] = field(default_factory=dict)  # by the ordinal of the local date

    def on(self, day: int) -> DayTally:
        if day not in self.days:
            self.days = {kept: counts for kept, counts in self.days.items() if kept > day - DAYS_KEPT}
            self.days[day] = DayTally()
        return self.days[day]
