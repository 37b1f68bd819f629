"""From a brief to the text of one message."""

import logging
from dataclasses import replace

from bot.engine.brief import Action, Brief
from bot.llm.door import Door, Priority
from bot.writer.draft import Unfit, finish
from bot.writer.full_prompt import full_prompt
from bot.writer.honesty import ADMISSION, is_asked_if_human
from bot.writer.pictures import PICTURE_TOKENS, fetch_pictures
from bot.writer.starter_checks import starter_checks
from bot.writer.starter_limits import would_intrude
from bot.writer.starter_prompt import starter_prompt

log = logging.getLogger(__name__)

STARTER_TRIES = 3  # a try costs no money, and little time once the prompt has been read


class Writer:
    def __init__(self, door: Door) -> None:
        self._door = door

    async def write(self, brief: Brief) -> str | None:
        """None if the model declined or wrote nothing fit to send. Raises ModelError."""
        starter = self._door.starter
        if starter and would_intrude(brief):
            log.info("Wrote nothing for %s: would_intrude", brief.action)
            return None
        build, more_checks = (starter_prompt, starter_checks(brief)) if starter else (full_prompt, ())
        pictures = await fetch_pictures(brief, self._door.context_tokens) if self._door.vision else ()
        prompt = replace(build(brief, self._door.context_tokens - PICTURE_TOKENS * len(pictures)), pictures=pictures)
        # Somebody is waiting for a reply; nobody misses an unprompted message.
        priority, tries = (Priority.REPLY, 2) if brief.action is Action.REPLY else (Priority.UNPROMPTED, 1)
        for _ in range(STARTER_TRIES if starter else tries):
            draft = finish(await self._door.complete(prompt, priority, brief.server), brief, more_checks)
            if not isinstance(draft, Unfit):
                return draft
            log.info("Dropped a draft for %s: %s", brief.action, draft.reason)
        return ADMISSION if is_asked_if_human(brief) else None
