"""Messages, and the history that every kind of channel keeps."""

import re
from collections import Counter

from tests.support.standin.ids import iso, time_of
from tests.support.waiting import until

DEFAULT, REPLY = 0, 19


class Message:
    def __init__(self, channel, author, content, *, reply_to=None, age_s=0, request=None, id=None, **fields):
        """`fields` go into the payload as they are: `type=7`, `sticker_items=[...]`, `webhook_id=...`."""
        self.id = id or channel.discord.ids.new(age_s)
        self.channel = channel
        self.author = author
        self.content = content
        self.reply_to = reply_to
        self.request = request  # the body that a bot sent
        self.fields = fields
        self.reactions = []  # (user, emoji)
        self.pinned_at = None

    def __repr__(self):
        return f"<{self.author.name}: {self.content!r}>"

    @property
    def link(self):
        server = self.channel.server.id if self.channel.server else "@me"
        return f"https://discord.com/channels/{server}/{self.channel.id}/{self.id}"

    def forward(self, member, channel):
        """The copy does not name its author."""
        server = {"guild_id": str(self.channel.server.id)} if self.channel.server else {}
        reference = {"type": 1, "message_id": str(self.id), "channel_id": str(self.channel.id), **server}
        copy = {"type": DEFAULT, "content": self.content, "timestamp": iso(time_of(self.id)), "edited_timestamp": None}
        copy |= {key: self.fields.get(key, []) for key in ("embeds", "attachments")}
        return channel.post(member, "", message_reference=reference, message_snapshots=[{"message": copy}])

    def announce(self):
        """Called again, it is the same event arriving twice."""
        self.channel.emit_activity("MESSAGE_CREATE", self.payload(), "messages", self.author)

    def edit(self, content):
        self.content = content
        self.update(edited_timestamp=iso(self.channel.discord.ids.now()))

    def update(self, **fields):
        """What Discord changes by itself: `embeds=[...]`, `pinned=True`."""
        self.fields |= fields
        self.channel.emit_activity("MESSAGE_UPDATE", self.payload(), "messages", self.author)

    def pin(self, pinned=True):
        self.pinned_at = self.channel.discord.ids.now() if pinned else None
        self.channel.emit_activity("CHANNEL_PINS_UPDATE", {"channel_id": str(self.channel.id)}, "messages")
        return self

    def delete(self):
        self.channel.messages.remove(self)
        data = {"id": str(self.id), "channel_id": str(self.channel.id)}
        self.channel.emit_activity("MESSAGE_DELETE", data, "messages")

    def add_reaction(self, user, emoji):
        self.reactions.append((user, emoji))
        self.channel.emit_activity("MESSAGE_REACTION_ADD", self._reaction(user, emoji), "reactions", user)

    def remove_reaction(self, user, emoji):
        self.reactions.remove((user, emoji))
        self.channel.emit_activity("MESSAGE_REACTION_REMOVE", self._reaction(user, emoji), "reactions")

    def _reaction(self, user, emoji):
        return {
            "message_id": str(self.id),
            "message_author_id": str(self.author.id),
            "channel_id": str(self.channel.id),
            "user_id": str(user.id),
            "emoji": {"id": None, "name": emoji},
            "type": 0,
        }

    def payload(self, *, nested=False):
        users = self.channel.discord.users
        mentioned = [users[int(id)] for id in re.findall(r"<@!?(\d+)>", self.content) if int(id) in users]
        data = {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "type": REPLY if self.reply_to else DEFAULT,
            "content": self.content,
            "timestamp": iso(time_of(self.id)),
            "author": self.author.payload(),
            "mention_roles": re.findall(r"<@&(\d+)>", self.content),
        }
        if self.reply_to:
            mentioned.append(self.reply_to.author)  # a reply pings unless its author turns that off
            data["message_reference"] = {"message_id": str(self.reply_to.id), "channel_id": str(self.channel.id)}
            if not nested:
                kept = self.reply_to in self.channel.messages
                data["referenced_message"] = self.reply_to.payload(nested=True) if kept else None
        return data | {"mentions": [user.payload() for user in dict.fromkeys(mentioned)]} | self.fields


class MessageLog:
    def __init__(self, discord, id=None):
        self.discord = discord
        self.id = id or discord.ids.new()
        self.messages = []
        self.typists = []  # each bot that showed typing, once for each time
        self._handed_out = Counter()
        discord.channels[self.id] = self

    def post(self, author, content, **options):
        message = Message(self, author, content, **options)
        self.messages.append(message)
        message.announce()
        return message

    def purge(self, *messages):
        self.messages = [message for message in self.messages if message not in messages]
        data = {"ids": [str(message.id) for message in messages], "channel_id": str(self.id)}
        self.emit_activity("MESSAGE_DELETE_BULK", data, "messages")

    def find(self, id):
        return next((message for message in self.messages if message.id == int(id)), None)

    def sent_by(self, user):
        return [message for message in self.messages if message.author.id == user.id]

    async def next_from(self, user, *, timeout_s=30):
        """Each of that user's messages in turn, waiting for one if need be."""
        seen = self._handed_out[user.id]
        fresh = await until(lambda: self.sent_by(user)[seen:], f"a message from {user.name}", timeout_s=timeout_s)
        self._handed_out[user.id] += 1
        return fresh[0]

    def skip_from(self, user):
        """Makes `next_from` pass over all that is there now."""
        self._handed_out[user.id] = len(self.sent_by(user))
