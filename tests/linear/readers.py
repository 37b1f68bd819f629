"""Every public function that takes members' or a model's text, as a function of that text alone."""

import inspect
import pkgutil
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from importlib import import_module
from random import Random
from zoneinfo import ZoneInfo

import bot
import cogs
from bot.base.errors import UserError
from bot.config.mood import Habits
from bot.config.settings import USUAL_HOURS, Writing
from bot.domain.cues import Act, Gist
from bot.domain.day import Day
from bot.domain.events import Message
from bot.domain.member import Asker
from bot.llm.completion import Completion
from bot.text.repeats import Earlier
from tests.support.engine_scene import ANA, BEN, Scene, channel
from tests.writer.briefs import brief, talk

# These read only what whoever runs the bot has written.
HOSTS_OWN = ("bot.__main__", "bot.cli", "bot.config", "bot.doctor", "bot.personas", "bot.replay", "bot.store")


def _lines(text):
    return talk(("bo", text), ("Juno", "how was it?", "juno"), ("ana", text))


# By a parameter's name: its value for a text, and the values of those that carry none.
TEXTS = {
    **dict.fromkeys(("text", "typed", "clause", "hint", "note", "before", "after", "link"), lambda text: text),
    "texts": lambda text: [text],
    "lines": _lines,
    "shown": _lines,
    "message": lambda text: _lines(text)[-1],
    "draft": lambda text: Earlier(text, Gist(acts=frozenset(Act))),
    **dict.fromkeys(("own", "told"), lambda text: [Earlier(f"so {text}", Gist(acts=frozenset({Act.REMARK})), 60)]),
    "completion": Completion,
}
OTHERS = {
    "name": "ana",
    "names": ("Juno",),
    "persona": "juno",
    "language": "Spanish",
    "brief": brief(),
    "place": channel(),
    "writing": Writing(),
    "habits": Habits(),
    "repair": str,
    **dict.fromkeys(("said", "local", "now"), datetime(2027, 1, 1, 12, tzinfo=UTC)),
    **dict.fromkeys(("bare", "asked"), True),
    **dict.fromkeys(("closed", "known", "held"), ()),
    **dict.fromkeys(("max_tokens", "context_tokens"), 4096),
    "hour": 12,
    "asker": Asker("juno", channel(), ANA),
    "day": Day(ZoneInfo("UTC"), USUAL_HOURS),
    "question": None,
    "has_recent": True,
    "answer_tokens": 100,
}


def all_readers():
    """By their full names. A reader whose other arguments are unknown here is reached through `through_the_engine`."""
    readers = {"the engine": through_the_engine}
    for package in (bot, cogs):
        for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if not found.name.startswith(HOSTS_OWN):
                for name, function in inspect.getmembers(import_module(found.name), inspect.isfunction):
                    if function.__module__ == found.name and name[0] != "_" and (reader := _reader(function)):
                        readers[f"{found.name}.{name}"] = reader
    return readers


def through_the_engine(text):
    scene = Scene("bubbly")
    scene.mention(ANA)
    scene.wait(5)
    scene.say(ANA, text)
    scene.mention(BEN, text)
    scene.talk(6)
    scene.wait(30 * 60)


def _reader(function):
    parameters = inspect.signature(function).parameters.values()
    needed = {each.name: each.annotation for each in parameters if each.default is each.empty}
    carriers = {name for name, kind in needed.items() if name in TEXTS and kind not in (int, float)}
    if inspect.iscoroutinefunction(function) or needed.keys() - carriers - OTHERS.keys() - {"rng"}:
        return None
    if not (carriers or "brief" in needed) or (
        function.__module__.startswith("cogs") and needed.keys() & {"message", "draft"}
    ):
        return None

    def read(text):
        given = OTHERS | {"rng": Random(0)} | ({} if carriers else {"brief": brief(text, detail=text)})
        by_type = {str: text, Message: Message(1, channel(), 0, ANA, "ana", text)}
        given |= {name: by_type.get(needed[name], TEXTS[name](text)) for name in carriers}
        with suppress(UserError, ValueError):
            if isinstance(result := function(**{name: given[name] for name in needed}), Iterator):
                list(result)

    return read
