"""Looks up a bot token's Discord application: its ids, and which privileged intents are switched on."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime

import aiohttp
import discord

from bot.base.clock import SyncedClock
from bot.base.errors import UserError
from bot.base.translation import mark
from bot.config.settings import PersonaEntry
from cogs.rest import RestClient

PORTAL_URL = "https://discord.com/developers/applications"
INTENT_REVIEW = "From 10,000 users, Discord grants privileged intents only after a review; apply there every year."
# Failures that may pass by themselves. HTTPException is here for 429 and 5xx; a 401 arrives as LoginFailure.
UNREACHABLE = (OSError, aiohttp.ClientError, discord.HTTPException, discord.RateLimited, discord.GatewayNotFound)
NEEDED_PERMISSIONS = {
    "view_channel": mark("View Channel"),
    "send_messages": mark("Send Messages"),
    "send_messages_in_threads": mark("Send Messages in Threads"),
    "read_message_history": mark("Read Message History"),
    "add_reactions": mark("Add Reactions"),
    "attach_files": mark("Attach Files"),
    "embed_links": mark("Embed Links"),
}


@dataclass(frozen=True, slots=True)
class Application:
    id: int
    user: int
    message_content: bool
    presences: bool
    members: bool

    @property
    def bot_page_url(self) -> str:
        return f"{PORTAL_URL}/{self.id}/bot"

    @property
    def invite_url(self) -> str:
        permissions = discord.Permissions(**dict.fromkeys(NEEDED_PERMISSIONS, True))
        return discord.utils.oauth_url(self.id, permissions=permissions, scopes=("bot",))

    @property
    def intents(self) -> discord.Intents:
        """The gateway intents to request. Asking for a disabled privileged one would close the gateway."""
        return discord.Intents(
            guilds=True,
            messages=True,
            reactions=True,
            typing=True,
            voice_states=True,
            expressions=True,
            guild_scheduled_events=True,
            message_content=self.message_content,
            presences=self.presences,
            members=self.members,
        )

    def shortcomings(self) -> list[str]:
        """Returns a warning, with its remedy, for each optional intent that is off."""
        lacking = []
        if not self.presences:
            lacking.append("Presence Intent is off, so it cannot greet members who come back or start a game")
        if not self.members:
            lacking.append(
                "Server Members Intent is off, so it misses some changes of presence, "
                "and a channel that needs a role such as 'verified' counts as private"
            )
        return [f"{each}. Open {self.bot_page_url} and switch it on. {INTENT_REVIEW}" for each in lacking]


def bad_token(entry: PersonaEntry) -> UserError:
    return UserError(
        f"Discord refused the token in {entry.token_env}. Open {PORTAL_URL}, choose the application, "
        f"press Bot > Reset Token, and put the new token in .env as {entry.token_env}=..."
    )


def missing_intent(application: Application) -> UserError:
    return UserError(
        f"Discord does not let it read messages. Open {application.bot_page_url}, switch on Message Content Intent "
        f"under Privileged Gateway Intents, save, and start chimein again. {INTENT_REVIEW}"
    )


def describe_failure(error: BaseException) -> str:
    """Describes a failed Discord request without the error's own text, which could hold a secret."""
    if isinstance(error, aiohttp.ClientConnectorCertificateError):  # with a clock that is months out, none is valid
        return f"its certificate was refused; check this host's date, which is {datetime.now(UTC):%Y-%m-%d}"
    return f"HTTP {error.status}" if isinstance(error, discord.HTTPException) else type(error).__name__


@asynccontextmanager
async def rest_client(entry: PersonaEntry, token: str, clock: SyncedClock) -> AsyncIterator[discord.Client]:
    """Yields a logged-in REST-only client, which uses none of the daily gateway logins."""
    if not re.fullmatch(r"[!-~]+", token):  # no header could carry it
        raise bad_token(entry)
    async with RestClient(discord.Intents(guilds=True), clock) as client:
        try:
            await client.login(token)
        except discord.LoginFailure:
            raise bad_token(entry) from None
        yield client


def application_of(client: discord.Client) -> Application:
    assert client.user is not None
    assert client.application_id is not None
    flags = client.application_flags
    # The "limited" flags are the switches of an application that has not needed a review.
    return Application(
        id=client.application_id,
        user=client.user.id,
        message_content=flags.gateway_message_content or flags.gateway_message_content_limited,
        presences=flags.gateway_presence or flags.gateway_presence_limited,
        members=flags.gateway_guild_members or flags.gateway_guild_members_limited,
    )


async def read_application(entry: PersonaEntry, token: str, clock: SyncedClock | None = None) -> Application:
    async with rest_client(entry, token, clock or SyncedClock()) as client:
        return application_of(client)
