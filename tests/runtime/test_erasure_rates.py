import pytest

from bot.errors import UserError
from bot.runtime.commands import Commands
from bot.store.connection import Database
from tests.support.bench import open_bench
from tests.support.engine_scene import ANA, BEN, HOUR, MINUTE, channel


@pytest.fixture
def rewrites(monkeypatch):
    seen, fetch = [], Database.fetch

    async def counted(db, sql, params=()):
        seen.extend([sql] * (sql == "VACUUM"))
        return await fetch(db, sql, params)

    monkeypatch.setattr(Database, "fetch", counted)
    return seen


async def test_erasing_in_a_loop_is_refused_for_that_member_for_that_hour(tmp_path, rewrites):
    async with open_bench(tmp_path) as bench:
        privacy = Commands(bench.runner).privacy
        for _ in range(3):
            await privacy.erase(ANA)
        await bench.wait(20 * MINUTE)
        for _ in range(50):
            with pytest.raises(UserError, match=r"3 times an hour.* in 40 min"):
                await privacy.erase(ANA)
        assert len(rewrites) == 3
        await privacy.erase(BEN)
        await bench.wait(40 * MINUTE)
        await privacy.erase(ANA)
        assert len(rewrites) == 5


async def test_opting_out_always_works_and_a_loop_of_it_rewrites_four_times(tmp_path, rewrites):
    async with open_bench(tmp_path) as bench:
        privacy = Commands(bench.runner).privacy
        for _ in range(3):
            await privacy.opt_out(ANA)
            await privacy.opt_in(ANA)
        for _ in range(50):
            assert "opted out" in await privacy.opt_out(ANA)
            with pytest.raises(UserError, match="opt in 3 times an hour"):
                await privacy.opt_in(ANA)
        assert bench.runner.engine.is_opted_out(ANA)
        assert len(rewrites) == 4
        await bench.wait(HOUR)
        await privacy.opt_in(ANA)
        assert not bench.runner.engine.is_opted_out(ANA)


async def test_forget_is_limited_for_each_server(tmp_path):
    async with open_bench(tmp_path) as bench:
        privacy = Commands(bench.runner).privacy
        for number in range(10):
            await privacy.forget(channel(500 + number))
        with pytest.raises(UserError, match="10 times an hour"):
            await privacy.forget(bench.place)
        assert "Done" in await privacy.forget(channel(600, server=2))
