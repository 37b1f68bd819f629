"""Checks the sentence encoder, and the language model by timing one real reply against the traffic."""

import time
from collections.abc import AsyncIterator, Iterator, Sequence
from dataclasses import replace

from bot.base.durations import HOUR_S
from bot.base.errors import HostError
from bot.config.bundle import Config
from bot.config.settings import LlmSettings, ModelSettings, Settings
from bot.cues.reader import fit_cues, read_cues
from bot.doctor.database import RECENT_DAYS, Stored
from bot.doctor.finding import Finding, Verdict, failure, ok, warning
from bot.domain.brief import Brief, Line
from bot.llm.completion import HELLO, Priority, Prompt
from bot.llm.encoder import REPOSITORY, WITHOUT_IT
from bot.llm.errors import ModelError
from bot.llm.standalone import open_metered_model
from bot.tools import own
from bot.tools.tool import Tool
from bot.writer.draft import Unfit, finish
from bot.writer.fit import answering, any_reply
from bot.writer.prompt import build_prompt
from bot.writer.talk import size_of

PEAK_HOUR_SHARE = 0.2  # of a day's calls; assumed, as the store counts by the day
CALLS_PER_UNPROMPTED = 10  # with replies and summaries; assumed until the store has a day to go by
BUSY = 0.7  # of the model's time; beyond it, waits in the queue grow fast
PAUSE_SHARE = 1 / 3  # with a message every `pause`, a draft that takes this long is overtaken one time in four
FASTER = "Choose a faster model or endpoint"
TALK = (
    "I repotted all the balcony plants today and now there is soil everywhere",
    "did the basil survive the week you were away?",
    "barely, the mint has taken over the whole box though",
    "mint always wins, mine grew through the bottom of its pot",
    "I have far more of it than I can put in tea",
    "what would you make with a big bunch of mint?",
)


async def check_model(config: Config, stored: Stored, mcp_tools: Sequence[Tool] = ()) -> AsyncIterator[Finding]:
    """Times a test reply from the primary model. Fallbacks are disabled, so that they cannot hide an outage."""
    config, brief = alone(config, config.settings.llm), _brief(config)
    async with open_metered_model(config) as model:
        prompt = build_prompt(brief, model.context_tokens, size_of(model.small))
        try:
            await model.read_ahead(any_reply(config))  # that happens once, and is not typical
            if model.takes_tools:
                await model.complete(hello_with_tools(mcp_tools), Priority.REPLY, server=0)
            began = time.monotonic()
            completion = await model.complete(prompt, Priority.REPLY, server=0)
        except ModelError as error:
            yield failure("model", with_its_words(error))
            return
        call_s = time.monotonic() - began
    draft = finish(completion, brief)
    # A small model's drafts are often dropped, and it then tries again.
    if isinstance(draft, Unfit) and not model.small:
        yield failure(
            "model",
            f"it answered, but with nothing fit to send ({draft.reason}). If that happens again, choose a chat "
            "model that writes plain text, switch its thinking off in llm.parameters, or raise llm.context_tokens.",
        )
    else:
        yield ok("model", f"it wrote a reply in {call_s:.1f} s")
    for refusal in model.tool_warnings:
        yield warning("tools", refusal)
    for finding in judge_speed(call_s, config.settings, stored.busiest_day_calls):
        yield finding


async def check_fallback(
    config: Config, stored: Stored, place: int, mcp_tools: Sequence[Tool] = ()
) -> AsyncIterator[Finding]:
    async for finding in check_model(alone(config, config.settings.llm.models[place]), stored, mcp_tools):
        # Being slow for the length of an outage is better than being away.
        verdict = Verdict.WARNING if finding.subject == "speed" and finding.verdict is Verdict.FAILURE else None
        yield Finding(verdict or finding.verdict, f"fallback {place}, {finding.subject}", finding.text)


def hello_with_tools(mcp_tools: Sequence[Tool] = ()) -> Prompt:
    return replace(HELLO, tools=(*own.offers(), *(tool.offer for tool in mcp_tools)), plain=HELLO)


def alone(config: Config, llm: ModelSettings) -> Config:
    only = LlmSettings(**{name: getattr(llm, name) for name in ModelSettings.model_fields})
    return replace(config, settings=config.settings.model_copy(update={"llm": only}))


def judge_speed(call_s: float, settings: Settings, busiest_day_calls: int) -> Iterator[Finding]:
    slots = settings.llm.concurrency if settings.llm.base_url else 1
    day_calls = busiest_day_calls or CALLS_PER_UNPROMPTED * settings.limits.unprompted_per_server_day
    basis = f"the busiest of the last {RECENT_DAYS} days" if busiest_day_calls else "a guess at one busy server"
    load = day_calls * PEAK_HOUR_SHARE * call_s / (HOUR_S * slots)
    traffic = f"a day's calls ({day_calls:,}, {basis}) would take about {load:.0%} of the peak hour"
    if load <= BUSY:
        yield ok("speed", traffic)
    else:
        # A guess cannot fail the check.
        verdict = failure if busiest_day_calls and load > 1 else warning
        remedy = f"{FASTER}, {'raise llm.concurrency if it can take more, ' if settings.llm.base_url else ''}"
        yield verdict("speed", f"{traffic}, so replies would wait or be dropped. {remedy}or lower the limits.")
    if call_s > settings.llm.timeout / 2:
        yield warning(
            "speed",
            f"a call takes over half of llm.timeout ({settings.llm.timeout:g} s), so one that waits for another, "
            f"or a long answer, will time out. {FASTER}, or raise llm.timeout.",
        )
    if call_s > (most_s := settings.thresholds.pause * PAUSE_SHARE):
        yield warning(
            "speed",
            f"a draft takes over {most_s:.3g} s, a third of thresholds.pause, so the room will often move on and "
            f"the unprompted message be dropped. {FASTER}.",
        )


def with_its_words(error: ModelError) -> str:
    """Formats the error with the endpoint's own message. Safe only for made-up prompts, as it may quote them."""
    return f"{error} It said: {error.endpoint_said}" if error.endpoint_said else str(error)


def _brief(config: Config) -> Brief:
    """Builds a test brief: a made-up chat of realistic length that ends in a question."""
    entry, writing = config.settings.personas[0], config.settings.writing
    texts = (TALK * writing.context_messages)[-writing.context_messages :]
    names = ("ana", "ben")
    lines = tuple(Line(at + 1, time.time(), at % 2 + 1, names[at % 2], text) for at, text in enumerate(texts))
    brief = answering(lines[-1], config.personas[entry.preset], config.moods[entry.mood], writing, server=0)
    return replace(brief, preset=entry.preset, lines=lines)


async def check_encoder(config: Config) -> AsyncIterator[Finding]:
    try:
        read_cues(fit_cues(config.cues), ["hello"])
    except HostError as error:
        yield failure("encoder", f"{error} {WITHOUT_IT}")
    else:
        yield ok("encoder", f"{REPOSITORY} loads and reads cues")
