"""The services that do the engine's I/O."""

from dataclasses import dataclass

from bot.cues.reader import Reader
from bot.domain import requests
from bot.domain.transport import Transport
from bot.llm.encoder import Encoder
from bot.llm.model import Model
from bot.llm.spending import Spending
from bot.memory.memory import Memory
from bot.practice.practice import Practice
from bot.reminders.reminders import Reminders
from bot.runtime.alerts import Alerts
from bot.runtime.context import Gatherer
from bot.search.terms import stem
from bot.store.sources import Sources
from bot.store.state import StateStore
from bot.tools.mcp_servers import McpConnection


@dataclass(frozen=True, slots=True)
class Services:
    state: StateStore
    memory: Memory
    practice: Practice
    reminders: Reminders
    gatherer: Gatherer
    encoder: Encoder
    reader: Reader
    transport: Transport
    model: Model
    spending: Spending
    alerts: Alerts
    sources: Sources
    mcp_servers: tuple[McpConnection, ...]

    async def erase(self, request: requests.Erase) -> None:
        """Applies an erasure to each store that it affects. Replies wait for it, so the slow purge runs later."""
        if not isinstance(request, requests.ForgetMessages | requests.Expire):
            self.encoder.clear_cache()
            stem.cache_clear()
        match request:
            case requests.EraseServer(server):
                await self.spending.erase_server(server)
                await self.alerts.told.erase_server(server)
                await self.state.erase_server(server)
                await self.reminders.erase_server(server)
                await self.memory.erase_server(server)
            case requests.EraseMemberData(member, keep_reminders):
                await self.state.erase_member(member)
                await self.practice.erase(member)
                await (self.reminders.make_personal if keep_reminders else self.reminders.erase_member)(member)
                await self.memory.erase_member(member)
            case requests.ForgetMessages(place, ids):
                await self.memory.eraser.messages(place, ids)
                await self.practice.forget_messages(place, ids)
            case requests.ForgetPhrases(persona, member):
                await self.practice.erase(member, persona)
            case requests.ForgetMemories(key):
                await self.memory.eraser.room(key)
            case requests.Expire(now):
                await self.memory.expire(now)
