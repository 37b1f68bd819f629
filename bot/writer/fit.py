"""Whether a config's personas and house rules leave room in a prompt for the message to be answered."""

import logging
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, reduce

from bot.config.bundle import Config
from bot.config.mood import Mood
from bot.config.persona import Persona
from bot.config.settings import ModelSettings, Writing, overlay
from bot.config.shape import Location
from bot.domain.brief import Brief, Line
from bot.domain.decision import Action, Cause
from bot.llm.completion import Prompt
from bot.llm.errors import ModelError
from bot.text.prompt_safe import estimate_tokens
from bot.writer.prompt import build_prompt
from bot.writer.talk import Size, size_of

log = logging.getLogger(__name__)

NESTED_PLACES = 3  # a thread, its channel and their category
SPARE_SHARE = 1 / 32  # of the context, for a longer question and the notes about a friend
_QUESTION = Line(1, 0, 1, "ana", "what would you make with a big bunch of mint?")


def leaves_room(brief: Brief, context_tokens: int, size: Size) -> bool:
    """Whether the prompt can be built, and still holds the start of the message to be answered."""
    try:
        last_turn = build_prompt(brief, context_tokens, size).turns[-1:]
    except ModelError:
        return False
    without_talk = build_prompt(replace(brief, lines=(), focus=()), context_tokens, size).turns[-1:]
    return bool(last_turn) and (last_turn != without_talk or not brief.focus)


def overfull_prompts(config: Config) -> Iterator[tuple[Location, str]]:
    """Yields the location and error message for each place in config.yaml where the prompt first grows too long."""
    for place, llm in enumerate(config.settings.llm.models):
        yield from _overfull(
            config, llm, f"context_tokens in entry {place} of llm.fallback" if place else "llm.context_tokens"
        )


def _overfull(config: Config, llm: ModelSettings, setting: str) -> Iterator[tuple[Location, str]]:
    settings, key = config.settings, ("writing", "house_rules")
    crowded_out = cache(lambda rules: _crowded_out(config, llm, rules))

    def cause(writing: Writing) -> str | None:
        if not (preset := crowded_out(writing.house_rules)):
            return None
        count = len(writing.house_rules)
        what = f"the house rules that apply here ({count:,}) and the persona" if count else "the persona"
        return (
            f"there is no room for the chat beside {what} '{preset}' in {llm.context_tokens:,} tokens; "
            f"shorten the text, or raise {setting}"
        )

    if found := cause(settings.writing):
        yield key if settings.writing.house_rules else ("personas",), found
        return
    for server_id, server in settings.servers.items():
        inherited = overlay(settings.writing, server.writing)
        if found := cause(inherited):
            yield ("servers", str(server_id), *key), found
            continue
        fitting = {}
        for channel_id, channel in server.channels.items():
            if found := cause(overlay(inherited, channel.writing)):
                yield ("servers", str(server_id), "channels", str(channel_id), *key), found
            elif channel.writing.house_rules:
                fitting[channel_id] = channel.writing
        # Only Discord knows which of these lie inside each other, and side by side they are fine.
        longest = sorted(fitting, key=lambda id_: estimate_tokens(" ".join(fitting[id_].house_rules)))[-NESTED_PLACES:]
        if cause(reduce(overlay, (fitting[id_] for id_ in longest), inherited)):
            log.warning(
                "The house rules of %s are too long together. If one of these lies inside another, replies there "
                "will fail: shorten the rules, or raise llm.context_tokens.",
                " and ".join(map(str, longest)),
            )


def _crowded_out(config: Config, llm: ModelSettings, house_rules: tuple[str, ...]) -> str | None:
    return next((name for name, each in config.personas.items() if not fits(config, llm, each, house_rules)), None)


def fits(config: Config, llm: ModelSettings, persona: Persona, house_rules: tuple[str, ...]) -> bool:
    """Whether the persona and house rules leave room in the context for a question, in the wordiest mood."""
    mood = max(config.moods.values(), key=lambda mood: estimate_tokens(mood.voice))
    brief = answering(_QUESTION, persona, mood, Writing(house_rules=house_rules))
    return leaves_room(brief, llm.context_tokens - int(llm.context_tokens * SPARE_SHARE), size_of(llm.is_small))


def any_reply(config: Config) -> Prompt:
    """Builds a sample reply prompt, with the same prefix as the first persona's real ones."""
    settings = config.settings
    entry = settings.personas[0]
    brief = answering(_QUESTION, config.personas[entry.preset], config.moods[entry.mood], settings.writing)
    return build_prompt(brief, settings.llm.context_tokens, size_of(settings.llm.is_small))


def answering(line: Line, persona: Persona, mood: Mood, writing: Writing, server: int = 1) -> Brief:
    """Builds a minimal Brief for a reply to one line, outside any room."""
    lines = (line,)
    return Brief(
        "", persona, mood, False, writing, server, Action.REPLY, Cause.MENTIONED, lines, lines, member_name=line.name
    )
