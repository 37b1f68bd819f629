"""Renders a replay as one HTML page, whose size is bounded however long the log is."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from importlib.resources import files
from zoneinfo import ZoneInfo

from jinja2 import Environment, StrictUndefined

from bot import report_words
from bot.base.durations import DAY_S, HOUR_S, MINUTE_S, format_duration
from bot.domain.decision import Action
from bot.replay import summary
from bot.replay.formats import Entry
from bot.replay.logs import Log
from bot.replay.player import Played, Run, Trial
from bot.report_words import describe, describe_numbers

MOST_COLUMNS = 120
WIDTHS_S = (
    *(minutes * MINUTE_S for minutes in (1, 5, 15, 30)),
    *(hours * HOUR_S for hours in (1, 2, 3, 6, 12)),
    *(days * DAY_S for days in (1, 2, 7, 14, 28, 91, 364)),
)
MOST_TICKS = 4  # as many as fit on a phone

MOST_UNPROMPTED_SHOWN = 200
MOST_REPLIES_SHOWN = 40
MOST_COMPARED = 20_000  # messages that each mood is replayed on
LINES_AFTER = 2


@dataclass(frozen=True, slots=True)
class Timeline:
    """A chart's time buckets. They follow local time, so a day starts at midnight even across a clock change."""

    zone: ZoneInfo
    start: datetime
    width_s: int
    columns: int

    @classmethod
    def over(cls, first_at: float, last_at: float, zone: ZoneInfo) -> "Timeline":
        first, last = datetime.fromtimestamp(first_at, zone), datetime.fromtimestamp(last_at, zone)
        width_s = next((width for width in WIDTHS_S if (last_at - first_at) / width < MOST_COLUMNS), WIDTHS_S[-1])
        midnight, width = first.replace(hour=0, minute=0, second=0, microsecond=0), timedelta(seconds=width_s)
        start = midnight + (first - midnight) // width * width
        return cls(zone, start, width_s, max(0, (last - start) // width) + 1)

    def column(self, at: float) -> int:
        offset_s = (datetime.fromtimestamp(at, self.zone) - self.start).total_seconds()
        return min(self.columns - 1, max(0, int(offset_s // self.width_s)))

    def count(self, times: Iterable[float]) -> list[int]:
        counts = [0] * self.columns
        for at in times:
            counts[self.column(at)] += 1
        return counts

    def start_of(self, column: int) -> datetime:
        return self.start + timedelta(seconds=column * self.width_s)

    def label(self, column: int) -> str:
        start = self.start_of(column)
        return f"{start.day} {start:%b %Y}" + (f", {start:%H:%M}" if self.width_s < DAY_S else "")

    def ticks(self) -> list[tuple[int, str]]:
        """Axis ticks as (column, label): dates if several columns start at midnight, otherwise times of day."""
        columns = list(range(self.columns - self.columns // 10))  # a label at the very end would not fit
        midnights = [column for column in columns if self.start_of(column).time() == datetime.min.time()]
        by_date = len(midnights) > 1
        columns = midnights if by_date else columns
        starts = {column: self.start_of(column) for column in columns[:: math.ceil(len(columns) / MOST_TICKS)]}
        if not by_date:
            return [(column, f"{start:%H:%M}") for column, start in starts.items()]
        if self.width_s > 2 * DAY_S:
            return [(column, f"{start:%b %Y}") for column, start in starts.items()]
        return [(column, f"{start.day} {start:%b}") for column, start in starts.items()]


@dataclass(frozen=True, slots=True)
class ReportRow:
    at: float
    action: Action
    persona: str
    mood: str
    why: str
    numbers: list[str]
    before: Sequence[Entry]
    after: Sequence[Entry]
    hook: Entry | None
    text: str | None


@dataclass(frozen=True, slots=True)
class MoodRow:
    name: str
    sent: int
    counts: list[int]


@dataclass(frozen=True, slots=True)
class Comparison:
    span: summary.Span
    partial: bool
    rows: list[MoodRow]


def render_report(log: Log, trial: Trial, run: Run, written: list[Played] | None = None) -> str:
    entries, zone = log.entries, trial.policy.day.zone
    timeline = Timeline.over(entries[0].at, max(entries[-1].at, run.sent[-1].decision.at if run.sent else 0), zone)
    shown = sorted(_shown(replace(run, sent=written or run.sent)), key=lambda played: bool(written) and not played.text)
    moments = [_moment(played, entries, trial) for played in shown]
    actions = summary.by_action(run)
    spoken = {
        action: timeline.count(played.decision.at for played in run.sent if played.decision.action is action)
        for action in actions
    }
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.filters |= {
        "local": lambda at, pattern: datetime.fromtimestamp(at, zone).strftime(pattern),
        "duration": format_duration,
        "counted": report_words.counted,
        "number": "{:,}".format,
    }
    package = files("bot.replay")
    return environment.from_string(package.joinpath("report.html").read_text(encoding="utf-8")).render(
        style=package.joinpath("report.css").read_text(encoding="utf-8"),
        title=log.title,
        trial=trial,
        run=run,
        reception=summary.RECEPTIONS[trial.reception],
        span=summary.Span.of(entries, zone),
        actions=actions,
        action_words={action: action.rules.words for action in Action},
        refusals=summary.commonest_refusals(run),
        timeline=timeline,
        talk=timeline.count(entry.at for entry in entries if not entry.bot),
        spoken=spoken,
        spoken_totals=[sum(column) for column in zip(*spoken.values(), strict=True)],
        moments=moments,
        written=written is not None,
        first_moments={timeline.column(moment.at): index for index, moment in reversed(list(enumerate(moments)))},
        moods=_compare_moods(entries, trial),
    )


def _shown(run: Run) -> list[Played]:
    replies = [played for played in run.sent if not played.decision.unprompted]
    shown = summary.spread(run.unprompted, MOST_UNPROMPTED_SHOWN) + summary.spread(replies, MOST_REPLIES_SHOWN)
    return sorted(shown, key=lambda played: played.decision.at)


def _moment(played: Played, entries: Sequence[Entry], trial: Trial) -> ReportRow:
    decision, position = played.decision, played.position
    return ReportRow(
        at=decision.at,
        action=decision.action,
        persona=trial.config.personas[decision.persona].name,
        mood=decision.mood,
        why=describe(replace(decision, numbers={})),
        numbers=describe_numbers(decision.numbers).split(", ") if decision.numbers else [],
        before=summary.lead_up(played, entries),
        hook=entries[played.about - 1] if played.about else None,
        text=played.text,
        after=entries[position : position + LINES_AFTER],
    )


def _compare_moods(entries: Sequence[Entry], trial: Trial) -> Comparison:
    latest, zone = entries[-MOST_COMPARED:], trial.policy.day.zone
    timeline = Timeline.over(latest[0].at, latest[-1].at, zone)
    rows = []
    for name in sorted(trial.config.moods):
        sent = replace(trial, mood=name).run(latest, f"Replaying as {name}").unprompted
        rows.append(MoodRow(name, len(sent), timeline.count(played.decision.at for played in sent)))
    rows.sort(key=lambda row: -row.sent)
    return Comparison(summary.Span.of(latest, zone), len(latest) < len(entries), rows)
