"""A user in a server, and all that one can do there."""

from tests.support.standin.ids import iso
from tests.support.standin.interactions import autocomplete, press, run_command, run_message_command
from tests.support.standin.users import User

PLURALKIT = "466378653216014359"


class Member:
    def __init__(self, server, user, roles, nick, status):
        self.server = server
        self.user = user
        self.id, self.name, self.mention = user.id, user.name, user.mention
        self.roles = roles
        self.nick = nick
        self.avatar = None  # as it was sent
        self.status = status
        self.activities = []
        self.call = None
        self.timed_out_until = None

    def say(self, channel, content, **options):
        """See `Message` for the options."""
        return channel.post(self.user, content, **options)

    def say_through_pluralkit(self, channel, content, alias):
        original = self.say(channel, f"[{content}]")
        webhook = User(channel.discord, alias, bot=True)
        repost = channel.post(webhook, content, webhook_id=str(webhook.id), application_id=PLURALKIT)
        original.delete()
        return repost

    def dm(self, bot):
        return self.server.discord.direct_channel(bot, self.user)

    def start_typing(self, channel):
        data = {"channel_id": str(channel.id), "user_id": str(self.id), "timestamp": int(channel.discord.ids.now())}
        channel.emit_activity("TYPING_START", data, "typing", self.user)

    def react(self, message, emoji):
        message.add_reaction(self.user, emoji)

    def set_presence(self, status="online", *, game=None, custom_status=None, status_emoji=None):
        self.status = status
        self.activities = [{"type": 0, "name": game}] if game else []
        if custom_status or status_emoji:
            parts = {"state": custom_status, "emoji": status_emoji and {"name": status_emoji}}
            self.activities.append({"type": 4, "name": "Custom Status"} | {key: v for key, v in parts.items() if v})
        self.server.emit("PRESENCE_UPDATE", self.presence_payload(), intent="presences")

    def join_call(self, channel):
        self.call = channel
        self.server.emit("VOICE_STATE_UPDATE", self.voice_payload() | {"member": self.payload()}, intent="voice_states")

    def leave_call(self):
        self.join_call(None)

    def edit(self, **changes):
        """Any of `roles`, `nick`, `avatar` and `timed_out_until`. A bot hears of its own without the intent."""
        vars(self).update(changes)
        for bot in self.server.bots:
            intent = "guilds" if bot is self.user else "members"
            self.server.emit("GUILD_MEMBER_UPDATE", self.payload(), intent=intent, bots=[bot])
        self.server.update_sight()

    async def slash(self, bot, channel, command, /, **options):
        """Waits for the answer, and returns the `Interaction`. A subcommand is written "me show"."""
        return await run_command(self.user, bot, channel, command, options)

    async def use_menu(self, bot, message, command):
        """A message command, from a message's Apps menu."""
        return await run_message_command(self.user, bot, message, command)

    async def press(self, message, label):
        return await press(self.user, message, label)

    async def autocomplete(self, bot, channel, command, /, **typed):
        return await autocomplete(self.user, bot, channel, command, typed)

    @property
    def timed_out(self):
        return self.timed_out_until is not None and self.timed_out_until > self.server.discord.ids.now()

    def payload(self):
        return {
            "user": self.user.payload(),
            "nick": self.nick,
            "avatar": self.avatar and "hash",
            "roles": [str(role.id) for role in self.roles],
            "joined_at": "2024-01-01T00:00:00+00:00",
            "flags": 0,
            "communication_disabled_until": self.timed_out_until and iso(self.timed_out_until),
        }

    def presence_payload(self):
        state = {"status": self.status, "activities": self.activities, "client_status": {}}
        return {"user": {"id": str(self.id)}, "guild_id": str(self.server.id), **state}

    def voice_payload(self):
        return {"user_id": str(self.id), "channel_id": self.call and str(self.call.id), "session_id": "call"}
