"""Long-term memories, put straight into the database before a start."""

import time
from collections.abc import Iterable

from benchmarks.rig.clients import KEY, Rig
from benchmarks.rig.community import LINES
from bot.base.durations import DAY_S
from bot.domain.place import Place, channel_key
from bot.llm.encoder import Encoder
from bot.memory.items import Item, insert, share
from bot.memory.vectors import embed_as_int8
from bot.store.database import open_database
from tests.support.standin.channels import Channel


async def store_memories(rig: Rig, channels: Iterable[Channel], each: int) -> None:
    encoder, rng, now = Encoder(), rig.community.rng, time.time()
    if await encoder.embed(["is it there?"]) is None:
        raise SystemExit("This benchmark needs the embedding model.")
    embedded = list(zip(LINES, await embed_as_int8(encoder, LINES), strict=True))
    await encoder.close()
    async with open_database(rig.data_dir, KEY) as db, db.transaction() as tx:
        for channel in channels:
            place = Place(channel_key(channel.id), frozenset({"juno"}), channel.server.id, channel.id)
            added = []
            for line, vector in rng.sample(embedded, each):
                who = rng.choice(rig.community.regulars[channel])
                text = f"{who.name} said: {line}"
                source = who.say(channel, line, age_s=DAY_S + 1)  # a note whose message is gone is not recalled
                item = Item(text, now - DAY_S, frozenset({source.id}), {who.id: who.name}, who.id)
                added.append(await insert(tx, place, item, now + DAY_S, vector))
            await share(tx, added, place.personas)
