"""Tunes thresholds and limits to a wanted rate, by searching for one factor, the dial, that scales them all.

At 1 it is the config as it stands. At 2 the bot needs half as much before it speaks, and may say twice as much.
The floor is not on the dial: no rate is worth interrupting people for.
"""

import math
from dataclasses import dataclass, replace
from itertools import cycle

import yaml
from pydantic import BeforeValidator

from bot.base.durations import LONGEST_DURATION_S, MINUTE_S, format_duration, parse_duration
from bot.config.settings import ChannelSettings, Limits, Rules, Section, ServerSettings, Thresholds, overlay
from bot.domain.cues import Cue
from bot.replay.formats import Entry
from bot.replay.logs import Log
from bot.replay.player import Trial
from bot.replay.summary import Span
from bot.report_words import counted, figure

LOWEST, HIGHEST = 1 / 4096, 16
SHORTEST_COOLDOWN_S = MINUTE_S
SHORTEST_SILENCE_S = 10 * MINUTE_S
LARGEST_SHARE = 0.25
LARGEST_COUNT = 1_000_000_000

Sections = dict[str, dict[str, object]]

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


def turned(rules: Rules, dial: float, highest_cap: int) -> Sections:
    """The thresholds and limits scaled by `dial`. Rounded as printed, so that what is tried is what gets pasted."""
    thresholds, limits = rules.thresholds, rules.limits

    def wait(now_s: float, shortest_s: float) -> str:
        return format_duration(min(LONGEST_DURATION_S, max(now_s / dial, min(now_s, shortest_s))))

    def cap(now: int) -> int:
        # Never lowered: a low cap would spend the day's messages on its first talk, and a cap of 0 stays 0.
        return max(now, min(highest_cap, round(now * dial)))

    share = min(limits.share_of_talk * dial, max(limits.share_of_talk, LARGEST_SHARE))
    return {
        "thresholds": {
            "join_messages": min(LARGEST_COUNT, max(1, round(thresholds.join_messages / dial))),
            "cooldown": wait(thresholds.cooldown, SHORTEST_COOLDOWN_S),
            "silence": wait(thresholds.silence, SHORTEST_SILENCE_S),
        },
        "limits": {
            "share_of_talk": float(f"{share:.3g}"),
            "unprompted_per_hour": cap(limits.unprompted_per_hour),
            "unprompted_per_day": cap(limits.unprompted_per_day),
            "unprompted_per_server_day": max(limits.unprompted_per_server_day, cap(limits.unprompted_per_day)),
        },
    }


def with_sections(trial: Trial, moved: Sections) -> Trial:
    """Returns the trial with `moved` applied to the log's channel, where nothing can override it."""
    settings, origin = trial.config.settings, trial.origin
    server = settings.servers.get(origin.server, ServerSettings())
    own = server.channels.get(origin.channel, ChannelSettings())
    changes = ChannelSettings.model_validate(moved)
    channel = own.model_copy(
        update={
            "thresholds": overlay(own.thresholds, changes.thresholds),
            "limits": overlay(own.limits, changes.limits),
        }
    )
    server = server.model_copy(update={"channels": server.channels | {origin.channel: channel}})
    settings = settings.model_copy(update={"servers": {origin.server: server}})
    return replace(trial, config=replace(trial.config, settings=settings))


def as_yaml(trial: Trial, moved: Sections) -> str:
    """Renders the tuned thresholds and limits as YAML to paste into the config, keeping the admin's other values."""
    rules, settings = trial.policy.rules, trial.config.settings
    overridden = _is_overridden(trial)
    base = settings if overridden else Rules()
    document: dict[str, object] = {
        "thresholds": moved["thresholds"] | _other_choices(rules.thresholds, base.thresholds, moved["thresholds"]),
        "limits": moved["limits"] | _other_choices(rules.limits, base.limits, moved["limits"]),
    }
    where = "# Put these two sections in your config, in place of the ones there.\n"
    if overridden:
        document = {"servers": {str(trial.origin.server): {"channels": {str(trial.origin.channel): document}}}}
        where = "# Your config overrides these for this server or channel, so put them under the channel's own entry.\n"
    return where + yaml.safe_dump(document, sort_keys=False)


def _is_overridden(trial: Trial) -> bool:
    origin = trial.origin
    server = trial.config.settings.servers.get(origin.server, ServerSettings())
    layers = [server, *filter(None, map(server.channels.get, (origin.category, origin.channel)))]
    return any(layer.thresholds.model_fields_set or layer.limits.model_fields_set for layer in layers)


def _other_choices(section: Thresholds | Limits, base: Section, moved: dict[str, object]) -> dict[str, object]:
    choices = {}
    for key, field in type(section).model_fields.items():
        if key not in moved and (value := getattr(section, key)) != getattr(base, key):
            is_duration = BeforeValidator(parse_duration) in field.metadata
            exact = is_duration and parse_duration(format_duration(value)) == value
            choices[key] = format_duration(value) if exact else value
    return choices


@dataclass(frozen=True, slots=True)
class Tuning:
    trial: Trial
    span: Span
    wanted_per_day: float
    position: float
    sections: Sections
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
        return "".join(f"# {note}\n" for note in notes) + as_yaml(self.trial, self.sections)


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
    low, position, high = LOWEST, 1.0, float(HIGHEST)
    for attempt in range(1, MOST_TRIES + 1):
        label = f"Try {attempt} of at most {MOST_TRIES}"
        tried = with_sections(trial, turned(trial.policy.rules, position, highest_cap))
        sent = tries[position] = len(tried.run(entries, label).unprompted)
        if abs(sent - wanted) <= max(0.5, CLOSE_ENOUGH * wanted):
            break
        low, high = (position, high) if sent < wanted else (low, position)
        position = math.sqrt(low * high)
        if low > HIGHEST / 1.2:
            break
    # Of equals, the one that changes the config least.
    best = min(tries, key=lambda each: (abs(tries[each] - wanted), abs(math.log(each))))
    return Tuning(trial, span, per_day, best, turned(trial.policy.rules, best, highest_cap), tries[best])
