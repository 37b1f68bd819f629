"""Chooses the tools for a reply, and binds them to the member who asked."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial
from random import Random

from bot.domain.decision import Action
from bot.domain.member import Asker
from bot.domain.requests import Write
from bot.engine.engine import Engine
from bot.runtime.context import Context
from bot.runtime.favours import Favours
from bot.runtime.services import Services
from bot.tools import own
from bot.tools.rounds import Answered, Rounds
from bot.writer.set_answers import risk_of

REPLIES_KEPT = 256


class Toolbox:
    def __init__(self, engine: Engine, services: Services, favours: Favours, rng: Random) -> None:
        self._engine = engine
        self._services = services
        self._favours = favours
        self._rng = rng
        # By the asker's first message, which a draft that is written again still answers.
        self._done: Callable[[str, int], list[Answered]] = lru_cache(REPLIES_KEPT)(lambda persona, message: [])

    def open(self, write: Write, context: Context) -> Rounds | None:
        """Builds the tool-calling loop for a reply. None for other actions, or where there is a risk of self-harm."""
        brief, services = context.brief, self._services
        if brief.action is not Action.REPLY or not brief.focus:
            return None
        if risk_of(brief):  # no confirmation may take the place of the helplines
            return None
        first = brief.focus[0]
        asker = Asker(brief.preset, write.place, write.member, first.name, first.id, first.reply_to)
        tools = own.favours(asker, self._engine.day_of(write.place, write.member), self._favours.answer_in_chat)
        tools += [own.dice(self._rng), *([own.search(services.gatherer.lookup, write)] if write.place.server else [])]
        tools += [tool for server in services.mcp_servers for tool in server.tools.values()]
        rounds: Rounds = Rounds(
            tools,
            partial(self._favours.local_time, asker),
            services.encoder,
            self._engine.config.settings.llm.timeout,
            lambda: services.gatherer.still_stands(write, with_findings(context, rounds)),
            self._done(brief.preset, first.id),
        )
        return rounds


def with_findings(context: Context, rounds: Rounds) -> Context:
    """Adds the tools' search results to the context, so that they are cited and re-checked like other lookups."""
    findings = context.findings
    for found in (result.findings for result in rounds.results if result.findings.passages):
        findings = replace(found, passages=(*findings.passages, *found.passages))
    return replace(context, findings=findings)
