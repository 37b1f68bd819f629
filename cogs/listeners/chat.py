"""Messages, typing and reactions. The raw events are used, since no messages are cached."""

import logging
from collections import deque
from dataclasses import replace
from datetime import datetime

import discord

from bot.base.tasks import Tasks
from bot.domain.events import MessageEdited, MessagesDeleted, Reaction, Typing
from bot.domain.place import Place, channel_key, dm_place
from cogs.access import moderates
from cogs.application import UNREACHABLE
from cogs.internals import role_ids
from cogs.listeners.members import MemberListener
from cogs.messages import NO_PERSONAS, is_chat, read_text, translate
from cogs.shared import Shared

log = logging.getLogger(__name__)

EDITS_KEPT = 500  # a pin of a message whose edit is forgotten counts as an edit, which errs towards erasing


class ChatListener:
    def __init__(self, persona: str, shared: Shared, members: MemberListener) -> None:
        self._persona = persona
        self._runner = shared.runner
        self._roster = shared.roster
        self._places = shared.places
        self._members = members
        self._edits: deque[tuple[int, datetime | None]] = deque(maxlen=EDITS_KEPT)
        self._lookups = Tasks()

    async def close(self) -> None:
        await self._lookups.cancel()

    def on_message(self, message: discord.Message) -> None:
        if not is_chat(message) or not (place := self._place_of(message)):
            return
        said = translate(message, place, self._roster)
        if self._runner.engine.may_be_about_a_post(said):  # only then, as permissions are slow to work out
            said = replace(said, by_moderator=moderates(message.author, place))
        self._runner.submit(said)
        if place.server and not message.author.bot:
            self._members.note_speaker(place.server, message.author.id)

    def on_raw_message_edit(self, edit: discord.RawMessageUpdateEvent) -> None:
        message = edit.message
        if not is_chat(message):
            return
        by_author = self._is_new_edit(message)
        if place := self._place_of(message):
            text, mentions = read_text(message, self._roster)
            self._runner.submit(MessageEdited(place, message.id, text, by_author, mentions))
        elif by_author and not message.author.bot:
            self._deleted(edit.guild_id, edit.channel_id, {message.id})  # the new words are not read; the old must go

    def on_raw_message_delete(self, deletion: discord.RawMessageDeleteEvent) -> None:
        self._deleted(deletion.guild_id, deletion.channel_id, {deletion.message_id})

    def on_raw_bulk_message_delete(self, deletion: discord.RawBulkMessageDeleteEvent) -> None:
        self._deleted(deletion.guild_id, deletion.channel_id, deletion.message_ids)

    def on_raw_typing(self, typing: discord.RawTypingEvent) -> None:
        if place := self._place_if_person(typing, typing.user):
            self._runner.submit(Typing(place, typing.user_id, typing.timestamp.timestamp()))

    def on_raw_reaction_add(self, reaction: discord.RawReactionActionEvent) -> None:
        if place := self._place_if_person(reaction, reaction.member):
            member, removed = reaction.member, reaction.event_type == "REACTION_REMOVE"
            event = Reaction(place, reaction.message_id, reaction.user_id, reaction.emoji.name, removed=removed)
            if member and self._runner.engine.post_of(place, reaction.message_id):
                event = replace(event, by_moderator=moderates(member, place), roles=role_ids(member))
            self._runner.submit(event)

    on_raw_reaction_remove = on_raw_reaction_add

    def _is_new_edit(self, message: discord.Message) -> bool:
        """Whether an update is an edit not seen before, and records it. Previews and pins leave `edited_at` alone."""
        edit = (message.id, message.edited_at)
        if message.edited_at is None or edit in self._edits:
            return False
        self._edits.append(edit)
        return True

    def _deleted(self, server: int | None, channel: int, ids: set[int]) -> None:
        # Also where it no longer reads: what it heard there before must still go.
        if place := self._place(server, channel):
            self._runner.submit(MessagesDeleted(place, frozenset(ids)))
        elif server:  # an archived thread
            self._runner.submit(
                MessagesDeleted(Place(channel_key(channel), NO_PERSONAS, server, channel), frozenset(ids))
            )
        else:
            self._lookups.start("finding a DM", self._deleted_in_unknown_dm(channel, ids))

    async def _deleted_in_unknown_dm(self, channel: int, ids: set[int]) -> None:
        """Fetches an uncached DM channel to learn whose it is, which the event omits, then reports the deletion."""
        try:
            dm = await self._roster.clients[self._persona].fetch_channel(channel)
        except UNREACHABLE as error:
            log.warning("A message deleted in a DM may still be remembered (%s)", type(error).__name__)
            return
        if isinstance(dm, discord.DMChannel) and dm.recipient:
            self._roster.note_dm(self._persona, dm.recipient.id, channel)
            self._deleted(None, channel, ids)

    def _place_of(self, message: discord.Message) -> Place | None:
        channel = message.channel
        if isinstance(channel, discord.DMChannel):
            if message.author.id not in self._roster.by_user:
                self._roster.note_dm(self._persona, message.author.id, channel.id)
            place = self._place(None, channel.id)
        else:
            place = self._places.get(message.guild.id, channel.id) if message.guild else None
        return place if place and self._runner.reads(place) else None

    def _place_if_person(
        self, event: discord.RawTypingEvent | discord.RawReactionActionEvent, user: discord.abc.User | None
    ) -> Place | None:
        if event.user_id in self._roster.by_user or (user and user.bot):
            return None
        if event.guild_id is None:
            self._roster.note_dm(self._persona, event.user_id, event.channel_id)
        place = self._place(event.guild_id, event.channel_id)
        return place if place and self._runner.reads(place) else None

    def _place(self, server: int | None, channel: int) -> Place | None:
        if server:
            return self._places.get(server, channel)
        member = self._roster.dm_members.get(channel)
        return dm_place(self._persona, member) if member else None
