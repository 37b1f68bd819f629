"""One persona's connection to Discord."""

import logging
from collections.abc import Callable
from typing import Any

import discord

from cogs.commands.tree import build_tree
from cogs.internals import dispatch_refused_member_lists
from cogs.listeners.chat import ChatListener
from cogs.listeners.members import MemberListener
from cogs.listeners.servers import ServerListener
from cogs.lookup.pins import watch_pins
from cogs.lookup.recurrence import watch_recurrences
from cogs.messages import time_of
from cogs.rest import RestClient
from cogs.shared import Shared

log = logging.getLogger(__name__)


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
