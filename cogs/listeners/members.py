"""Presence and voice calls."""

from collections import defaultdict
from collections.abc import Sequence

import discord
from discord.activity import ActivityTypes

from bot.domain.events import Presence, Status, Voice
from cogs.shared import Shared

_STATUS = {"online": Status.ONLINE, "idle": Status.IDLE, "dnd": Status.DND}
WORDLESS_STATUS = "Custom Status"  # what discord.py calls one that is only an emoji


class MemberListener:
    def __init__(self, persona: str, intents: discord.Intents, shared: Shared) -> None:
        self._persona = persona
        # Without the members intent nobody's presence is cached, and all would read as offline.
        self._has_baselines = intents.members and intents.presences
        self._submit = shared.runner.submit
        self._roster = shared.roster
        self._speakers: defaultdict[int, set[int]] = defaultdict(set)  # those whose presence the engine was given
        self._in_call: dict[int, set[int]] = {}

    def note_speaker(self, server: int, member: int) -> None:
        """Sends the engine a member's current presence when they first write, as Discord sends only changes."""
        speakers = self._speakers[server]
        if member not in speakers and self._has_baselines:
            speakers.add(member)
            if self._roster.presence_watcher(server) == self._persona:
                self._send_baseline(server, member)

    def catch_up(self, guild: discord.Guild) -> None:
        """Reports what changed while this persona was not connected."""
        self._speakers[guild.id] = set(filter(guild.get_member, self._speakers[guild.id]))
        if self._roster.presence_watcher(guild.id) == self._persona:
            for member in self._speakers[guild.id]:
                self._send_baseline(guild.id, member)
        calls = [channel for channel in (*guild.voice_channels, *guild.stage_channels) if channel != guild.afk_channel]
        in_call = {member for channel in calls for member in channel.voice_states}
        for member in in_call ^ self._in_call.get(guild.id, set()):
            self._submit(Voice(guild.id, member, member in in_call))
        self._in_call[guild.id] = in_call

    def forget(self, server: int) -> None:
        self._speakers.pop(server, None)
        self._in_call.pop(server, None)

    def on_raw_member_remove(self, removal: discord.RawMemberRemoveEvent) -> None:
        self._speakers.get(removal.guild_id, set()).discard(removal.user.id)

    def on_raw_presence_update(self, update: discord.RawPresenceUpdateEvent) -> None:
        server, member = update.guild_id, update.user_id
        if not server or member in self._roster.by_user or self._roster.presence_watcher(server) != self._persona:
            return
        if member not in self._speakers[server]:
            # Perhaps an acquaintance from before a restart. The cache still holds the state before this change.
            self._send_baseline(server, member)
        self._submit(_presence(server, member, update.client_status.raw_status, update.activities, baseline=False))

    def on_voice_state_update(self, member: discord.Member, _: discord.VoiceState, after: discord.VoiceState) -> None:
        guild = member.guild
        in_call = after.channel is not None and after.channel != guild.afk_channel
        callers = self._in_call.setdefault(guild.id, set())
        if not member.bot and in_call != (member.id in callers):
            callers ^= {member.id}
            self._submit(Voice(guild.id, member.id, in_call))

    def _send_baseline(self, server: int, member: int) -> None:
        guild = self._roster.guild(self._persona, server)
        if guild and self._has_baselines and (cached := guild.get_member(member)):
            self._submit(_presence(server, member, cached.raw_status, cached.activities, baseline=True))


def _presence(
    server: int, member: int, status: str, activities: Sequence[ActivityTypes], *, baseline: bool
) -> Presence:
    game = next((activity.name for activity in activities if activity.type is discord.ActivityType.playing), None)
    texts = (activity.name for activity in activities if isinstance(activity, discord.CustomActivity))
    custom = next((text for text in texts if text != WORDLESS_STATUS), None)
    return Presence(server, member, _STATUS.get(status, Status.OFFLINE), game or "", custom or "", baseline)
