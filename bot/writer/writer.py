"""From a brief to the text of one message."""

import logging
from dataclasses import replace

from bot.engine.brief import Action, Brief
from bot.llm.door import Door, Priority
from bot.writer.draft import Unfit, finish
from bot.writer.full_prompt import full_prompt
from bot.writer.honesty import ADMISSION, is_asked_if_human
from bot.writer.pictures import PICTURE_TOKENS, fetch_pictures
from bot.writer.starter_limits import would_intrude
from bot.writer.starter_prompt import starter_prompt

log = logging.getLogger(__name__)


class Writer:
    def __init__(self, door: Door) -> None:
        self._door = door

    async def write(self, brief: Brief) -> str | None:
        """None if the model declined or wrote nothing fit to send. Raises ModelError."""
        build = starter_prompt if self._door.starter else full_prompt
        pictures = await fetch_pictures(brief, self._door.context_tokens) if self._door.vision else ()
        prompt = replace(build(brief, self._door.context_tokens - PICTURE_TOKENS * len(pictures)), pictures=pictures)
        # Somebody is waiting for a reply; nobody misses an unprompted message.
        priority, tries = (Priority.REPLY, 2) if brief.action is Action.REPLY else (Priority.UNPROMPTED, 1)
        for _ in range(tries):
            draft = finish(await self._door.complete(prompt, priority, brief.server), brief)
            if self._door.starter and would_intrude(brief):
                draft = Unfit("would_intrude")
            if not isinstance(draft, Unfit):
                return draft
            log.info("Dropped a draft for %s: %s", brief.action, draft.reason)
        return ADMISSION if is_asked_if_human(brief) else None
