import random
import struct
import subprocess

import numpy as np
import pytest

from bot.domain.place import Place, dm_place
from bot.store.database import DATABASE_NAME, LOCK_NAME, open_database
from bot.store.residue import clean
from tests.memory.rig import ANA, BEN, CLEO, GAMES, GENERAL, JUNO, LATE, NOON, item, line, no_encoder, rig_on

KEY = "ab" * 32
PAGE, RESERVE, BLOCK = 4096, 80, 16


def decrypted(path):
    """Every page of the file, free or not. SQLCipher's are AES-CBC, each followed by its IV and a MAC."""
    command = ["openssl", "enc", "-d", "-aes-256-ecb", "-nopad", "-K", KEY]
    stored = path.read_bytes()
    cipher = np.frombuffer(stored, np.uint8).reshape(-1, PAGE)
    blocks = np.frombuffer(subprocess.run(command, input=stored, capture_output=True).stdout, np.uint8).reshape(
        -1, PAGE
    )
    end = PAGE - RESERVE
    return (blocks[:, :end] ^ np.hstack([cipher[:, end : end + BLOCK], cipher[:, : end - BLOCK]])).tobytes()


async def texts(rig):
    assert await clean(rig.db)
    return [text for (text,) in await rig.db.fetch("SELECT text FROM memories ORDER BY id")]


@pytest.mark.parametrize("how", ["member", "messages", "room", "expiry"])
async def test_the_decrypted_file_holds_no_trace_of_what_was_erased_and_the_rest_remains(tmp_path, how):
    chance = random.Random(1)

    def word(start):
        return start + "".join(chance.choices("bcdfghkmnpqrtvw", k=8))

    async with open_database(tmp_path, KEY) as db, rig_on(db, await no_encoder()) as rig:
        hers = []
        for _ in range(40):
            hers += (
                batch := [item(ANA, " ".join(word("zqxj") for _ in range(chance.randint(1, 9)))) for _ in range(15)]
            )
            await rig.memory.keep(GAMES, JUNO, batch, NOON + 1)
            await rig.memory.keep(GENERAL, JUNO, [item(BEN, word("zqxa") + " otter") for _ in range(15)], LATE)
        async with db.transaction() as tx:  # rows that grow, as when vectors come late, move between pages
            await tx.execute("UPDATE memories SET vector = zeroblob(384)")
        await db.scrub()
        assert b"zqxj" in decrypted(tmp_path / DATABASE_NAME)

        if how == "member":
            await rig.memory.remember(dm_place("juno", ANA), JUNO, ANA, "ana", "zqxjfact", NOON)
            await rig.memory.erase_member(ANA)
        elif how == "messages":
            await rig.memory.eraser.messages(GAMES, [source for made in hers for source in made.sources])
        elif how == "room":
            await rig.memory.eraser.room(GAMES.key)
        else:
            await rig.memory.expire(NOON + 1)

        assert await clean(db)
        plain = decrypted(tmp_path / DATABASE_NAME)
        traces = (b"zqxj", b"ana said", str(ANA).encode(), str(ANA).encode().hex().encode(), struct.pack(">q", ANA))
        assert {trace: plain.count(trace) for trace in traces} == dict.fromkeys(traces, 0)
        assert {path.name for path in tmp_path.iterdir()} - {LOCK_NAME} == {DATABASE_NAME}
        assert struct.pack(">q", BEN) in plain
        assert len(await rig.memory.about(BEN)) == 600
        assert await rig.recall((await texts(rig))[0].split()[2])
        async with db.transaction() as tx:
            await tx.execute("INSERT INTO memory_words (memory_words, rank) VALUES ('integrity-check', 1)")


async def test_a_member_takes_along_what_names_them_but_does_not_get_to_read_it(rig):
    await rig.hear(line(ANA, "I got a new bike"), line(BEN, "I'm visiting Ana tomorrow"))
    await rig.hear(line(BEN, "I bought Ana's old piano"), line(BEN, "I bought a banana tree"), place=GAMES)
    await rig.hear(line(CLEO, "I'm visiting @nickname tomorrow", addressees=frozenset({ANA})))
    await rig.hear(line(CLEO, "I got a new kite", name="Ana"))
    await rig.memory.remember(GENERAL, JUNO, CLEO, "cleo", f"I live with <@{ANA}>", NOON)
    assert [(kept.server, kept.channel, kept.at, kept.text) for kept in await rig.memory.about(ANA)] == [
        (1, 10, NOON, "ana said: got a new bike")
    ]
    await rig.recall("my bike")
    await rig.memory.erase_member(ANA)
    assert await texts(rig) == ["ben said: I bought … banana tree", "Ana said: got a new kite"]
    assert not any("bike" in text for text in await rig.recall("my bike"))


async def test_a_name_that_is_also_a_word_takes_only_what_names_them(rig):
    await rig.hear(line(ANA, "I got a new bike", name="Will"))
    await rig.hear(line(BEN, "I will have my exam tomorrow"), line(CLEO, "I bought a piano from Will"))
    await rig.memory.erase_member(ANA)
    assert await texts(rig) == ["ben said: will have my exam on Thursday 5 March"]


async def test_a_deleted_message_takes_only_its_own_item_and_otherwise_writes_nothing(rig):
    await rig.hear(bike := line(ANA, "I got a new bike"), line(ANA, "I got a new kite"))
    changes = await rig.db.fetch("SELECT total_changes()")
    await rig.memory.eraser.messages(GENERAL, [1, 2])
    assert await rig.db.fetch("SELECT total_changes()") == changes
    await rig.memory.eraser.messages(GENERAL, [bike.id])
    assert await texts(rig) == ["ana said: got a new kite"]


async def test_a_room_goes_with_its_threads_and_a_server_without_the_dms(rig):
    places = GENERAL, Place("13", JUNO, 1, 13, parent=10), GAMES, Place("20", JUNO, 2, 20), dm_place("juno", ANA)
    for place in places:
        await rig.memory.keep(place, JUNO, [item(ANA, place.key)], LATE)
    assert await rig.memory.eraser.room(GENERAL.key) == 2
    await rig.memory.erase_server(1)
    await rig.memory.erase_server(0)
    assert await texts(rig) == ["ana said 20", f"ana said dm:juno:{ANA}"]
