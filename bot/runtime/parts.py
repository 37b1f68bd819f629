"""The parts that do the engine's I/O."""

from dataclasses import dataclass

from bot.engine import requests
from bot.memory.memory import Memory
from bot.runtime.composer import Composer
from bot.runtime.transport import Transport
from bot.store.state import StateStore


@dataclass(frozen=True, slots=True)
class Parts:
    state: StateStore
    memory: Memory
    composer: Composer
    transport: Transport

    async def erase(self, request: requests.Erase) -> None:
        match request:
            case requests.EraseServer(server):
                await self.state.erase_server(server)
                await self.memory.erase_server(server)
            case requests.EraseMemberData(member):
                await self.state.erase_member(member)
                await self.memory.erase_member(member)
            case requests.ForgetMessages(place, ids):
                await self.memory.forget_messages(place, ids)
            case requests.ForgetMemories(key):
                await self.memory.forget_room(key)
            case requests.Expire(now):
                await self.memory.expire(now)
