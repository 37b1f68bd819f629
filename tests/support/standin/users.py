"""Accounts: people and bots."""

from discord import ApplicationFlags, Intents


class User:
    def __init__(self, discord, name, *, bot=False):
        self.discord = discord
        self.id = discord.ids.new()
        self.name = name
        self.bot = bot
        self.mention = f"<@{self.id}>"
        self.dms_open = True
        self.locale = "en-US"
        discord.users[self.id] = self

    def payload(self):
        return {"id": str(self.id), "username": self.name, "discriminator": "0", "avatar": None, "bot": self.bot}


class Bot(User):
    """An application and its user. The three switches are those of the developer portal."""

    def __init__(self, discord, name, *, message_content=True, presences=True, members=True, shards=1):
        super().__init__(discord, name, bot=True)
        self.application_id = discord.ids.new()
        self.token = f"secret-token-{self.id}"
        self.message_content = message_content
        self.presences = presences
        self.members = members
        self.shards = shards
        self.commands = {}  # as last synced, by name

    def may_use(self, intents: Intents):
        switches = ("message_content", "presences", "members")
        return all(getattr(self, name) or not getattr(intents, name) for name in switches)

    def application_payload(self):
        flags = ApplicationFlags(
            gateway_message_content_limited=self.message_content,
            gateway_presence_limited=self.presences,
            gateway_guild_members_limited=self.members,
        )
        return {
            "id": str(self.application_id),
            "name": self.name,
            "description": "",
            "icon": None,
            "bot_public": True,
            "bot_require_code_grant": False,
            "owner": self.payload(),
            "verify_key": "",
            "flags": flags.value,
        }
