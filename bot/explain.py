"""Puts the engine's decisions and state into sentences for members, as for /why."""

from collections.abc import Callable
from math import ceil

from bot.base.durations import DAY_S, MINUTE_S
from bot.base.translation import joined, local_duration, mark, tr, trn
from bot.config.mood import Length
from bot.config.settings import Mode
from bot.domain.decision import NO_END, ZERO_LIMIT, Cause, Decision, Numbers, Outcome, Reason
from bot.engine.gates.availability import State
from bot.engine.state.policy import Temperament
from bot.engine.views import PersonaView, RoomView

FormatTime = Callable[[float], str]

NEWS_S, NEWS_MESSAGES = 10 * MINUTE_S, 5  # after either, /why no longer leads with the last decision

CAUSES = {
    Cause.MENTIONED: mark("It was mentioned."),
    Cause.REPLIED_TO: mark("Someone replied to it."),
    Cause.NAMED: mark("It was addressed by name."),
    Cause.DIRECT_MESSAGE: mark("It got a DM."),
    Cause.CHAT_CHANNEL: mark("Every message here is for it."),
    Cause.HELP_CHANNEL: mark("Somebody asked for help."),
    Cause.FOLLOWED_UP: mark("Someone followed up on what it said."),
    Cause.LIVELY_TALK: mark("The talk was lively."),
    Cause.MISSED_TALK: mark("A lot had been said without it."),
    # One wording for these, since anyone may read it and a member's presence is their own business.
    **dict.fromkeys(
        (Cause.CAME_BACK, Cause.STARTED_GAME, Cause.SET_STATUS, Cause.FAMILIAR_FACE),
        mark("A member had talked with it lately."),
    ),
    Cause.OPEN_QUESTION: mark("A question was left open."),
    Cause.LOOSE_THREAD: mark("A conversation had trailed off."),
    Cause.FEED_ITEM: mark("The room was quiet and it follows feeds."),
    Cause.NEWCOMER: mark("Nobody had returned their hello."),
    Cause.GOOD_NEWS: mark("Somebody had good news."),
    Cause.GOOD_LINE: mark("A message deserved notice."),
    Cause.QUIET_FRIEND: mark("A member had invited it to text first."),
}

REASONS = {
    Reason.MODE: mark("This channel's mode does not allow it."),
    Reason.ACTION_OFF: mark("Whoever runs it has switched that off."),
    Reason.NO_PERMISSION: mark("Discord does not let it send here."),
    Reason.SLOWMODE: mark("Slowmode is on."),
    Reason.DO_NOT_DISTURB: mark("It was set to do not disturb."),
    Reason.SNOOZED: mark("It was snoozed."),
    Reason.ASLEEP: mark("It starts nothing outside waking hours."),
    Reason.BUSY: mark("Its schedule has it busy."),
    # One wording again, so that it gives away nothing about any member.
    **dict.fromkeys(
        (Reason.MEMBER_UNAVAILABLE, Reason.NOBODY_AROUND, Reason.DELICATE, Reason.WINDING_DOWN),
        mark("It did not seem the right moment."),
    ),
    Reason.ENGAGED_TODAY: mark("It greets a member at most once a day."),
    Reason.REPLY_RATE: mark("It had answered that member a lot already."),
    Reason.NOT_INVITED: mark("It has no invitation, or Discord refused its DM."),
    Reason.FRIEND_PACE: mark("It keeps to the pace that its friend chose."),
    Reason.FRIEND_ASLEEP: mark("It keeps to the hours that its friend chose."),
    Reason.SOMEONE_TYPING: mark("Someone was typing."),
    Reason.NO_GAP: mark("There was no gap in the talk."),
    Reason.TWO_PERSON: mark("Two people were talking to each other."),
    Reason.ROOM_EMPTIED: mark("The talk had died down."),
    Reason.MOVED_ON: mark("The talk moved on first."),
    Reason.CHANNEL_CAP: mark("It spreads this channel's daily limit over the day."),
    Reason.SERVER_CAP: mark("It spreads the server's daily limit over the day."),
    Reason.PACING: mark("It has spoken enough for this hour."),
    Reason.SHARE_OF_TALK: mark("It has had its share of the talk, until people have said more."),
    Reason.OPENER_SPACING: mark("It has opened a conversation in this server lately."),
    Reason.COOLDOWN: mark("It spoke a moment ago."),
    Reason.BACKOFF: mark("Its last message went unanswered."),
    Reason.BACKOFF_STOP: mark("Several of its messages went unanswered."),
    Reason.TOLD_OFF: mark("Somebody told it to be quiet, or its message was deleted or blocked."),
    Reason.SPOKE_LAST: mark("Nobody has written since its last message."),
    Reason.CANNOT_READ: mark("The part of it that reads the room (its sentence encoder) is not working."),
    Reason.NO_HOOK: mark("It found nothing in the talk to add to."),
    Reason.TAKEN_UP: mark("Somebody else got there first."),
    Reason.ROLL: mark("It lets some chances pass, by its mood."),
    Reason.UNWELCOME: mark("That kind of message has gone down badly here."),
    Reason.STALE: mark("The moment had passed, or the message was gone."),
    Reason.LEFT_ON_READ: mark("In this mood it ignores some messages."),
    Reason.NOTHING_TO_PICK_UP: mark("It had nothing to pick up."),
    Reason.NOTHING_FITS: mark("No fresh item fitted the room."),
    Reason.NO_SOURCE: mark("Nothing in its docs, lore, pins or solved posts came near."),
    Reason.REPEAT: mark("It would have repeated itself."),
    Reason.DECLINED: mark("It had nothing fit to say."),
    Reason.SPEND_CAP: mark("Today's cap on using its AI model left no room for it, until midnight UTC."),
    Reason.OVERLOADED: mark("Its AI model had too much else to do."),
    Reason.MODEL_FAILED: mark("Its AI model did not answer."),
    Reason.SEND_FAILED: mark("The message could not be sent."),
}

MODES = {
    Mode.OFF: mark("Mode **off**: it reads nothing here."),
    Mode.MENTIONS: mark("Mode **mentions**: it only answers when spoken to."),
    Mode.SHADOW: mark("Mode **shadow**: it answers when spoken to, and only notes when it would have chimed in."),
    Mode.ACTIVE: mark("Mode **active**: it answers, and chimes in by itself."),
    Mode.CHAT: mark("Mode **chat**: it answers every message that is not for somebody else."),
    Mode.HELP: mark("Mode **help**: it answers each new post or question once, if it finds a source."),
}
_STATES = {
    State.ASLEEP: mark("{name} is **asleep**, so it starts nothing, but still answers."),
    State.BUSY: mark("{name} is **busy**, so it only answers, and slowly."),
    State.SNOOZED: mark("{name} is **snoozed**, so it only answers."),
    State.DO_NOT_DISTURB: mark("{name} is set to **do not disturb**, so it does not even answer."),
}
_LENGTHS = {
    Length.SHORT: mark("Its small talk runs to a few words."),
    Length.MEDIUM: mark("Its small talk runs to one sentence."),
    Length.LONG: mark("Its small talk runs to a sentence or two."),
}
_SHIPPED_MOODS = (
    *(mark("annoyed"), mark("bored"), mark("bubbly"), mark("curious")),
    *(mark("excited"), mark("neutral"), mark("shy"), mark("sleepy")),
)
_OUTCOMES = {
    Outcome.SPOKE: mark("Last spoke, {time} ({name}: {action})."),
    Outcome.WOULD_SPEAK: mark("Would have spoken in shadow mode, {time} ({name}: {action})."),
    Outcome.QUIET: mark("Last kept quiet, {time} ({name}: {action})."),
}
_WAITING = mark("Waiting now ({name}: {action}).")
_LESS = mark("Learnt from reactions here ({action}): it does that {percent}% less often.")
_MORE = mark("Learnt from reactions here ({action}): it does that {percent}% more often.")
_FAULTS = (Reason.SPEND_CAP, Reason.OVERLOADED, Reason.MODEL_FAILED, Reason.SEND_FAILED)  # likely to hold for the day


def mood_name(name: str) -> str:
    return tr(name) if name in _SHIPPED_MOODS else name


def describe_mood(persona: PersonaView, when: FormatTime) -> str:
    names = {"name": persona.name, "mood": mood_name(persona.temperament.name)}
    if persona.pinned_until:
        return tr("{name} is **{mood}**, pinned until {time}.", time=when(persona.pinned_until), **names)
    if persona.pinned:
        return tr("{name} is **{mood}**, pinned.", **names)
    if persona.temperament.name != persona.resting_mood:
        return tr("{name} is **{mood}**, drifted from {usual}.", usual=mood_name(persona.resting_mood), **names)
    return tr("{name} is **{mood}**.", **names)


def describe_habits(temperament: Temperament) -> str:
    """Describes how the bot behaves in a mood, given the server's talkativeness and settings."""
    mood, delivery = temperament.mood, temperament.mood.delivery
    ignored, silence_s = round(100 * delivery.leave_on_read), ceil(temperament.silence_s / MINUTE_S) * MINUTE_S
    sentences = [
        trn(
            "Where it may chime in, it lets {count} message pass before it joins lively talk.",
            "Where it may chime in, it lets {count} messages pass before it joins lively talk.",
            temperament.join_messages,
        ),
        tr("It takes {percent}% of its chances.", percent=round(100 * mood.impulsiveness)),
        tr("It may pick a conversation up again after {wait} of quiet.", wait=local_duration(silence_s)),
        tr(_LENGTHS[delivery.length]),
        tr("It waits {wait} before it answers.", wait=local_duration(delivery.reply_delay))
        * bool(delivery.reply_delay),
        tr("It ignores {percent}% of what is said to it, questions aside.", percent=ignored) * bool(ignored),
        tr("It may share a link from a feed, if it has any.") * mood.shares,
    ]
    return joined(*sentences)


def describe_mode(view: RoomView) -> str:
    if view.mention_only:
        return tr(
            "This channel is private, so it only answers an @mention until an admin picks a mode with `/channel`."
        )
    return joined(tr(MODES[view.mode]), tr("That was chosen with a command.") * view.mode_set_by_command)


def describe_room(view: RoomView, when: FormatTime, unread: str = "") -> str:
    """Builds the /why text: the main cause, the outlook, then details. `unread` is why the asker is ignored."""
    personas = [persona for persona in view.personas.values() if persona.can_send] or [*view.personas.values()]
    readiest = min(personas, key=lambda persona: persona.hold.until if persona.hold else 0)
    outlook = _outlook(view, readiest, when)
    lead = silenced(view, readiest, when, unread) or _news(view, readiest, outlook) or outlook
    details = [describe_mood(persona, when) for persona in personas] + [describe_mode(view)] * (not view.is_dm)
    details += [_state(persona, when) for persona in personas if persona.state is not State.AWAKE]
    for decision in filter(None, (view.last_spoke, view.last_quiet, view.waiting)):
        label = _WAITING if decision is view.waiting else _OUTCOMES[decision.outcome]
        values = {"time": when(decision.at), "name": _who(view, decision), "action": tr(decision.action.rules.words)}
        parts = [tr(label, **values), tr(CAUSES[decision.cause])]
        parts += [tr(because(decision.reason, decision.numbers))] if decision.reason else []
        details.append(joined(*parts))
    for (action, _), chance in view.lessons.items():
        lesson = _LESS if chance < 1 else _MORE
        details.append(tr(lesson, action=tr(action.rules.words), percent=round(100 * abs(chance - 1))))
    if view.mode in (Mode.ACTIVE, Mode.SHADOW):
        details.append(
            trn(
                "To join in, it needs {count} message since it spoke (now {now}).",
                "To join in, it needs {count} messages since it spoke (now {now}).",
                readiest.temperament.join_messages,
                now=view.messages_since,
            )
        )
        momentum = {"needed": round(readiest.temperament.momentum_bar, 2), "now": round(view.momentum, 2)}
        details.append(tr("It also needs momentum over {needed} (now {now}; 1 is very lively talk).", **momentum))
    return "\n".join([lead, "", *(f"- {line}" for line in details)])


def silenced(view: RoomView, persona: PersonaView, when: FormatTime, unread: str) -> str:
    """Explains why the persona would not even answer a mention. Empty if it would."""
    name = persona.name
    if view.mode is Mode.OFF:
        return tr("{name} is switched off in this channel, and an admin can change that with `/channel`.", name=name)
    if not persona.can_send and view.is_dm:
        return tr("{name} is quiet because Discord refused a DM. Write to it to try again.", name=name)
    if not persona.can_send:
        return tr(
            "{name} is quiet because Discord does not let it send here. `/setup` shows admins what is missing.",
            name=name,
        )
    return _state(persona, when) if persona.state is State.DO_NOT_DISTURB else unread


def _state(persona: PersonaView, when: FormatTime) -> str:
    end = persona.state_until
    until = (
        tr("That lasts until an admin lifts it.") if end == NO_END else tr("That lasts until {time}.", time=when(end))
    )
    return joined(tr(_STATES[persona.state], name=persona.name), until)


def _news(view: RoomView, persona: PersonaView, outlook: str) -> str:
    """Describes the current or latest decision, if a member is likely to be asking about it. Otherwise empty."""
    if view.writing:
        return tr("A message is on its way.")
    spoke, quiet = view.last_spoke, view.last_quiet
    if quiet and ((spoke and spoke.at > quiet.at) or not _is_news(quiet, view.now)):
        quiet = None
    # An answer that never came matters most. What stopped a remark is beside the point once a longer wait holds.
    is_held = not view.is_dm and (persona.hold or view.mode is Mode.SHADOW)
    for each in sorted(filter(None, (view.waiting, quiet)), key=lambda decision: decision.unprompted):
        if each.reason and not (each.unprompted and is_held):
            name = _who(view, each)
            wanted = (
                tr("{name} wanted to chime in, but kept quiet.", name=name)
                if each.unprompted
                else tr("{name} did not answer.", name=name)
            )
            return joined(wanted, tr(because(each.reason, each.numbers)))
    if not (spoke and _is_news(spoke, view.now)) or view.messages_since > NEWS_MESSAGES:
        return ""
    name = _who(view, spoke)
    did = tr("{name} just reacted.", name=name) if spoke.reaction else tr("{name} just spoke.", name=name)
    if spoke.outcome is Outcome.WOULD_SPEAK:
        did = tr("{name} would just have spoken, were it not in shadow mode.", name=name)
    return f"{joined(did, tr(CAUSES[spoke.cause]))}\n{outlook}"


def _is_news(decision: Decision, now: float) -> bool:
    return now - decision.at <= NEWS_S or (decision.reason in _FAULTS and now // DAY_S == decision.at // DAY_S)


def _outlook(view: RoomView, persona: PersonaView, when: FormatTime) -> str:
    hold, needs, name = view.check_in_hold if view.is_dm else persona.hold, persona.temperament, persona.name
    if view.is_dm and not hold:
        return tr(
            "{name} answers whatever you write here, and texts first only if you invite it with `/friend`.", name=name
        )
    if view.mention_only:
        return tr(
            "{name} only answers an @mention here, because this channel is private and no admin has enabled it.",
            name=name,
        )
    if view.mode is Mode.MENTIONS and not view.is_dm:
        return tr(
            "{name} only speaks here when you mention it, reply to it or call it by name. No admin has asked for more.",
            name=name,
        )
    if persona.state is State.SNOOZED:
        return _state(persona, when)
    if view.mode is Mode.CHAT:
        return tr(
            "{name} answers every message here that is not for somebody else, and starts nothing by itself.", name=name
        )
    if view.mode is Mode.HELP:
        return tr(
            "{name} answers each new post or question here once, if it finds a source, and then steps back.", name=name
        )
    if view.mode is Mode.SHADOW:
        return tr("{name} only answers when spoken to here, because it is on trial in shadow mode.", name=name)
    if hold:
        held = tr("{name} won't speak first for now.", name=name)
        if hold.until != NO_END:
            held = tr("{name} won't speak first before {time}.", name=name, time=when(hold.until))
        return joined(held, tr(because(hold.reason, hold.numbers)))
    if view.voices < 2:
        return tr("{name} is quiet because it has seen no talk to join for a while.", name=name)
    if (missing := needs.join_messages - view.messages_since) > 0:
        return trn(
            "{name} is letting people talk, and waits for at least {count} more message before it joins in.",
            "{name} is letting people talk, and waits for at least {count} more messages before it joins in.",
            missing,
            name=name,
        )
    if view.momentum > needs.momentum_bar:
        return tr("{name} may chime in at a good moment.", name=name)
    if view.voices == 2:
        return tr("{name} is holding back, because only two are talking.", name=name)
    return tr("{name} is holding back, because the talk is slow.", name=name)


def _who(view: RoomView, decision: Decision) -> str:
    return view.personas[decision.persona].name if decision.persona in view.personas else tr("Another persona")


def because(reason: Reason, numbers: Numbers) -> str:
    return mark("Whoever runs it set that limit to zero.") if ZERO_LIMIT.items() <= numbers.items() else REASONS[reason]
