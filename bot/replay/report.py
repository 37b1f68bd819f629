"""Renders a replay as one HTML page, whose size is bounded however long the log is."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from bot import explain
from bot.base.durations import format_duration
from bot.domain.actions import Action
from bot.explain import describe, describe_numbers
from bot.replay import summary
from bot.replay.logs import Log
from bot.replay.player import Played
from bot.replay.records import Entry
from bot.replay.timeline import Timeline
from bot.replay.trial import Run, Trial

MOST_UNPROMPTED_SHOWN = 200
MOST_REPLIES_SHOWN = 40
MOST_COMPARED = 20_000  # messages that each mood is replayed on
LINES_AFTER = 2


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
        "counted": explain.counted,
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
