"""The dial: one factor by which `tune` scales thresholds and limits, and the YAML for a value of it.

At 1 it is the config as it stands. At 2 the bot needs half as much before it speaks, and may say twice as much.
The floor is not on the dial: no rate is worth interrupting people for.
"""

from dataclasses import replace

import yaml
from pydantic import BeforeValidator

from bot.base.durations import LONGEST_DURATION_S, MINUTE_S, format_duration, parse_duration
from bot.config.settings import ChannelSettings, Limits, Rules, Section, ServerSettings, Thresholds, overlay
from bot.replay.trial import Trial

LOWEST, HIGHEST = 1 / 4096, 16
SHORTEST_COOLDOWN_S = MINUTE_S
SHORTEST_SILENCE_S = 10 * MINUTE_S
LARGEST_SHARE = 0.25
LARGEST_COUNT = 1_000_000_000

Sections = dict[str, dict[str, object]]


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
