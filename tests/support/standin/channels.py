"""Channels, threads and DMs."""

from discord import ChannelType, PermissionOverwrite, Permissions

from tests.support.standin.ids import iso
from tests.support.standin.messages import MessageLog

OBFUSCATED = 1 << 17


class Channel(MessageLog):
    def __init__(self, server, name, kind, *, parent=None, slowmode_s=0, id=None):
        super().__init__(server.discord, id)
        self.server = server
        self.name = name
        self.kind = kind
        self.parent = parent  # a thread's channel, or a channel's category
        self.slowmode_s = slowmode_s
        self.mention = f"<#{self.id}>"
        self.is_thread = kind in (ChannelType.public_thread, ChannelType.private_thread)
        self.is_call = kind in (ChannelType.voice, ChannelType.stage_voice)
        self.archived = self.locked = self.nsfw = False
        self.topic = self.owner = None
        self.tags = ()  # names: those that a forum offers, or that a post has
        self.overwrites = {}
        self.shown = {}  # by bot: whether it was last given the real channel
        self.invited = set()  # the user ids in a private thread
        server.channels[self.id] = self

    def add_thread(self, name, *, private_to=None, owner=None, made_from=None):
        kind = ChannelType.public_thread if private_to is None else ChannelType.private_thread
        thread = Channel(self.server, name, kind, parent=self, id=made_from and made_from.id)
        thread.owner = owner
        thread.invited = {user.id for user in private_to or ()}
        thread.emit("THREAD_CREATE", thread.payload() | {"newly_created": True})
        return thread

    def add_post(self, name, author, content, **options):
        """In a forum. Its first message has its id."""
        post = self.add_thread(name, owner=author)
        post.post(getattr(author, "user", author), content, id=post.id, **options)
        return post

    def invite(self, user):
        """To a private thread."""
        self.invited.add(user.id)
        self.server.emit("THREAD_CREATE", self.payload(), bots=[bot for bot in self.server.bots if bot.id == user.id])

    def remove(self, user):
        """From a private thread."""
        change = {"id": str(self.id), "member_count": len(self.invited) - 1, "removed_member_ids": [str(user.id)]}
        self.emit("THREAD_MEMBERS_UPDATE", change)
        self.invited.remove(user.id)

    def set_permissions(self, target, **permissions):
        """Replaces the overwrite of a role, a member or a bot."""
        self.overwrites[self.server.members.get(target.id, target)] = permissions
        self.edit()

    def edit(self, **changes):
        """Any of `topic`, `tags`, `slowmode_s`, `parent`, `nsfw`, `archived` and `locked`."""
        vars(self).update(changes)
        if self.is_thread:
            self.emit("THREAD_UPDATE", self.payload())
        else:
            self.announce("CHANNEL_UPDATE")

    def delete(self):
        del self.server.channels[self.id], self.discord.channels[self.id]
        if self.is_thread:
            self.server.emit("THREAD_DELETE", self.payload())
            return
        self.announce("CHANNEL_DELETE")
        for thread in [each for each in self.server.channels.values() if each.is_thread and each.parent is self]:
            del self.server.channels[thread.id], self.discord.channels[thread.id]

    def announce(self, event, bots=None):
        for bot in bots or self.server.bots:
            self.server.emit(event, self.payload_for(bot), bots=[bot])

    def payload_for(self, bot):
        """As the gateway gives it: a channel that the bot cannot view is obfuscated."""
        self.shown[bot] = self.permissions(bot).view_channel
        if self.shown[bot]:
            return self.payload()
        denial = {"id": str(self.server.id), "type": 0, "allow": "0", "deny": str(Permissions(view_channel=True).value)}
        blanks = {"name": "___hidden___", "parent_id": None, "nsfw": False, "rate_limit_per_user": 0}
        return self.payload() | blanks | {"flags": OBFUSCATED, "permission_overwrites": [denial]}

    def post(self, author, content, **options):
        if self.archived:
            self.edit(archived=False)
        return super().post(author, content, **options)

    def permissions(self, user):
        member = self.server.members.get(user.id)
        if member is None or (self.kind is ChannelType.private_thread and user.id not in self.invited):
            return Permissions.none()
        if self.is_thread:
            granted = self.parent.permissions(user)
            granted.send_messages = granted.send_messages_in_threads
            return granted
        granted = Permissions(self.server.everyone.permissions.value)
        for role in member.roles:
            granted |= role.permissions
        if granted.administrator:
            return Permissions.all()
        for tier in ([self.server.everyone], member.roles, [member]):
            changes = [change for target in tier for change in self.overwrites.get(target, {}).items()]
            granted.update(**dict(sorted(changes, key=lambda change: change[1])))  # within a tier, allowing wins
        if member.timed_out:
            granted &= Permissions(view_channel=True, read_message_history=True)
        return granted if granted.view_channel else Permissions.none()

    def emit(self, event, data, *, intent="guilds"):
        viewers = [bot for bot in self.server.bots if self.permissions(bot).view_channel]
        self.server.emit(event, data, intent=intent, bots=viewers)

    def emit_activity(self, event, data, kind, actor=None):
        member = self.server.members.get(actor.id) if actor else None
        self.emit(event, data | ({"member": member.payload()} if member else {}), intent=f"guild_{kind}")

    def payload(self):
        common = {
            "id": str(self.id),
            "guild_id": str(self.server.id),
            "type": self.kind.value,
            "name": self.name,
            "parent_id": str(self.parent.id) if self.parent else None,
            "topic": self.topic,
            "nsfw": self.nsfw,
            "rate_limit_per_user": self.slowmode_s,
        }
        if self.is_thread:
            state = {"archived": self.archived, "locked": self.locked}
            metadata = state | {"auto_archive_duration": 60, "archive_timestamp": iso()}
            owner = str(self.owner.id if self.owner else 1)
            common["applied_tags"] = [str(self.parent.tags.index(name) + 1) for name in self.tags]
            return common | {"owner_id": owner, "message_count": 0, "member_count": 1, "thread_metadata": metadata}
        if self.kind is ChannelType.forum:
            plain = {"moderated": False, "emoji_id": None, "emoji_name": None}
            common["available_tags"] = [{"id": str(at), "name": name} | plain for at, name in enumerate(self.tags, 1)]
        overwrites = []
        for target, permissions in self.overwrites.items():
            allow, deny = (str(half.value) for half in PermissionOverwrite(**permissions).pair())
            kind = int(target.id not in self.server.roles)
            overwrites.append({"id": str(target.id), "type": kind, "allow": allow, "deny": deny})
        position = sum(other < self.id for other in self.server.channels)
        return common | {"position": position, "permission_overwrites": overwrites, "bitrate": 64000, "user_limit": 0}


class DirectChannel(MessageLog):
    server = None
    locked = is_call = False

    def __init__(self, bot, user):
        super().__init__(bot.discord)
        self.bot = bot
        self.user = user

    def permissions(self, user):
        return Permissions.all() if user.id in (self.bot.id, self.user.id) else Permissions.none()

    def emit_activity(self, event, data, kind, actor=None):
        for session in self.discord.gateway.sessions_of(self.bot, None):
            if getattr(session.intents, f"dm_{kind}"):
                session.dispatch(event, data)

    def payload(self):
        return {"id": str(self.id), "type": 1, "recipients": [self.user.payload()]}
