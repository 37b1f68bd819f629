"""Slash commands, autocomplete, components and modals, with the checks that Discord's own client makes."""

import time

from tests.support.standin.messages import Message
from tests.support.waiting import until

COMMAND, COMPONENT, AUTOCOMPLETE, MODAL_SUBMIT = 2, 3, 4, 5
ANSWER, DEFERRED_ANSWER, DEFERRED_UPDATE, UPDATE, CHOICES, MODAL = 4, 5, 6, 7, 8, 9
SUBCOMMAND, ATTACHMENT = 1, 11
MESSAGE_COMMAND = 3
CHANNEL_SELECT, LABEL, FILE_UPLOAD = 8, 18, 19
EPHEMERAL = 64


class NotOffered(Exception):
    """Discord would not show this member that command or component."""


class Interaction:
    """Once it is answered, `text`, `ephemeral` and `components` are what the member sees."""

    def __init__(self, user, bot, channel, kind, data, source=None):
        self.discord = bot.discord
        self.id = self.discord.ids.new()
        self.token = f"interaction-token-{self.id}"
        self.user, self.bot, self.channel = user, bot, channel
        self.message = self._source = source  # the message whose component was used, until another is sent
        self.acknowledged = self.answered = False
        self.modal = self.choices = None
        self.files = {}
        self._waiting_answer = False
        self._began = time.monotonic()
        self.discord.interactions[self.token] = self
        for session in self.discord.gateway.sessions_of(bot, channel.server):
            session.dispatch("INTERACTION_CREATE", self._payload(kind, data))

    @property
    def text(self):
        return self.message.content

    @property
    def ephemeral(self):
        return bool(self.message.fields["flags"] & EPHEMERAL)

    @property
    def components(self):
        return [item for row in self.message.fields.get("components", []) for item in row["components"]]

    def component(self, words):
        """The one whose label or placeholder has these words."""
        for item in self.components:
            if f" {words}".lower() in f" {item.get('label') or item.get('placeholder')}".lower():
                return item
        raise NotOffered(words)

    async def click(self, words):
        return await self._use(self.component(words), {})

    async def select(self, words, *values):
        """`values` are strings, or channels for a channel menu."""
        item = self.component(words)
        if item["type"] != CHANNEL_SELECT:
            return await self._use(item, {"values": list(values)})
        resolved = {str(channel.id): channel.payload() | {"permissions": "0"} for channel in values}
        return await self._use(item, {"values": list(resolved), "resolved": {"channels": resolved}})

    async def submit(self, values):
        """Fills in the modal's boxes by their labels, with text or an upload; the others keep what they showed."""
        rows, files = [], {}
        for row in self.modal["components"]:
            box = row["component"]
            value = values.get(row["label"], box.get("value", ""))
            filled = {"type": box["type"], "custom_id": box["custom_id"]}
            if box["type"] == FILE_UPLOAD:
                filled["values"] = [value["id"]] if value else []
                files |= {value["id"]: value} if value else {}
            else:
                filled["value"] = value[: box.get("max_length")]
            rows.append({"type": LABEL, "component": filled})
        data = {"custom_id": self.modal["custom_id"], "components": rows, "resolved": {"attachments": files}}
        return await Interaction(self.user, self.bot, self.channel, MODAL_SUBMIT, data, self._source).wait()

    async def wait(self):
        await until(lambda: self.answered, "the answer to an interaction")
        return self

    @property
    def expired(self):
        return time.monotonic() - self._began > self.discord.interaction_deadline_s

    def respond(self, kind, data):
        self.acknowledged = True
        if kind in (ANSWER, DEFERRED_ANSWER):
            self._new_message(data)
        elif kind == UPDATE:
            self.edit(data)
        self.modal = data if kind == MODAL else None
        self.choices = [choice["value"] for choice in data["choices"]] if kind == CHOICES else None
        self._waiting_answer = kind == DEFERRED_ANSWER
        self.answered = kind not in (DEFERRED_ANSWER, DEFERRED_UPDATE)

    def edit(self, data):
        self.message.content = data.get("content", self.message.content)
        self.message.fields |= {key: data[key] for key in ("components", "embeds") if key in data}
        self.message.request = data
        self.answered, self._waiting_answer = True, False

    def follow_up(self, data):
        """The first one after deferring takes the place of "is thinking", and keeps its visibility."""
        if self._waiting_answer:
            self.edit(data)
        else:
            self._new_message(data)
            self.answered = True

    def _new_message(self, data):
        fields = {"type": 20, "flags": data.get("flags", 0), "components": data.get("components", [])}
        self.message = Message(self.channel, self.bot, data.get("content") or "", request=data, **fields)
        if not self.ephemeral:
            self.channel.messages.append(self.message)

    async def _use(self, item, data):
        data |= {"custom_id": item["custom_id"], "component_type": item["type"]}
        return await Interaction(self.user, self.bot, self.channel, COMPONENT, data, self.message).wait()

    def _payload(self, kind, data):
        payload = {
            "id": str(self.id),
            "application_id": str(self.bot.application_id),
            "type": kind,
            "token": self.token,
            "version": 1,
            "locale": self.user.locale,
            "attachment_size_limit": 10 << 20,
            "channel": self.channel.payload(),
            "data": data,
            **({"message": self._source.payload()} if self._source else {}),
        }
        if (server := self.channel.server) is None:
            return payload | {"user": self.user.payload()}
        member = server.member(self.user).payload() | {"permissions": str(self.channel.permissions(self.user).value)}
        return payload | {"guild_id": str(server.id), "member": member}


async def press(user, message, label):
    """A button on a message that a bot has posted."""
    buttons = {item["label"]: item for row in message.fields["components"] for item in row["components"]}
    if label not in buttons:
        raise NotOffered(label)
    data = {"custom_id": buttons[label]["custom_id"], "component_type": buttons[label]["type"]}
    return await Interaction(user, message.author, message.channel, COMPONENT, data, message).wait()


def begin_command(user, bot, channel, command, options):
    return Interaction(user, bot, channel, COMMAND, _command_data(user, bot, channel, command, options))


async def run_command(user, bot, channel, command, options):
    return await begin_command(user, bot, channel, command, options).wait()


async def run_message_command(user, bot, message, command):
    data = {"id": _offered(user, bot, message.channel, command)["id"], "name": command, "type": MESSAGE_COMMAND}
    data |= {"target_id": str(message.id), "resolved": {"messages": {str(message.id): message.payload()}}}
    return await Interaction(user, bot, message.channel, COMMAND, data).wait()


async def autocomplete(user, bot, channel, command, typed):
    data = _command_data(user, bot, channel, command, typed, focused=True)
    return (await Interaction(user, bot, channel, AUTOCOMPLETE, data).wait()).choices


def _offered(user, bot, channel, name):
    synced = bot.commands.get(name)
    if synced is None or (channel.server is None and 1 not in (synced.get("contexts") or [1])):
        raise NotOffered(name)
    needed = int(synced.get("default_member_permissions") or 0)
    if channel.permissions(user).value & needed != needed:
        raise NotOffered(name)
    return synced


def _command_data(user, bot, channel, command, options, **marks):
    name, _, subcommand = command.partition(" ")
    synced = _offered(user, bot, channel, name)
    known = {option["name"]: option for option in synced["options"]}
    if subcommand:
        known = {option["name"]: option for option in known[subcommand]["options"]}
    files = {value["id"]: value for key, value in options.items() if known[key]["type"] == ATTACHMENT}
    options = {key: value["id"] if known[key]["type"] == ATTACHMENT else value for key, value in options.items()}
    given = [{"name": key, "type": known[key]["type"], "value": value, **marks} for key, value in options.items()]
    if subcommand:
        given = [{"name": subcommand, "type": SUBCOMMAND, "options": given}]
    return {"id": synced["id"], "name": name, "type": 1, "options": given, "resolved": {"attachments": files}}
