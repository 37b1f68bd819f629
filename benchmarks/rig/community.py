"""Servers full of members, and gateway frames of their talk with all the fields that Discord sends."""

import json
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from random import Random

from tests.support.standin import StandIn
from tests.support.standin.channels import Channel
from tests.support.standin.ids import iso
from tests.support.standin.members import Member

SAMPLE = Path(__file__).parents[2] / "samples" / "game-night.jsonl"
LINES = [
    text for line in SAMPLE.read_text().splitlines() if "juno" not in (text := json.loads(line)["text"]).casefold()
]
CHANNELS_PER_SERVER, MEMBERS_PER_SERVER, REGULARS_PER_CHANNEL = 50, 100, 8
NAMES = ("mira", "tobi", "pell", "Zoë", "xX_goose_Xx", "Håkon", "さくら", "night owl 🦉")
TRIMMINGS = (" 😂", " 👀", " <:goose:1098765432109876543>", " https://example.org/swamp/rules?page=4", " it’s true")
# The shares of messages that have each.
SECOND_LINE, TRIMMED, REPLIES, MENTIONS, PICTURES = 0.3, 0.2, 0.12, 0.04, 0.04

_UNUSED = {"tts": False, "pinned": False, "mention_everyone": False, "edited_timestamp": None, "flags": 0}
_EMPTY = {"embeds": [], "components": [], "mention_roles": [], "mentions": [], "attachments": []}


class Community:
    def __init__(self, discord: StandIn, channels: int) -> None:
        self.discord = discord
        self.bots = {"juno": discord.add_bot("Juno"), "bare": discord.add_bot("Bare")}
        self.rng = Random(0)
        self.regulars: dict[Channel, list[Member]] = {}
        self._latest: dict[Channel, dict] = {}
        self._profiles: dict[Member, tuple[dict, dict]] = {}
        self._sequence = 1000
        for number in range(channels // CHANNELS_PER_SERVER):
            self._add_server(f"server-{number}")
        self.channels = list(self.regulars)

    def rounds(self, channels: list[Channel] | None = None) -> Iterator[str]:
        """Endless talk. In each round every channel gets one message, so no lull comes for the bot to speak in."""
        order = list(channels or self.channels)
        self.rng.shuffle(order)
        return map(self._chatter, cycle(order))

    def visitor(self, channel: Channel) -> Member:
        """A member who does not otherwise write there."""
        people = [member for member in channel.server.members.values() if not member.user.bot]
        return self.rng.choice([member for member in people if member not in self.regulars[channel]])

    def frame(self, channel: Channel, author: Member, text: str, **fields: object) -> str:
        user, member = self._profiles[author]
        id_ = str(self.discord.ids.new())
        message = {"id": id_, "channel_id": str(channel.id), "type": 0, "content": text, "timestamp": iso()}
        message |= _UNUSED | _EMPTY | {"author": user}
        self._latest[channel] = message
        self._sequence += 1
        data = message | {"guild_id": str(channel.server.id), "member": member, "nonce": id_} | fields
        return json.dumps({"t": "MESSAGE_CREATE", "s": self._sequence, "op": 0, "d": data})

    def _chatter(self, channel: Channel) -> str:
        rng, fields = self.rng, {}
        text = rng.choice(LINES)
        if rng.random() < SECOND_LINE:
            text += f", {rng.choice(LINES)}"
        if rng.random() < TRIMMED:
            text += rng.choice(TRIMMINGS)
        if rng.random() < MENTIONS:
            other = rng.choice(self.regulars[channel])
            user, member = self._profiles[other]
            text, fields["mentions"] = f"{other.mention} {text}", [user | {"member": member}]
        elif rng.random() < REPLIES and (original := self._latest.get(channel)):
            reference = {"type": 0, "message_id": original["id"], "channel_id": original["channel_id"]}
            fields = {"type": 19, "message_reference": reference, "referenced_message": original}
            fields["mentions"] = [original["author"]]
        if rng.random() < PICTURES:
            url = f"https://cdn.example.org/attachments/{channel.id}/{self._sequence}/board.png?hm={'0f' * 48}"
            file = {"id": str(self._sequence), "filename": "board.png", "size": 81234, "content_type": "image/png"}
            fields["attachments"] = [file | {"url": url, "proxy_url": url, "width": 800, "height": 600}]
        return self.frame(channel, rng.choice(self.regulars[channel]), text, **fields)

    def _add_server(self, name: str) -> None:
        server, rng = self.discord.add_server(name, *self.bots.values()), self.rng
        roles = [server.add_role(f"role-{number}") for number in range(8)]
        members = [
            server.add_member(f"{rng.choice(NAMES)}{number}", roles=rng.sample(roles, rng.randint(0, 4)))
            for number in range(MEMBERS_PER_SERVER)
        ]
        for member in members:
            user = member.user.payload() | {"global_name": member.name, "avatar": "a1" * 16, "public_flags": 0}
            details = member.payload() | {"deaf": False, "mute": False, "pending": False, "premium_since": None}
            del details["user"]
            self._profiles[member] = user, details
        for number in range(CHANNELS_PER_SERVER):
            self.regulars[server.add_channel(f"room-{number}")] = rng.sample(members, REGULARS_PER_CHANNEL)
