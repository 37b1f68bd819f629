"""Servers and their roles."""

from discord import ChannelType, Permissions

from tests.support.standin.channels import Channel
from tests.support.standin.events import ScheduledEvent
from tests.support.standin.members import Member
from tests.support.standin.users import User

EVERYONE = Permissions(274878024768) | Permissions(change_nickname=True, connect=True, use_application_commands=True)


class Role:
    def __init__(self, server, name, permissions, *, id=None, bot=None):
        self.server = server
        self.id = id or server.discord.ids.new()
        self.name = name
        self.permissions = permissions
        self.bot = bot
        self.mention = f"<@&{self.id}>"
        server.roles[self.id] = self

    def edit(self, **permissions):
        self.permissions.update(**permissions)
        self.server.emit("GUILD_ROLE_UPDATE", {"role": self.payload()})
        self.server.update_sight()

    def payload(self):
        tags = {"managed": True, "tags": {"bot_id": str(self.bot.id)}} if self.bot else {}
        return {"id": str(self.id), "name": self.name, "permissions": str(self.permissions.value), **tags}


class Server:
    def __init__(self, discord, name):
        self.discord = discord
        self.id = discord.ids.new()
        self.name = name
        self.locale = "en-US"
        self.roles = {}
        self.members = {}
        self.channels = {}
        self.emoji, self.events = [], []
        self.indexed = True  # for search
        self.available = True
        self.everyone = Role(self, "@everyone", Permissions(EVERYONE.value), id=self.id)
        discord.servers[self.id] = self

    def add_role(self, name, *, bot=None, **permissions):
        role = Role(self, name, Permissions(**permissions), bot=bot)
        self.emit("GUILD_ROLE_CREATE", {"role": role.payload()})
        return role

    def add_member(self, who, *, roles=(), admin=False, nick=None, status="online", bot=False):
        """`who` is a name, or the user of a member of another server."""
        user = User(self.discord, who, bot=bot) if isinstance(who, str) else who
        roles = [*roles, self.add_role("admin", manage_guild=True)] if admin else list(roles)
        member = Member(self, user, roles, nick, status)
        self.emit("GUILD_MEMBER_ADD", member.payload(), intent="members")
        self.emit("PRESENCE_UPDATE", member.presence_payload(), intent="presences")
        self.members[user.id] = member
        return member

    def invite(self, bot):
        member = self.add_member(bot, roles=[self.add_role(bot.name, bot=bot)])
        self._announce([bot], joined=True)
        return member

    def kick(self, user):
        del self.members[user.id]
        for session in self.discord.gateway.sessions_of(user, self):
            session.dispatch("GUILD_DELETE", {"id": str(self.id)})
        self.emit("GUILD_MEMBER_REMOVE", {"user": self.discord.users[user.id].payload()}, intent="members")

    def member(self, user):
        return self.members[user.id]

    def add_channel(self, name, *, kind=ChannelType.text, category=None, private=False, slowmode_s=0):
        """A private one is hidden from @everyone and open to the bots."""
        channel = Channel(self, name, kind, parent=category, slowmode_s=slowmode_s)
        if private:
            channel.overwrites = {member: {"view_channel": True} for member in map(self.member, self.bots)}
            channel.overwrites[self.everyone] = {"view_channel": False}
        channel.announce("CHANNEL_CREATE")
        return channel

    def add_category(self, name):
        return self.add_channel(name, kind=ChannelType.category)

    def add_emoji(self, name, *, roles=(), available=True):
        """Returns its markup."""
        id_, allowed = self.discord.ids.new(), [str(role.id) for role in roles]
        self.emoji.append({"id": str(id_), "name": name, "roles": allowed, "available": available})
        self.emit("GUILD_EMOJIS_UPDATE", {"emojis": self.emoji}, intent="expressions")
        return f"<:{name}:{id_}>"

    def add_event(self, name, starts_at, **details):
        return ScheduledEvent(self, name, starts_at, **details)

    def update_sight(self):
        """A channel is sent again to each bot that has gained or lost sight of it."""
        for channel in self.channels.values():
            for bot, shown in list(channel.shown.items()):
                if shown != channel.permissions(bot).view_channel:
                    channel.announce("CHANNEL_UPDATE", [bot])

    def begin_outage(self):
        """Until it ends, no event tells of a change."""
        self.emit("GUILD_DELETE", {"id": str(self.id), "unavailable": True})
        self.available = False

    def end_outage(self):
        self.available = True
        self._announce(self.bots, joined=False)

    @property
    def bots(self):
        return [bot for bot in self.discord.bots if bot.id in self.members]

    def emit(self, event, data, *, intent="guilds", bots=None):
        if not self.available:
            return
        for bot in self.bots if bots is None else bots:
            for session in self.discord.gateway.sessions_of(bot, self):
                if getattr(session.intents, intent):
                    session.dispatch(event, {**data, "guild_id": str(self.id)})

    def _announce(self, bots, *, joined):
        for bot in bots:
            for session in self.discord.gateway.sessions_of(bot, self):
                session.dispatch("GUILD_CREATE", self.payload(session) | ({} if joined else {"unavailable": False}))

    def payload(self, session):
        """Without the presences intent, Discord lists only the bot itself and those in a call."""
        everyone = list(self.members.values())
        presences = session.intents.presences
        listed = [member for member in everyone if presences or member.id == session.bot.id or member.call]
        threads = [channel for channel in self.channels.values() if channel.is_thread and not channel.archived]
        return {
            "id": str(self.id),
            "name": self.name,
            "preferred_locale": self.locale,
            "emojis": self.emoji,
            "guild_scheduled_events": [event.payload() for event in self.events],
            "member_count": len(everyone),
            "roles": [role.payload() for role in self.roles.values()],
            "members": [member.payload() for member in listed],
            "channels": [each.payload_for(session.bot) for each in self.channels.values() if not each.is_thread],
            "threads": [thread.payload() for thread in threads if thread.permissions(session.bot).view_channel],
            "presences": [member.presence_payload() for member in everyone if presences and member.status != "offline"],
            "voice_states": [member.voice_payload() for member in everyone if member.call],
        }
