import asyncio

from bot.domain.events import MessagesDeleted, SetMood
from bot.memory.erasure import Eraser
from bot.store.errors import StoreError
from tests.support.bench import open_bench
from tests.support.engine_scene import ANA, HOUR, SERVER

FLOOD_ROUNDS = 30


async def with_a_memory(bench):
    told = bench.say(ANA, "I have my driving test on friday morning")
    await bench.wait(HOUR)
    assert await bench.runner.services.memory.about(ANA)
    return told


def delete(bench, id_):
    bench.runner.submit(MessagesDeleted(bench.place, frozenset({id_})))


async def test_an_endless_flood_of_deletions_neither_piles_up_nor_holds_back_a_save(tmp_path, monkeypatch):
    forget, rounds = Eraser.messages, []

    async def forget_while_more_arrive(*arguments):
        rounds.append(len(asyncio.all_tasks()))
        for id_ in range(100 if len(rounds) < FLOOD_ROUNDS else 0):
            delete(bench, id_)
        await forget(*arguments)

    async with open_bench(tmp_path) as bench:
        told = await with_a_memory(bench)
        tasks_before = len(asyncio.all_tasks())
        monkeypatch.setattr(Eraser, "messages", forget_while_more_arrive)
        delete(bench, told.id)
        await bench.runner.apply(SetMood(SERVER, "juno", "shy"))
        assert len(rounds) < 5
        await bench.runner.settle()
        assert len(rounds) == FLOOD_ROUNDS
        assert max(rounds) < tasks_before + 10
        assert await bench.runner.services.memory.about(ANA) == []


async def test_an_erasure_that_the_disk_refused_is_made_with_the_next(tmp_path, monkeypatch):
    async def full(*_):
        raise StoreError("the disk is full.")

    async with open_bench(tmp_path) as bench:
        told = await with_a_memory(bench)
        with monkeypatch.context() as patch:
            patch.setattr(Eraser, "messages", full)
            delete(bench, told.id)
            await bench.runner.settle()
        assert await bench.runner.services.memory.about(ANA)
        delete(bench, 1)
        await bench.runner.settle()
        assert await bench.runner.services.memory.about(ANA) == []
