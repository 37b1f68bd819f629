"""Getting one persona online and keeping it there."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

import discord

from bot.base.errors import UserError
from bot.base.waits import doubled
from bot.config.settings import PersonaEntry
from cogs.application import (
    INTENT_REVIEW,
    UNREACHABLE,
    Application,
    bad_token,
    describe_failure,
    missing_intent,
    read_application,
)
from cogs.client import PersonaClient
from cogs.roster import Roster
from cogs.shared import Shared

log = logging.getLogger(__name__)

LONGEST_RETRY_WAIT_S = 300  # at most 288 logins a day; Discord resets a token after 1,000
AUTHENTICATION_FAILED = 4004
CANCEL_AGAIN_S = 0.1

T = TypeVar("T")


async def identify(entry: PersonaEntry, token: str, roster: Roster) -> Application:
    """Looks up the token's application, registers it and prints its invite link. Raises UserError if it cannot run."""
    application = await _persist(entry, lambda: read_application(entry, token, roster.clock))
    roster.by_user[application.user] = entry.preset
    if not application.message_content:
        raise missing_intent(application)
    for shortcoming in application.shortcomings():
        log.warning("%s: %s", entry.preset, shortcoming)
    print(f"Invite {roster.name(entry.preset)} to a server: {application.invite_url}", flush=True)
    return application


async def stay_online(entry: PersonaEntry, token: str, application: Application, shared: Shared) -> None:
    """Keeps a persona connected to the gateway until cancelled. Raises UserError if it cannot go on."""

    async def connect() -> None:
        async with PersonaClient(entry.preset, application.intents, shared) as client:
            shared.roster.clients[entry.preset] = client
            try:
                await _run_until_cancelled(client, token)
            except discord.LoginFailure:
                raise bad_token(entry) from None
            except discord.PrivilegedIntentsRequired:
                raise UserError(
                    f"Discord withdrew a privileged intent. Open {application.bot_page_url}, check that Message "
                    f"Content Intent is on under Privileged Gateway Intents, and start chimein again. {INTENT_REVIEW}"
                ) from None
            except discord.ConnectionClosed as closed:
                if closed.code == AUTHENTICATION_FAILED:
                    raise bad_token(entry) from None
                raise
            finally:
                del shared.roster.clients[entry.preset]
                shared.places.refresh_all()
        raise ConnectionError("the gateway was closed")

    await _persist(entry, connect)


async def _run_until_cancelled(client: discord.Client, token: str) -> None:
    """Runs the client, cancelling repeatedly to stop it: discord.py swallows a cancellation during a reconnect."""
    running = asyncio.create_task(client.start(token), name="gateway")
    try:
        await asyncio.shield(running)
    finally:
        while running.cancel():
            await asyncio.wait([running], timeout=CANCEL_AGAIN_S)


async def _persist(entry: PersonaEntry, step: Callable[[], Awaitable[T]]) -> T:
    """Retries `step` with exponential backoff on all but UserError. A restart loop would hit Discord's login limit."""
    failures = 0
    while True:
        began = time.monotonic()
        try:
            return await step()
        except UserError:
            raise
        except Exception as error:
            if time.monotonic() - began > LONGEST_RETRY_WAIT_S:
                failures = 0  # it had been working
            wait_s, failures = doubled(1, failures, LONGEST_RETRY_WAIT_S), failures + 1
            if isinstance(error, UNREACHABLE):
                cause = describe_failure(error)
                log.warning("%s cannot reach Discord (%s); trying again in %d s", entry.preset, cause, wait_s)
            else:
                log.exception("%s lost its connection; trying again in %d s", entry.preset, wait_s)
        await asyncio.sleep(wait_s)
