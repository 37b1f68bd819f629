"""Statistics and text summaries of a replay, for the terminal and the HTML report."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from textwrap import indent
from zoneinfo import ZoneInfo

from bot.domain.decision import Action
from bot.explain import REASONS
from bot.replay.formats import Entry
from bot.replay.logs import Log
from bot.replay.player import AssumedReception, Played, Run, Trial
from bot.report_words import REMEDIES, as_clause, counted, figure
from bot.text.prompt_safe import one_line

MOST_REFUSALS = 6
# The others need more than a log holds.
LOG_ACTIONS = (
    Action.JOIN,
    Action.FOMO,
    Action.BREAK_SILENCE,
    Action.WELCOME,
    Action.CHEER,
    Action.ANSWER,
    Action.REPLY,
)
LINES_BEFORE = 4
QUOTED_TOKENS = 60

RECEPTIONS = {
    AssumedReception.ANSWERED: "Each of its messages counts as answered, so this is the most it would say.",
    AssumedReception.IGNORED: "Each of its unprompted messages counts as ignored, so this is the least it would say.",
}


@dataclass(frozen=True, slots=True)
class Span:
    """A log's date range, and its counts of messages and people. Rates "a day" are per calendar day of that range."""

    first: date
    last: date
    active_days: int  # those on which a person wrote
    messages: int  # by people
    people: int

    @classmethod
    def of(cls, entries: Sequence[Entry], zone: ZoneInfo) -> "Span":
        talk = [entry for entry in entries if not entry.bot]
        # Every zone's midnight falls on a quarter hour.
        dates = {datetime.fromtimestamp(quarter * 900, zone).date() for quarter in {entry.at // 900 for entry in talk}}
        first, last = (datetime.fromtimestamp(entry.at, zone).date() for entry in (entries[0], entries[-1]))
        return cls(first, last, len(dates), len(talk), len({entry.author for entry in talk}))

    @property
    def days(self) -> int:
        return (self.last - self.first).days + 1

    def per_day(self, count: int) -> str:
        return figure(count / self.days)

    def per_active_day(self, count: int) -> str:
        return figure(count / max(1, self.active_days))

    def per_100(self, count: int) -> str:
        return figure(100 * count / max(1, self.messages))

    def __str__(self) -> str:
        return (
            f"{counted(self.messages, 'message')} by {counted(self.people, 'person', 'people')}, {self.first} to "
            f"{self.last}: {counted(self.days, 'day')}, {self.active_days:,} with messages"
        )


def by_action(run: Run) -> dict[Action, int]:
    return dict.fromkeys(LOG_ACTIONS, 0) | Counter(played.decision.action for played in run.sent)


def commonest_refusals(run: Run) -> list[tuple[int, str, str]]:
    """The commonest reasons for keeping quiet, as (count, reason, remedy). Those worded alike share a row."""
    reasons = filter(None, (played.decision.reason for played in run.refused))
    rows = Counter((as_clause(REASONS[reason]), REMEDIES.get(reason, "")) for reason in reasons)
    return [(count, words, remedy) for (words, remedy), count in rows.most_common(MOST_REFUSALS)]


def spread(items: list[Played], most: int) -> list[Played]:
    return items if len(items) <= most else [items[i * (len(items) - 1) // max(1, most - 1)] for i in range(most)]


def lead_up(played: Played, entries: Sequence[Entry]) -> list[Entry]:
    """The last few entries before a decision, plus the one that it responds to if that is further back."""
    start = max(0, played.position - LINES_BEFORE)
    hook = [entries[played.about - 1]] if 0 < played.about <= start else []
    return [*hook, *entries[start : played.position]]


def quote(played: Played, log: Log, trial: Trial) -> str:
    """Formats a written message for the terminal, after the lines before it. `>` marks the one it responds to."""
    decision, hook = played.decision, log.entries[played.about - 1] if played.about else None
    name = trial.config.personas[decision.persona].name
    lines = [
        f"{'>' if entry is hook else ' '} {one_line(f'{entry.name}: {entry.text}', QUOTED_TOKENS)}"
        for entry in lead_up(played, log.entries)
    ]
    words = f"{name}{' reacts' if decision.reaction else ''}: {played.text}" if played.text else f"({name} keeps quiet)"
    when = datetime.fromtimestamp(decision.at, trial.policy.day.zone)
    return "\n".join([f"{when:%a %d %b %Y %H:%M}, {decision.action.rules.words}", *lines, indent(words, "  ")])


def summarise(log: Log, trial: Trial, run: Run) -> str:
    day = trial.policy.day
    span, unprompted = Span.of(log.entries, day.zone), len(run.unprompted)

    def row(label: str, count: int) -> str:
        return f"  {label:<36}{count:>8,}{span.per_day(count):>8}{span.per_active_day(count):>21}"

    lines = [
        f"{span}.",
        f"{trial.cast}, awake {day.hours} {day.zone}, seed {trial.seed}.",
        "",
        f"{'It would have sent':<38}{'in all':>8}{'a day':>8}{'a day with messages':>21}",
        *(row(f"{action} ({action.rules.words})", count) for action, count in by_action(run).items()),
        row("all unprompted", unprompted),
        row("model calls, estimated", run.model_calls),
        "",
        f"That is {span.per_100(unprompted)} unprompted for every 100 messages by people.",
        RECEPTIONS[trial.reception],
    ]
    if refusals := commonest_refusals(run):
        lines += ["", f"It wanted to speak and kept quiet {counted(len(run.refused), 'time')}, most often because"]
        lines += [f"{count:>8,}  {words}{f' ({remedy})' if remedy else ''}" for count, words, remedy in refusals]
    return "\n".join(lines)


def small_model_summary(run: Run) -> str:
    """Summarises how many unprompted reactions and messages a small model would send."""
    worded = sum(not played.write.brief.too_hard_for_small_model for played in run.unprompted if played.write)
    reactions = sum(played.decision.reaction for played in run.unprompted)
    return (
        "Those are the moments that a capable model is given. A small one, like the built-in, takes the sure ones: "
        f"{counted(reactions, 'reaction')}, and words {counted(worded, 'time')} at most. --write shows them."
    )
