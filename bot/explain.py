"""Puts the engine's decisions and state into plain words, as for /why."""

from collections.abc import Callable
from math import ceil

from bot.base.durations import DAY_S, MINUTE_S, format_duration
from bot.base.translation import tr
from bot.config.mood import Length
from bot.config.settings import Mode
from bot.domain.decision import NO_END, ZERO_LIMIT, Action, Cause, Decision, Move, Numbers, Outcome, Reason
from bot.engine.gates.availability import State
from bot.engine.state.policy import Temperament
from bot.engine.views import PersonaView, RoomView

FormatTime = Callable[[float], str]

NEWS_S, NEWS_MESSAGES = 10 * MINUTE_S, 5  # after either, /why no longer leads with the last decision

CAUSES = {
    Cause.MENTIONED: "it was mentioned",
    Cause.REPLIED_TO: "someone replied to it",
    Cause.NAMED: "it was addressed by name",
    Cause.DIRECT_MESSAGE: "it got a DM",
    Cause.CHAT_CHANNEL: "every message here is for it",
    Cause.HELP_CHANNEL: "somebody asked for help",
    Cause.FOLLOWED_UP: "someone followed up on what it said",
    Cause.LIVELY_TALK: "the talk was lively",
    Cause.MISSED_TALK: "a lot had been said without it",
    # One wording for these, since anyone may read it and a member's presence is their own business.
    **dict.fromkeys(
        (Cause.CAME_BACK, Cause.STARTED_GAME, Cause.SET_STATUS, Cause.FAMILIAR_FACE),
        "a member had talked with it lately",
    ),
    Cause.OPEN_QUESTION: "a question was left open",
    Cause.LOOSE_THREAD: "a conversation had trailed off",
    Cause.FEED_ITEM: "the room was quiet and it follows feeds",
    Cause.NEWCOMER: "nobody had returned their hello",
    Cause.GOOD_NEWS: "somebody had good news",
    Cause.GOOD_LINE: "a message deserved notice",
    Cause.QUIET_FRIEND: "a member had invited it to",
}

MOVES: dict[str | None, str] = {
    Move.CHEER: "by cheering some news",
    Move.ANSWER: "by answering a question",
}

REASONS = {
    Reason.MODE: "this channel's mode does not allow it",
    Reason.ACTION_OFF: "whoever runs it has switched that off",
    Reason.NO_PERMISSION: "Discord does not let it send here",
    Reason.SLOWMODE: "slowmode is on",
    Reason.DO_NOT_DISTURB: "it was set to do not disturb",
    Reason.SNOOZED: "it was snoozed",
    Reason.ASLEEP: "it starts nothing outside waking hours",
    Reason.BUSY: "its schedule has it busy",
    # One wording again, so that it gives away nothing about any member.
    **dict.fromkeys(
        (Reason.MEMBER_UNAVAILABLE, Reason.NOBODY_AROUND, Reason.DELICATE, Reason.WINDING_DOWN),
        "it did not seem the right moment",
    ),
    Reason.ENGAGED_TODAY: "it greets a member at most once a day",
    Reason.REPLY_RATE: "it had answered that member a lot already",
    Reason.NOT_INVITED: "it has no invitation to, or Discord refused its DM",
    Reason.FRIEND_PACE: "it keeps to the pace that its friend chose",
    Reason.FRIEND_ASLEEP: "it keeps to the hours that its friend chose",
    Reason.SOMEONE_TYPING: "someone was typing",
    Reason.NO_GAP: "there was no gap in the talk",
    Reason.TWO_PERSON: "two people were talking to each other",
    Reason.ROOM_EMPTIED: "the talk had died down",
    Reason.MOVED_ON: "the talk moved on first",
    Reason.CHANNEL_CAP: "it spreads this channel's daily limit over the day",
    Reason.SERVER_CAP: "it spreads the server's daily limit over the day",
    Reason.PACING: "it has spoken enough for this hour",
    Reason.SHARE_OF_TALK: "it has had its share of the talk, until people have said more",
    Reason.OPENER_SPACING: "it has opened a conversation in this server lately",
    Reason.COOLDOWN: "it spoke a moment ago",
    Reason.BACKOFF: "its last message went unanswered",
    Reason.BACKOFF_STOP: "several of its messages went unanswered",
    Reason.TOLD_OFF: "somebody told it to be quiet, or its message was deleted or blocked",
    Reason.SPOKE_LAST: "nobody has written since its last message",
    Reason.CANNOT_READ: "the part of it that reads the room (its sentence encoder) is not working",
    Reason.NO_HOOK: "it found nothing in the talk to add to",
    Reason.TAKEN_UP: "somebody else got there first",
    Reason.ROLL: "it lets some chances pass, by its mood",
    Reason.UNWELCOME: "that kind of message has gone down badly here",
    Reason.STALE: "the moment had passed, or the message was gone",
    Reason.LEFT_ON_READ: "in this mood it ignores some messages",
    Reason.NOTHING_TO_PICK_UP: "it had nothing to pick up",
    Reason.NOTHING_FITS: "no fresh item fitted the room",
    Reason.NO_SOURCE: "nothing in its docs, lore, pins or solved posts came near",
    Reason.REPEAT: "it would have repeated itself",
    Reason.DECLINED: "it had nothing fit to say",
    Reason.SPEND_CAP: "today's cap on using its AI model left no room for it, until midnight UTC",
    Reason.OVERLOADED: "its AI model had too much else to do",
    Reason.MODEL_FAILED: "its AI model did not answer",
    Reason.SEND_FAILED: "the message could not be sent",
}

MODES = {
    Mode.OFF: "it reads nothing here",
    Mode.MENTIONS: "it only answers when spoken to",
    Mode.SHADOW: "it answers when spoken to, and only notes when it would have chimed in",
    Mode.ACTIVE: "it answers, and chimes in by itself",
    Mode.CHAT: "it answers every message that is not for somebody else",
    Mode.HELP: "it answers each new post or question once, if it finds a source",
}

_STATES = {
    State.ASLEEP: "it starts nothing, but still answers",
    State.BUSY: "it only answers, and slowly",
    State.SNOOZED: "it only answers",
    State.DO_NOT_DISTURB: "it does not even answer",
}
_LENGTHS = {
    Length.SHORT: "a few words",
    Length.MEDIUM: "one sentence",
    Length.LONG: "a sentence or two",
}
_FAULTS = (Reason.SPEND_CAP, Reason.OVERLOADED, Reason.MODEL_FAILED, Reason.SEND_FAILED)  # likely to hold for the day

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
    """Formats a decision's numbers, each beside its threshold if it has one: `momentum 0.7 > 0.66`."""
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
    action, cause = decision.action.rules.words, CAUSES[decision.cause]
    if decision.reaction:
        action += " with a reaction"
    elif decision.move in MOVES and decision.action.rules.move is None:
        action += f" {MOVES[decision.move]}"
    if decision.reason:
        words = f"wanted to {action} as {cause}, but {_because(decision.reason, decision.numbers)}"
    else:
        words = f"{'chose' if decision.outcome is Outcome.SPOKE else 'would have chosen'} to {action} as {cause}"
    return f"{words} ({describe_numbers(decision.numbers)})" if decision.numbers else words


def describe_mood(persona: PersonaView, when: FormatTime) -> str:
    drifted = persona.temperament.name != persona.resting_mood
    pin = ", pinned" if persona.pinned else f", drifted from {persona.resting_mood}" if drifted else ""
    end = f" until {when(persona.pinned_until)}" if persona.pinned_until else ""
    return f"{persona.name} is **{persona.temperament.name}**{pin}{end}."


def describe_habits(temperament: Temperament) -> str:
    """Describes how the bot behaves in a mood, given the server's talkativeness and settings."""
    mood, delivery = temperament.mood, temperament.mood.delivery
    ignored, silence_s = delivery.leave_on_read, ceil(temperament.silence_s / MINUTE_S) * MINUTE_S
    sentences = [
        f"Where it may chime in, it lets {counted(temperament.join_messages, 'message')} pass before it joins lively "
        f"talk, and takes {mood.impulsiveness:.0%} of its chances.",
        f"It may pick a conversation up again after {format_duration(silence_s)} of quiet.",
        f"Its small talk runs to {_LENGTHS[delivery.length]}.",
        f"It waits {format_duration(delivery.reply_delay)} before it answers." if delivery.reply_delay else "",
        f"It ignores {ignored:.0%} of what is said to it, questions aside." if ignored else "",
        "It may share a link from a feed, if it has any." if mood.shares else "",
    ]
    return " ".join(filter(None, sentences))


def describe_mode(view: RoomView) -> str:
    if view.mention_only:
        return "This channel is private, so it only answers an @mention until an admin picks a mode with `/channel`."
    return f"Mode **{view.mode}**{', chosen in Discord' if view.mode_set_by_command else ''}: {MODES[view.mode]}."


def describe_room(view: RoomView, when: FormatTime, unread: str = "") -> str:
    """Builds the /why text: the main cause, the outlook, then details. `unread` is why the asker is ignored."""
    personas = [persona for persona in view.personas.values() if persona.can_send] or [*view.personas.values()]
    readiest = min(personas, key=lambda persona: persona.hold.until if persona.hold else 0)
    outlook = f"{readiest.name} {_outlook(view, readiest, when)}."
    lead = silenced(view, readiest, when, unread) or _news(view, readiest, outlook) or outlook
    details = [describe_mood(persona, when) for persona in personas] + [describe_mode(view)] * (not view.is_dm)
    for persona in personas:
        if persona.state is not State.AWAKE:
            state = f"**{persona.state.replace('_', ' ')}**"
            details.append(f"{persona.name}: {state} {_until(persona.state_until, when)}, so {_STATES[persona.state]}.")
    for label, decision in (("Last spoke", view.last_spoke), ("Last kept quiet", view.last_quiet)):
        if decision:
            verb = "Shadow" if decision.outcome is Outcome.WOULD_SPEAK else label
            details.append(f"{verb}, {when(decision.at)}: {_who(view, decision)} {describe(decision)}.")
    if view.waiting:
        details.append(f"Now: {_who(view, view.waiting)} {describe(view.waiting)}.")
    details += [_lesson(action, move, chance) for (action, move), chance in view.lessons.items()]
    if view.mode in (Mode.ACTIVE, Mode.SHADOW):
        needs = readiest.temperament
        details.append(
            f"To join in, it needs {counted(needs.join_messages, 'message')} since it spoke (now {view.messages_since})"
            f" and momentum over {needs.momentum_bar:.2f} (now {view.momentum:.2f}; 1 is very lively talk)."
        )
    return "\n".join([lead, "", *(f"- {line}" for line in details)])


def _lesson(action: Action, move: Move, chance: float) -> str:
    kind = f"{action.rules.words} {MOVES.get(move, '') if action.rules.move is None else ''}".strip()
    if chance < 1:
        return tr(
            "Learnt here: it takes only {percent}% of its chances to {kind}.", percent=round(100 * chance), kind=kind
        )
    return tr("Learnt here: it is {percent}% more likely to {kind}.", percent=round(100 * chance - 100), kind=kind)


def silenced(view: RoomView, persona: PersonaView, when: FormatTime, unread: str) -> str:
    """Explains why the persona would not even answer a mention. Empty if it would."""
    if view.mode is Mode.OFF:
        return f"{persona.name} is switched off in this channel, and an admin can change that with `/channel`."
    if not persona.can_send:
        cause = "it refused a DM; write to it to try again" if view.is_dm else "`/setup` shows admins what is missing"
        return f"{persona.name} is quiet because Discord does not let it send here ({cause})."
    if persona.state is State.DO_NOT_DISTURB:
        return f"{persona.name} is quiet because an admin set it to do not disturb {_until(persona.state_until, when)}."
    return unread and f"{persona.name} does not read your messages, because {unread}."


def _news(view: RoomView, persona: PersonaView, outlook: str) -> str:
    """Describes the current or latest decision, if a member is likely to be asking about it. Otherwise empty."""
    if view.writing:
        return "A message is on its way."
    spoke, quiet = view.last_spoke, view.last_quiet
    if quiet and ((spoke and spoke.at > quiet.at) or not _is_news(quiet, view.now)):
        quiet = None
    # An answer that never came matters most. What stopped a remark is beside the point once a longer wait holds.
    is_held = not view.is_dm and (persona.hold or view.mode is Mode.SHADOW)
    for each in sorted(filter(None, (view.waiting, quiet)), key=lambda decision: decision.unprompted):
        if each.reason and not (each.unprompted and is_held):
            wanted = "chime in" if each.unprompted and not view.is_dm else each.action.rules.words
            return f"{_who(view, each)} wanted to {wanted}, but {_because(each.reason, each.numbers)}."
    if not (spoke and _is_news(spoke, view.now)) or view.messages_since > NEWS_MESSAGES:
        return ""
    did = "just reacted" if spoke.reaction else "just spoke"
    did = did if spoke.outcome is Outcome.SPOKE else "would just have spoken, were it not in shadow mode,"
    return f"{_who(view, spoke)} {did} because {CAUSES[spoke.cause]}.\n{outlook}"


def _is_news(decision: Decision, now: float) -> bool:
    return now - decision.at <= NEWS_S or (decision.reason in _FAULTS and now // DAY_S == decision.at // DAY_S)


def _outlook(view: RoomView, persona: PersonaView, when: FormatTime) -> str:
    hold, needs = view.check_in_hold if view.is_dm else persona.hold, persona.temperament
    if view.is_dm and not hold:
        return "answers whatever you write here, and texts first only if you invite it with `/friend`"
    if view.mention_only:
        return "only answers an @mention here, because this channel is private and no admin has enabled it"
    if view.mode is Mode.CHAT and persona.state is not State.SNOOZED:
        return "answers every message here that is not for somebody else, and starts nothing by itself"
    if view.mode is Mode.HELP and persona.state is not State.SNOOZED:
        return "answers each new post or question here once, if it finds a source, and then steps back"
    if view.mode is Mode.MENTIONS and not view.is_dm:
        return "only speaks here when you mention it, reply to it or call it by name, as no admin has asked for more"
    if persona.state is State.SNOOZED:
        return f"only answers when spoken to, because an admin snoozed it {_until(persona.state_until, when)}"
    if view.mode is Mode.SHADOW:
        return "only answers when spoken to here, because it is on trial in shadow mode"
    if hold:
        end = "for now" if hold.until == NO_END else f"before {when(hold.until)}"
        act = "text first" if view.is_dm else "chime in"
        return f"won't {act} {end}, because {_because(hold.reason, hold.numbers)}"
    if view.voices < 2:
        return "is quiet because it has seen no talk to join for a while"
    if (missing := needs.join_messages - view.messages_since) > 0:
        return f"is letting people talk, and waits for at least {counted(missing, 'more message')} before it joins in"
    if view.momentum <= needs.momentum_bar:
        return f"is holding back, because {'only two are talking' if view.voices == 2 else 'the talk is slow'}"
    return "may chime in at a good moment"


def _who(view: RoomView, decision: Decision) -> str:
    return view.personas[decision.persona].name if decision.persona in view.personas else "Another persona"


def _because(reason: Reason, numbers: Numbers) -> str:
    return "whoever runs it set that limit to zero" if ZERO_LIMIT.items() <= numbers.items() else REASONS[reason]


def _until(end: float, when: FormatTime) -> str:
    return "until that is lifted" if end == NO_END else f"until {when(end)}"


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}" if value >= 1 else f"{value:.2g}"


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"
