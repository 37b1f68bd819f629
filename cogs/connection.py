"""One persona's client, and getting it online and keeping it there."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import discord
from discord import app_commands

from bot.base.errors import UserError
from bot.base.translation import ENGLISH, find_language, in_language, tr, tr_name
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
from cogs.commands import friend, looking_up, lore, offers, privacy, remind, review, server, setup
from cogs.commands import persona as persona_panel
from cogs.commands.answers import report
from cogs.internals import answer_in_members_language, dispatch_refused_member_lists
from cogs.listeners.chat import ChatListener
from cogs.listeners.members import MemberListener
from cogs.listeners.servers import ServerListener
from cogs.lookup.pins import watch_pins
from cogs.lookup.recurrence import watch_recurrences
from cogs.messages import time_of
from cogs.rest import RestClient
from cogs.roster import Roster
from cogs.shared import Shared

log = logging.getLogger(__name__)

LONGEST_RETRY_WAIT_S = 300  # at most 288 logins a day; Discord resets a token after 1,000
AUTHENTICATION_FAILED = 4004
CANCEL_AGAIN_S = 0.1
_Location = app_commands.TranslationContextLocation
NAMES = (_Location.command_name, _Location.group_name, _Location.parameter_name)

T = TypeVar("T")


class Tree(app_commands.CommandTree[discord.Client]):
    async def on_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError, /) -> None:
        await report(interaction, error)


class CatalogTranslator(app_commands.Translator):
    async def translate(
        self, string: app_commands.locale_str, locale: discord.Locale, context: app_commands.TranslationContextTypes
    ) -> str | None:
        with in_language(find_language(locale.value) or ENGLISH):
            text = tr_name(string.message) if context.location in NAMES else tr(string.message)
        return text if text != string.message else None


def build_tree(client: discord.Client, persona: str, shared: Shared) -> Tree:
    # Not as a user's own app: it would offer commands in places that the bot cannot see.
    tree = Tree(client, allowed_installs=app_commands.AppInstallationType(guild=True, user=False))
    for module in (setup, persona_panel, server, review, lore, looking_up, privacy, friend, remind, offers):
        module.register(tree, persona, shared)
    return tree


class PersonaClient(RestClient):
    def __init__(self, persona: str, intents: discord.Intents, shared: Shared) -> None:
        super().__init__(
            intents,
            shared.roster.clock,
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            enable_raw_presences=True,
        )
        dispatch_refused_member_lists(self)
        answer_in_members_language(self)
        watch_recurrences(self, shared.roster.recurrences)
        watch_pins(self, shared.roster.pins)
        self.persona = persona
        self.tree = build_tree(self, persona, shared)
        members = MemberListener(persona, intents, shared)
        self._chat = ChatListener(persona, shared, members)
        self._servers = ServerListener(persona, shared, members)
        self._translators: dict[str, Callable[..., None]] = {
            name.removeprefix("on_"): getattr(listener, name)
            for listener in (self._chat, members, self._servers)
            for name in dir(listener)
            if name.startswith("on_")
        }

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        """Calls listeners synchronously, not as tasks: it is cheaper, and they see the cache as the event left it."""
        if event == "socket_event_type":  # comes before every other event, and nothing listens for it
            return
        if event in ("message", "interaction"):  # so an erasure's cut-off never falls before what it is to erase
            self.clock.note_past(time_of(args[0].id))
        if event in self._translators:
            self._translate(event, *args)
        else:
            super().dispatch(event, *args, **kwargs)

    def _translate(self, event: str, *args: Any) -> None:
        try:
            self._translators[event](*args)
        except Exception:  # it would otherwise close the gateway, and so every other channel
            log.exception("%s could not handle a %s event", self.persona, event)

    async def setup_hook(self) -> None:
        await self.tree.set_translator(CatalogTranslator())
        try:
            await self.tree.sync()
        except discord.DiscordServerError:
            raise  # the whole start is tried again
        except (discord.HTTPException, discord.RateLimited) as error:
            log.warning(
                "%s could not register its slash commands (%s); the next start tries again", self.persona, error
            )

    async def close(self) -> None:
        await self._servers.close()
        await self._chat.close()
        await super().close()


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
