"""Words decisions and figures for whoever runs the bot: in the log, the terminal and replay. Always English."""

from bot.base.durations import format_duration
from bot.domain.decision import Decision, Move, Numbers, Outcome, Reason
from bot.explain import CAUSES, because

MOVES: dict[str | None, str] = {Move.CHEER: "by cheering some news", Move.ANSWER: "by answering a question"}
_BARS = {
    "momentum": "momentum_needed",
    "messages": "messages_needed",
    "since_action_s": "cooldown_s",
    "silence_s": "silence_needed_s",
    "roll": "impulsiveness",
}

# A reason that is absent here is good manners, or the room's own doing, and has no setting.
REMEDIES = {
    Reason.ACTION_OFF: "switch it on under actions",
    Reason.ASLEEP: "check timezone, or widen waking_hours",
    Reason.REPLY_RATE: "raise limits.replies_per_member_minute or _hour",
    Reason.NO_GAP: "lower thresholds.pause",
    Reason.TWO_PERSON: "lower thresholds.pair_pause",
    Reason.CHANNEL_CAP: "raise limits.unprompted_per_day",
    Reason.SERVER_CAP: "raise limits.unprompted_per_server_day",
    Reason.PACING: "raise limits.unprompted_per_hour",
    Reason.SHARE_OF_TALK: "raise limits.share_of_talk",
    Reason.OPENER_SPACING: "lower limits.opener_spacing, or raise limits.openers_per_server_day",
    Reason.COOLDOWN: "lower thresholds.cooldown",
    Reason.BACKOFF: "lower backoff.live_answer_time",
    Reason.BACKOFF_STOP: "raise backoff.stop_after",
    Reason.TOLD_OFF: "lower backoff.hint",
    Reason.ROLL: "raise the mood's impulsiveness",
    Reason.STALE: "raise thresholds.patience",
    Reason.LEFT_ON_READ: "lower the mood's delivery.leave_on_read",
}


def describe_numbers(numbers: Numbers) -> str:
    """Formats a decision's numbers for the host, each beside its threshold if it has one: `momentum 0.7 > 0.66`."""
    bars = {bar for name, bar in _BARS.items() if name in numbers}
    parts = []
    for name, value in numbers.items():
        if name not in bars:
            show = format_duration if name.endswith("_s") else "{:g}".format
            part = f"{name.removesuffix('_s').replace('_', ' ')} {show(value)}"
            if (bar := numbers.get(_BARS.get(name, ""))) is not None:
                part += f" {'=' if show(value) == show(bar) else '>' if value > bar else '<'} {show(bar)}"
            parts.append(part)
    return ", ".join(parts)


def describe(decision: Decision) -> str:
    """Words a decision for the log, the terminal and replay, in English."""
    action, cause = decision.action.rules.words, as_clause(CAUSES[decision.cause])
    if decision.reaction:
        action += " with a reaction"
    elif decision.move in MOVES and decision.action.rules.move is None:
        action += f" {MOVES[decision.move]}"
    if decision.reason:
        words = f"wanted to {action} as {cause}, but {as_clause(because(decision.reason, decision.numbers))}"
    else:
        words = f"{'chose' if decision.outcome is Outcome.SPOKE else 'would have chosen'} to {action} as {cause}"
    return f"{words} ({describe_numbers(decision.numbers)})" if decision.numbers else words


def as_clause(sentence: str) -> str:
    return sentence if sentence.startswith("Discord") else sentence[0].lower() + sentence[1:].removesuffix(".")


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}" if value >= 1 else f"{value:.2g}"


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"
