"""A server's daily statistics, which /stats shows."""

from collections import Counter
from dataclasses import dataclass, field, fields

from bot.domain.decision import Action, Decision, Outcome, Reason

DAYS_KEPT = 42


@dataclass(slots=True)
class DayTally:
    messages: int = 0  # by people, where it speaks unprompted
    shadow_messages: int = 0  # by people, in shadow mode
    awaited: int = 0  # unprompted messages that could be answered, which a reaction cannot
    answered: int = 0
    deadlines: list[float] = field(default_factory=list)  # of those that may still be answered
    sent: Counter[Action] = field(default_factory=Counter)  # in words
    reactions: int = 0
    liked: int = 0  # of the messages in words
    disliked: int = 0
    shadowed: Counter[Action] = field(default_factory=Counter)
    refused: Counter[Reason] = field(default_factory=Counter)

    def count(self, decision: Decision) -> None:
        if decision.reason:
            if not decision.action.rules.personal:
                self.refused[decision.reason] += 1
        elif decision.outcome is Outcome.WOULD_SPEAK:
            self.shadowed[decision.action] += 1
        elif decision.reaction:
            self.reactions += 1
        else:
            self.sent[decision.action] += 1

    def await_answer(self, now: float, deadline: float) -> None:
        self.awaited += 1
        self.deadlines = [*(earlier for earlier in self.deadlines if earlier >= now), deadline]

    def cancel_await(self, deadline: float) -> None:
        self.awaited -= self.stop_waiting(deadline)

    def note_answer(self, deadline: float) -> bool:
        """Counts the message with this deadline as answered. Returns whether this day was waiting for it."""
        found = self.stop_waiting(deadline)
        self.answered += found
        return found

    def stop_waiting(self, deadline: float) -> bool:
        if found := deadline in self.deadlines:
            self.deadlines.remove(deadline)
        return found

    def waiting(self, now: float) -> int:
        return sum(deadline >= now for deadline in self.deadlines)

    def ignored(self, now: float) -> int:
        return self.awaited - self.answered - self.waiting(now)

    def add(self, other: "DayTally") -> None:
        for name in (each.name for each in fields(self)):
            setattr(self, name, getattr(self, name) + getattr(other, name))


@dataclass(slots=True)
class Tally:
    """A server's statistics for the last `DAYS_KEPT` days. Stored as one record."""

    server: int
    days: dict[int, DayTally] = field(default_factory=dict)  # by the ordinal of the local date

    def on(self, day: int) -> DayTally:
        if day not in self.days:
            self.days = {kept: counts for kept, counts in self.days.items() if kept > day - DAYS_KEPT}
            self.days[day] = DayTally()
        return self.days[day]
