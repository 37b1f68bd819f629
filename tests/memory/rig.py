"""A memory on a real database, with a scripted endpoint."""

from contextlib import asynccontextmanager
from datetime import datetime
from itertools import count
from types import SimpleNamespace
from zoneinfo import ZoneInfo

from bot.base.durations import DAY_S
from bot.config.settings import LlmSettings
from bot.domain.brief import Line
from bot.domain.place import Place
from bot.llm.encoder import Encoder
from bot.llm.model import open_model
from bot.memory.memory import Item, Memory
from tests.support.encoder import reader_on
from tests.support.model_server import ModelServer
from tests.writer.briefs import brief

ZONE = ZoneInfo("Europe/Berlin")
NOON = datetime(2026, 3, 4, 12, tzinfo=ZONE).timestamp()  # a Wednesday
LATE = NOON + 90 * DAY_S
ANA, BEN, CLEO = 811111111111111111, 822222222222222222, 833333333333333333
NAMES = {ANA: "ana", BEN: "ben", CLEO: "cleo"}
JUNO = frozenset({"juno"})
GENERAL = Place("10", JUNO, server=1, channel=10)
GAMES = Place("11", JUNO, server=1, channel=11)
_ids = count(1000)


def line(author, text, at=NOON, **more):
    return Line(next(_ids), at, author, more.pop("name", NAMES.get(author, "Juno")), text, **more)


def item(author, text, at=NOON):
    return Item(f"{NAMES[author]} said {text}", at, frozenset({next(_ids)}), {author: NAMES[author]}, author)


def asking(text, author=ANA, **changes):
    return brief(lines=(line(author, text),), member_name=NAMES[author], **changes)


async def no_encoder():
    encoder = Encoder()
    await encoder.close()  # so it never loads
    return encoder


@asynccontextmanager
async def rig_on(db, encoder):
    async with ModelServer("NONE") as model, open_model(LlmSettings(base_url=model.url, model="any"), None) as llm:
        hidden = set()
        memory = Memory(db, llm, encoder, reader_on(encoder), lambda source, destination: source.channel not in hidden)

        async def hear(*lines, place=GENERAL):
            """Summarises as it does with a small model, and keeps the result."""
            llm.small = True
            items = await memory.summarise(place, lines, lines[-1].at, ZONE)
            await memory.keep(place, JUNO, items, LATE)
            return items

        async def recall(text, now=NOON + DAY_S, place=GENERAL, summaries=True, **changes):
            return tuple((await memory.recall(place, asking(text, **changes), now, ZONE, summaries)).values())

        yield SimpleNamespace(db=db, llm=llm, memory=memory, model=model, hidden=hidden, hear=hear, recall=recall)
