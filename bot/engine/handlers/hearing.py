"""Finds whom a message addresses, has its cues read, and then passes it on to that persona."""

from dataclasses import replace

from bot.base.durations import MINUTE_S
from bot.base.translation import in_language
from bot.config.settings import Mode
from bot.domain.brief import Line
from bot.domain.cues import Cue, Cues
from bot.domain.decision import Cause
from bot.domain.events import CuesRead, Message, MessageEdited, ReaderChanged
from bot.engine.gates import tact
from bot.engine.gates.availability import current_pause
from bot.engine.gates.budget import claim_reading
from bot.engine.handlers.history import line_of
from bot.engine.speaking import feedback
from bot.engine.state.room import Heard, Room
from bot.engine.state.world import World
from bot.engine.triggers import chat_channel, help_channel, replies, spoken_commands
from bot.text.follow_ups import RECENT_S, follows_up
from bot.text.mentions import concealed
from bot.text.names import find_name, is_set_off
from bot.text.self_harm import Risk, risk_in
from bot.text.words import fold

RETORT_S = 2 * MINUTE_S
MOST_IN_INBOX = 100  # past it the reader is far behind, and a message is heard without its cues


def addressed(world: World, room: Room, message: Message, line: Line) -> dict[str, Cause]:
    """The personas that a message may be addressed to, each with its cause. `line` is not yet in the transcript."""
    if room.place.is_dm:
        return dict.fromkeys(room.place.personas, Cause.DIRECT_MESSAGE)
    if message.mentions:
        return {name: Cause.MENTIONED for name in world.resting_moods if name in message.mentions}
    if room.policy.mention_only:
        return {}
    if message.replied_persona in world.resting_moods:
        return {message.replied_persona: Cause.REPLIED_TO}
    if world.cast(room.place.server).any_name.search(fold(message.text)):  # this quickly rules out nearly all
        found = {
            preset: find_name(concealed(message.text), world.names_of(preset, room)) for preset in world.resting_moods
        }
        if named := {preset: at for preset, at in found.items() if at is not None}:
            return {min(named, key=named.__getitem__): Cause.NAMED}
    if room.policy.takes_all and not current_pause(room.server, room.place, world.now):
        return _addressed_by_mode(world, room, message)
    return _followed_up(world, room, line)


def _addressed_by_mode(world: World, room: Room, message: Message) -> dict[str, Cause]:
    """The persona that answers a message which names none, in a `chat` or `help` channel that is not paused."""
    if not room.policy.takes_all or current_pause(room.server, room.place, world.now):
        return {}
    choose = chat_channel.addressed if room.policy.mode is Mode.CHAT else help_channel.addressed
    return choose(world, room, message)


def listen(world: World, room: Room, message: Message, line: Line, to: dict[str, Cause]) -> None:
    """Queues a message for cue reading if a persona may have to answer it. Each member's messages stay in order."""
    author, retort_to = message.author, "" if to else _retort_to(world, room, line)
    concerns_it = to or retort_to or author in room.time_questions or replies.is_being_answered(room, author)
    if (
        concerns_it
        or spoken_commands.amends_without_address(world, room, message)
        or any(heard.message.author == author for heard in room.inbox)
    ):
        if len(room.inbox) >= MOST_IN_INBOX or not world.can_read or not claim_reading(world, room, author):
            _hear(world, room, Heard(message, to, retort_to, message.id), None)
            return
        room.inbox.append(Heard(message, to, retort_to, message.id))
        room.transcript.hold(line.id)
        tact.ask_to_read(world, room, [line], urgent=True)
    elif room.pending and room.pending.proposal.unprompted:  # the gates will be asked again
        tact.have_read(world, room, [line])


def note_edit(world: World, room: Room, event: MessageEdited) -> None:
    old = next((line for line in room.transcript.all_lines() if line.id == event.id), None)
    if not old or event.id in room.transcript.doubted:
        return
    awaited = event.id in room.transcript.asked
    line = replace(old, text=event.text, cues=None if event.by_author else old.cues)
    room.transcript.update({line.id: line})
    if line.persona or not event.by_author:
        return
    for proposal in room.all_proposals():
        proposal.reread &= line.id not in proposal.focus
    mentioned = [name for name in world.resting_moods if name in event.mentions - line.to_personas]
    if mentioned and not awaited and room.transcript.find(line.id):
        message = Message(line.id, room.place, world.now, line.author, line.name, line.text, mentions=event.mentions)
        listen(world, room, message, line, dict.fromkeys(mentioned, Cause.MENTIONED))


def on_cues_read(world: World, event: CuesRead) -> None:
    if not (room := world.rooms.get(event.asked.room)):
        return
    texts = dict(event.asked.lines)
    cues = dict(zip(texts, event.cues or (), strict=False))
    room.being_read = room.being_read.difference(texts)
    if event.cues is None and not event.asked.urgent:
        world.can_read = False
    unchanged = (line for line in room.transcript.all_lines() if line.id in cues and line.text == texts[line.id])
    read = {line.id: replace(line, cues=cues[line.id]) for line in unchanged}
    room.transcript.update(read)
    for line in read.values():
        tact.note_read(room, line)
    for heard in [heard for heard in room.inbox if heard.read_as in texts]:
        room.inbox.remove(heard)
        _hear(world, room, heard, cues.get(heard.read_as))
    world.sweep_at(room)


def on_reader_changed(world: World, event: ReaderChanged) -> None:
    world.can_read = event.working
    for room in world.rooms.values():
        if room.proposals:
            world.sweep_at(room)


def _hear(world: World, room: Room, heard: Heard, cues: Cues | None) -> None:
    message, to = heard.message, heard.addressed
    for persona in [persona for persona, cause in to.items() if cause is Cause.NAMED]:
        names = world.names_of(persona, room)
        is_called = is_set_off(concealed(message.text), names) if cues is None else Cue.CALLS_NAME in cues
        if not (is_called or spoken_commands.is_order_by_name(message.text, names)):
            to = _addressed_by_mode(world, room, message)
    if heard.retort_to and cues and Cue.HUSH in cues:
        to = {heard.retort_to: Cause.FOLLOWED_UP}
    line = replace(room.transcript.find(message.id) or line_of(message, message.at), cues=cues)
    if Cause.HELP_CHANNEL in to.values():
        if not replies.continue_run(world, room, message) and help_channel.asks_for_help(room, line):
            replies.ask(world, room, message, next(iter(to)), Cause.HELP_CHANNEL)
        return
    if to:
        room.transcript.update({line.id: replace(line, to_personas=frozenset(to))})
    is_about_it = (to or heard.retort_to) and cues is not None
    objects = is_about_it and feedback.note_words(
        world, room, message, cues or frozenset(), min(to.values(), default=None)
    )
    if objects:
        with in_language(room.policy.language):
            feedback.offer_correction(world, room, message)
    # Somebody who may be in danger gets an answer, and never only a receipt.
    risk = risk_in(line)
    # One that was edited or deleted while its cues were read asks for nothing. A repost lacks its proxy tags.
    stands = (known := room.transcript.find(message.id)) and (known.text == message.text or known.id != heard.read_as)
    may_ask = stands and risk < Risk.SURE
    if may_ask and spoken_commands.took_request(world, room, message, list(to), bool(objects)) and not risk:
        return
    for persona, cause in to.items():
        replies.hear(world, room, message, cues or frozenset(), persona, cause)
    if not to:
        replies.continue_run(world, room, message)


def _followed_up(world: World, room: Room, line: Line) -> dict[str, Cause]:
    """The persona, if any, whose last message this line follows up without naming anybody."""
    if world.now - room.state.spoke_at > RECENT_S or line.addressees:
        return {}
    own = room.transcript.last_own()
    if not own or not own.text or own.persona not in world.resting_moods or not _takes_guesses(room, own, line):
        return {}
    return {own.persona: Cause.FOLLOWED_UP} if follows_up(room.transcript.lines, line, own.persona) else {}


def _retort_to(world: World, room: Room, line: Line) -> str:
    """The persona that spoke just before this line, and so the one that a "be quiet" is for; or ""."""
    for own in room.transcript.lines[-2:-1]:
        is_prompt = own.text and line.at - own.at <= RETORT_S and not line.addressees
        if own.persona and own.persona in world.resting_moods and is_prompt and _takes_guesses(room, own, line):
            return own.persona
    return ""


def _takes_guesses(room: Room, own: Line, line: Line) -> bool:
    return not room.policy.mention_only and (room.policy.mode is Mode.ACTIVE or line.author in own.addressees)
