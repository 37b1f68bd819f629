"""Finds what an endpoint refuses by sending it a plain hello in several forms, whatever the wording of its errors."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from bot.llm.completion import HELLO, Prompt
from bot.llm.errors import EFFORT, SYSTEM_TURN, TOOLS
from bot.llm.request_body import FULL_SCHEMA, NO_THINKING, TOOL, Refused, efforts, named_effort

Offers = tuple[Mapping[str, object], ...]


@dataclass(frozen=True, slots=True)
class Diagnosis:
    accepts: Callable[[Prompt, Refused], Awaitable[bool]]
    parameters: Mapping[str, object]

    async def run(self, tools: Offers, refused: Refused) -> Refused | None:
        """Returns `refused` plus whatever else the probes show must be left out, or None if nothing helps."""
        if tools and await self.accepts(replace(HELLO, tools=tools), refused):
            return refused
        found = await self._fewest_changes(HELLO, refused)
        if found != refused or not tools:
            return found
        # The first tool is one of the bot's own, whose schemas are as plain as can be.
        found = await self._fewest_changes(replace(HELLO, tools=tools[:1]), refused)
        if found != refused:
            return found or refused | {TOOLS}
        return await self._sift(tools[:1], tools[1:], refused)

    async def _fewest_changes(self, hello: Prompt, refused: Refused) -> Refused | None:
        """Finds a minimal set of optional features to drop for `hello` to be accepted, or None if none works."""
        if await self.accepts(hello, refused):
            return refused
        suspects = [each for each in self._optional() if each not in refused]
        found = refused.union(suspects)
        if not (suspects and await self.accepts(hello, found)):
            return None
        for suspect in suspects:
            if await self.accepts(hello, found - {suspect}):
                found -= {suspect}
        return found

    def _optional(self) -> Sequence[str]:
        switches = sorted(NO_THINKING.keys() & self.parameters.keys() - {EFFORT})
        return [SYSTEM_TURN, *switches, *dict.fromkeys(map(named_effort, efforts(self.parameters)))]

    async def _sift(self, accepted: Offers, tools: Offers, refused: Refused) -> Refused:
        """Binary-searches `tools` for those that the endpoint refuses, and returns `refused` with them added."""
        hello = replace(HELLO, tools=accepted + tools)
        if not tools or await self.accepts(hello, refused):
            return refused
        if half := len(tools) // 2:
            refused = await self._sift(accepted, tools[:half], refused)
            return await self._sift(accepted + tools[:half], tools[half:], refused)
        mended = refused | {f"{FULL_SCHEMA}{tools[0]['name']}"}
        return mended if await self.accepts(hello, mended) else refused | {f"{TOOL}{tools[0]['name']}"}
