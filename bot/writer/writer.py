"""Writes one message from a brief: prompts the model, checks the draft, and retries or falls back."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.base.translation import ENGLISH, language_name, tr
from bot.domain import notices
from bot.domain.brief import Brief
from bot.domain.cues import Cue
from bot.domain.decision import Move
from bot.domain.notices import Notice
from bot.llm.completion import PICTURE_TOKENS, Completion, Picture, Prompt
from bot.llm.errors import ModelError
from bot.llm.model import Turn
from bot.text.language import language_of
from bot.text.prompt_safe import estimate_tokens
from bot.writer.draft import Unfit, finish
from bot.writer.fit import leaves_room
from bot.writer.pictures import fetch_pictures
from bot.writer.prompt import build_prompt
from bot.writer.room import blend_in
from bot.writer.set_answers import is_unread, risk_of, set_answer, unread_answer, with_quiet_lines
from bot.writer.talk import Size, heard, size_of

log = logging.getLogger(__name__)

# The mean log-probability that a small model's unprompted line needs. It is the one signal of a wrong line that holds.
LEAST_CONFIDENCE = {Move.CHEER: -0.7, Move.WELCOME: -0.5}
BE_BRIEF = "[Be brief.]"
NO_LINKS = "[Write no link or web address.]"
MILDER = "[Use milder words, with no insult or slur.]"
# Asked the same again, a model tends to fail in the same way.
_CORRECTIONS = {
    "invents_a_link": NO_LINKS,
    "claims_to_be_human": "[You are a bot. Never say otherwise.]",
    "insults_a_member": MILDER,
    "hits_the_blocklist": MILDER,
    "declines": "[Answer in words.]",
}

Words = str | Notice | None  # the model's own, a set answer in their place, or nothing that is fit to send
BuildPrompt = Callable[
    [Brief, int], Prompt | None
]  # the prompt that leaves so many tokens free, if there is room for one
# Gives the model's words, and the brief with what tools found. None if no words are to be sent at all.
WithTools = Callable[[Brief, Turn, BuildPrompt], Awaitable[tuple[Completion | None, Brief] | None]]


async def write_message(brief: Brief, turn: Turn, with_tools: WithTools | None = None) -> Words:
    """Writes the message for a brief. Raises ModelError."""
    size = size_of(turn.model.small)
    # A small model's words cannot be trusted with somebody's life, and a line that is unread may be about that.
    if turn.model.small and (risk_of(brief) or is_unread(brief)):
        return await asyncio.to_thread(set_answer if risk_of(brief) else unread_answer, brief)
    if turn.model.small and heard(brief, Cue.HARMFUL):  # it may agree to anything, whatever it is told
        return Notice(tr(notices.TOO_RISKY))
    try:
        text = await _write(brief, turn, size, with_tools)
    except ModelError as error:
        if not (risk_of(brief) or heard(brief, Cue.ASKS_IF_BOT)):
            raise
        log.error("%s", error)
        text = None
    if text is None:
        return await asyncio.to_thread(set_answer, brief)
    return await asyncio.to_thread(with_quiet_lines, text, brief, size.is_small)


def text_of(words: Words) -> str:
    return words.text if isinstance(words, Notice) else words or ""


async def _write(brief: Brief, turn: Turn, size: Size, with_tools: WithTools | None) -> str | None:
    model = turn.model
    pictures = await _pictures_that_fit(brief, model.context_tokens, size) if model.vision else ()
    context_tokens = model.context_tokens - PICTURE_TOKENS * len(pictures)
    # A small model slips into English unless it is told the language by name.
    heard_in = await asyncio.to_thread(language_of, brief) if size.is_small else None
    language = heard_in.name if heard_in else language_name(brief.language, ENGLISH) if size.is_small else ""

    def build(brief: Brief, spare_tokens: int) -> Prompt | None:
        tokens = context_tokens - spare_tokens
        return (
            replace(build_prompt(brief, tokens, size), pictures=pictures) if leaves_room(brief, tokens, size) else None
        )

    if not (start := await with_tools(brief, turn, build) if with_tools else (None, brief)):
        return None
    first, brief = start
    prompt = replace(build_prompt(brief, context_tokens, size, language), pictures=pictures)
    completion = first or await turn.complete(prompt)
    draft = finish(completion, brief)
    if size.is_small and brief.move in LEAST_CONFIDENCE and not _is_confident(completion, brief.move):
        draft = Unfit("is_unsure")
    if isinstance(draft, Unfit) and _deserves_a_retry(draft, brief):
        log.info("Writing a reply again: %s", draft.reason)
        correction = BE_BRIEF if completion.cut_off else _CORRECTIONS.get(draft.reason, "")
        draft = finish(await turn.complete(_with_note(prompt, correction)), brief)
    if isinstance(draft, Unfit):
        log.info("Dropped a draft for %s: %s", brief.action, draft.reason)
        return None
    return blend_in(draft, brief)


def _is_confident(completion: Completion, move: Move) -> bool:
    """Whether the completion's confidence meets the move's threshold. It passes if the endpoint gives none."""
    return completion.confidence is None or completion.confidence >= LEAST_CONFIDENCE[move]


def _deserves_a_retry(draft: Unfit, brief: Brief) -> bool:
    takes_a_hint = draft.reason == "declines" and heard(brief, Cue.HUSH, Cue.STOP_TEXTING)
    return not (brief.unprompted or takes_a_hint)


async def _pictures_that_fit(brief: Brief, context_tokens: int, size: Size) -> tuple[Picture, ...]:
    """Fetches the brief's pictures, keeping as many as fit in the context."""
    pictures = await fetch_pictures(brief, context_tokens)
    while pictures and not leaves_room(brief, context_tokens - PICTURE_TOKENS * len(pictures), size):
        pictures = pictures[:-1]
    return pictures


def _with_note(prompt: Prompt, note: str) -> Prompt:
    """Appends a note to the prompt's last turn, and takes its tokens out of the answer's limit."""
    if not note:
        return prompt
    turns = (*prompt.turns[:-1], f"{prompt.turns[-1]}\n{note}")
    return replace(prompt, turns=turns, max_tokens=prompt.max_tokens - estimate_tokens(note) - 1)
