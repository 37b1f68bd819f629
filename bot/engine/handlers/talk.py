"""Handles what is written, edited, deleted and typed in a room."""

import math

from bot.domain.decision import Reason, Refusal
from bot.domain.events import Message, MessageEdited, MessagesDeleted, Reaction, Typing
from bot.domain.place import dm_persona
from bot.engine.gates import backoff, budget, floor
from bot.engine.handlers import hearing, history, summaries
from bot.engine.handlers.history import is_usable, line_of
from bot.engine.speaking import feedback, friends, lifecycle, novelty
from bot.engine.speaking.reporting import give_up
from bot.engine.state.reception import Fate
from bot.engine.state.room import FRESH_S, Room
from bot.engine.state.world import World
from bot.engine.triggers import occasions, replies, room_talk, spoken_commands


def on_message(world: World, message: Message) -> None:
    room = world.rooms.get(message.place.key)
    if room is None or room.place is not message.place:
        if room is None and world.policy(message.place).is_off:
            return
        if message.place.is_dm and world.opt_outs.is_opted_out(message.place.member):
            return  # a DM's record would hold their id
        room = world.room(message.place)
    if room.policy.is_off or not room.transcript.first_sight(message.id) or message.bot:
        return
    at = min(message.at, world.now)
    if message.persona:
        if is_usable(world, room, message):
            room.transcript.add(line_of(message, at), room.policy.speaks_unprompted)
        return
    if message.proxied:
        history.note_repost(world, room, message)
        return
    _note_person(world, room)
    if message.author in world.friends:
        friends.note_activity(world, message.author)
    if not is_usable(world, room, message):
        room.signals.note_turn(at, message.author)
        return
    is_first = message.author not in room.signals.speakers
    room.signals.note_message(at, message.author)
    room.state.messages_since += 1
    if len(room.signals.speakers) > 2:
        room.state.third_voice_at = at
    line = line_of(message, at)
    addressed = hearing.addressed(world, room, message, line)
    room.transcript.add(line, room.policy.speaks_unprompted)
    # Nearly every message concerns no persona, and stops here.
    just_spoke = world.now - room.state.spoke_at <= hearing.RETORT_S
    awaited = room.inbox or room.pending or room.time_questions or message.place.key in world.asked_rooms
    if addressed or just_spoke or awaited or spoken_commands.amends_without_address(world, room, message):
        hearing.listen(world, room, message, line, addressed)
    summaries.note_talk(world, room, message.id)
    if room.policy.speaks_unprompted and (personas := world.speakers(room)):
        if room.policy.is_shadow:
            world.tally(room).shadow_messages += 1
        else:
            world.tally(room).messages += 1
        if (fresh := world.now - at <= FRESH_S) and not addressed:
            occasions.note_message(world, room, message, is_first, personas[0])
        _propose(world, room, personas, fresh)


def _note_person(world: World, room: Room) -> None:
    room.state.active_at, room.state.spoke_last = world.now, False
    world.to_flush.add(("room", room.place.key))
    if room.pending:
        room.pending.messages_since += 1
    if room.blocked and room.place.is_dm:
        room.blocked = frozenset()
    for proposal in tuple(room.proposals):
        if proposal.rules.ends_silence:
            give_up(world, room, proposal, proposal.refusal or Refusal(Reason.MOVED_ON))


def _propose(world: World, room: Room, personas: list[str], fresh: bool) -> None:
    if room.state.spent:
        budget.earn(room, max((world.temperament(room, name) for name in personas), key=lambda t: t.liveliness))
    if fresh:
        room_talk.on_talk(world, room, personas)
    # In a busy room a sweep is mostly due soon enough, and books the next one itself.
    last_at, next_sweep = room.signals.last_at, math.inf
    if not world.agenda.is_due_by(room.key, last_at + room.policy.rules.thresholds.pause):
        next_sweep = min(room_talk.silence_due(world, room, personas), occasions.due(room))
    elif not room.proposals or world.agenda.is_due_by(room.key, last_at + floor.shortest_gap_s(room)):
        return
    for proposal in room.proposals:
        # A message cannot move a wait with a known end, so such a proposal needs no sweep before then.
        if not proposal.refusal or proposal.refusal.reason in floor.FLOOR_REASONS or proposal.refusal.until == math.inf:
            next_sweep = min(next_sweep, floor.soonest_gap(world, room, proposal))
    world.sweep_at(room, next_sweep)


def on_edited(world: World, event: MessageEdited) -> None:
    if room := world.rooms.get(event.place.key):
        hearing.note_edit(world, room, event)
    novelty.note_edited(world, event.id, event.text)
    if event.by_author:
        lifecycle.note_withdrawn(world, {event.id})
        summaries.forget_messages(world, event.place.key, frozenset({event.id}))


def on_deleted(world: World, event: MessagesDeleted) -> None:
    summaries.forget_messages(world, event.place.key, event.ids)
    novelty.forget_messages(world, event.ids)
    lifecycle.note_withdrawn(world, event.ids)
    post = feedback.post_of(world, event.place.key, min(event.ids, default=0))
    is_own_doing = post and post.fate in (Fate.TAKEN_DOWN, Fate.CORRECTED, Fate.NOT_IT)
    if post and not is_own_doing and event.ids.issubset(post.ids):  # a purge says nothing about one message
        feedback.note_fate(world, world.room(event.place), post, Fate.DELETED)
    if not (room := world.rooms.get(event.place.key)):
        return
    deleted = room.transcript.find_all(event.ids)
    if any(line.persona for line in deleted) and not is_own_doing:
        backoff.take_hint(world, room)
    room.transcript.delete(event.ids)
    if room.refill_deadline > world.now:
        room.deleted_during_refill |= event.ids
    history.note_deleted(world, room, deleted)
    pending = room.pending
    if pending and not pending.committed and not event.ids.isdisjoint(pending.proposal.focus):
        # Written again from what is left, after a pause in which a repost can arrive.
        pending.proposal.not_before = world.now + room.policy.rules.thresholds.reply_pause
        lifecycle.take_back(world, room)


def on_typing(world: World, event: Typing) -> None:
    if (room := world.rooms.get(event.place.key)) and event.member not in room.policy.rules.ignore.members:
        room.signals.note_typing(min(event.at, world.now), event.member)
        replies.wait_for_typist(world, room, event.member)


def on_reaction(world: World, event: Reaction) -> None:
    ignore = world.policy(event.place).rules.ignore
    if event.member in ignore.members or ignore.roles & event.roles or world.opt_outs.is_opted_out(event.member):
        return
    feedback.note_reaction(world, event)
    if event.removed or event.emoji[:1] in feedback.UNFRIENDLY_EMOJI:
        return
    # A check-in may be days old by now, and long gone from RAM.
    if event.place.is_dm and world.friend(persona := dm_persona(event.place), event.member):
        friends.note_answer(world, world.room(event.place), persona, event.member)
        return
    room = world.rooms.get(event.place.key)
    if room and (line := room.transcript.find(event.message)) and line.persona:
        backoff.note_answer(world, room, certain=True)
        if event.member in line.addressees:
            friends.note_answer(world, room, line.persona, event.member)
