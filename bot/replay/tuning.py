"""Searches for the dial value that gives a wanted rate of unprompted messages, ignoring the log's text."""

import math
from dataclasses import dataclass, replace
from itertools import cycle

from bot.domain.cues import Cue
from bot.explain import counted, figure
from bot.replay import dial
from bot.replay.logs import Log
from bot.replay.records import Entry
from bot.replay.summary import Span
from bot.replay.trial import Trial

# These stand for every message: of usual length, with no name, feeling or hint. Some must be questions, because one
# left open is a reason to speak, and without any the real rate of a small room comes out far higher.
REMARK = "we went over the second part of the list today"
QUESTION = "does anyone know where the second list went?"
QUESTION_EVERY = 16
CUES = {
    REMARK: frozenset({Cue.STANDS_ALONE}),
    QUESTION: frozenset({Cue.QUESTION, Cue.OPEN_QUESTION}),
}
CLOSE_ENOUGH = 0.02  # ends the search
REACHED = 0.15  # a larger miss is reported as one; real text moves the rate a little further
MOST_TRIES = 12
CAP_ROOM = 3  # a cap is a safety net, and rises to no more than this many usual days' worth


@dataclass(frozen=True, slots=True)
class Tuning:
    trial: Trial
    span: Span
    wanted_per_day: float
    position: float
    sections: dial.Sections
    sent: int

    @property
    def reached(self) -> bool:
        return abs(self.sent / self.span.days - self.wanted_per_day) <= REACHED * self.wanted_per_day

    @property
    def shortfall(self) -> str:
        """Why a rate was not reached."""
        span, wanted = self.span, self.wanted_per_day * self.span.days
        if wanted < 5:
            cause = f"That is {figure(wanted)} in all its {counted(span.days, 'day')}, too few to tune by."
        elif self.sent < wanted:
            cause = f"People wrote {span.per_day(span.messages)} a day, and it will not interrupt them to say more."
        else:
            cause = "No position of the dial lands closer."
        return (
            f"{self.wanted_per_day:g} a day cannot be reached on this log. "
            f"The nearest is {span.per_day(self.sent)} a day.\n{cause}"
        )

    def as_yaml(self) -> str:
        span = self.span
        notes = [
            *([] if self.reached else self.shortfall.splitlines()),
            f"These settings give about {span.per_day(self.sent)} unprompted messages a day: "
            f"{self.sent:,} in the log's {counted(span.days, 'calendar day')}.",
            f"That is {span.per_active_day(self.sent)} a day with messages, "
            f"and {span.per_100(self.sent)} for every 100 messages by people.",
            f"For {' '.join(self.trial.cast.split())}, awake {self.trial.policy.day.hours} "
            f"{self.trial.policy.day.zone}. The dial is at {self.position:.3g}, where 1 is your config.",
        ]
        return "".join(f"# {note}\n" for note in notes) + dial.as_yaml(self.trial, self.sections)


def tune(log: Log, trial: Trial, per_day: float) -> Tuning:
    """Bisects the dial on a log scale to reach `per_day`. Randomness makes the rate uneven, so the best try is kept."""
    # Addressees go too, as some are read from the text.
    texts = cycle([REMARK] * (QUESTION_EVERY - 1) + [QUESTION])
    entries = [Entry(entry.at, entry.author, "member", next(texts), entry.bot) for entry in log.entries]
    trial = replace(trial.with_model(is_small=False), read=CUES.__getitem__)
    span = Span.of(entries, trial.policy.day.zone)
    wanted = per_day * span.days
    highest_cap = math.ceil(CAP_ROOM * wanted / max(1, span.active_days))
    tries: dict[float, int] = {}
    low, position, high = dial.LOWEST, 1.0, float(dial.HIGHEST)
    for attempt in range(1, MOST_TRIES + 1):
        label = f"Try {attempt} of at most {MOST_TRIES}"
        turned = dial.with_sections(trial, dial.turned(trial.policy.rules, position, highest_cap))
        sent = tries[position] = len(turned.run(entries, label).unprompted)
        if abs(sent - wanted) <= max(0.5, CLOSE_ENOUGH * wanted):
            break
        low, high = (position, high) if sent < wanted else (low, position)
        position = math.sqrt(low * high)
        if low > dial.HIGHEST / 1.2:
            break
    # Of equals, the one that changes the config least.
    best = min(tries, key=lambda tried: (abs(tries[tried] - wanted), abs(math.log(tried))))
    return Tuning(trial, span, per_day, best, dial.turned(trial.policy.rules, best, highest_cap), tries[best])
