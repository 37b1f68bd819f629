"""Alerts, through the real runner and store."""

import asyncio
from contextlib import ExitStack, asynccontextmanager, suppress
from itertools import count

import pytest

from bot.domain.events import SendFault, SetServer
from bot.domain.transport import SendError
from bot.llm.completion import Priority, Prompt
from bot.llm.errors import ModelError
from bot.runtime.alerts import ACCOUNT_ALERT, CONFIG_ALERT, DISK_ALERT, MODEL_ALERT, SENDING_ALERT
from tests.support.bench import open_bench
from tests.support.engine_scene import ANA, BEN, DAY, HOUR, MINUTE, NOON, SERVER, channel
from tests.support.full_disk import full_disk
from tests.support.waiting import until

ALERTS, OTHER_ALERTS = 77, 78
NO_ACTIONS = {"join": False, "fomo": False, "break_silence": False}
_IDS = count(1000)


@asynccontextmanager
async def watched(folder, **settings):
    async with open_bench(folder, ids=_IDS, memory={"enabled": False}, actions=NO_ACTIONS, **settings) as bench:
        await bench.runner.apply(SetServer(SERVER, alerts_channel=ALERTS))
        await bench.runner.apply(SetServer(2, alerts_channel=OTHER_ALERTS))
        yield bench


def alerts(bench, where=ALERTS):
    return [posted.text for posted in bench.transport.sent if posted.place.channel == where]


async def call(bench, priority=Priority.REPLY, server=SERVER):
    with suppress(ModelError):
        await bench.runner.services.model.complete(Prompt("s", ("x",), 9), priority, server)


async def keep_calling(bench, minutes, **details):
    for _ in range(minutes):
        await call(bench, **details)
        await bench.wait(MINUTE)


async def test_a_cap_is_told_once_a_day_to_the_server_that_met_it_also_across_a_restart(tmp_path):
    caps = {"calls_per_server_day": 10}
    async with watched(tmp_path, spending=caps) as bench:
        await keep_calling(bench, 9, priority=Priority.UNPROMPTED)
        await keep_calling(bench, 5)
        (alert,) = alerts(bench)
        assert "used 70%" in alert
        assert "spending.calls_per_server_day" in alert
        assert not alerts(bench, OTHER_ALERTS)
    async with watched(tmp_path, spending=caps, start=NOON + HOUR) as bench:
        await keep_calling(bench, 2)
        assert not alerts(bench)
        await bench.wait(DAY)
        await keep_calling(bench, 12)
        assert ["used 100%" in alert for alert in alerts(bench)] == [True]


async def test_the_overall_cap_is_told_without_its_figures(tmp_path):
    async with watched(tmp_path, spending={"calls_per_day": 13}) as bench:
        await keep_calling(bench, 13, server=2)
        await keep_calling(bench, 2)
        (alert,) = alerts(bench)
        assert "spending.calls_per_day" in alert
        assert "13" not in alert


@pytest.mark.parametrize(("status", "alert"), [(404, MODEL_ALERT), (401, ACCOUNT_ALERT)])
async def test_a_failing_model_is_told_once_an_outage_and_only_when_it_lasts(tmp_path, caplog, status, alert):
    async with watched(tmp_path) as bench:
        bench.model.fail(status)
        await call(bench, server=2)
        await keep_calling(bench, 5)
        assert not alerts(bench)
        await keep_calling(bench, 20)
        assert alerts(bench) == alerts(bench, OTHER_ALERTS) == [alert]
        assert caplog.text.count(alert) == 1
    async with watched(tmp_path, start=NOON + HOUR) as bench:
        bench.model.fail(404, times=10)
        await keep_calling(bench, 11)
        assert not alerts(bench)
        bench.model.fail(status)
        await keep_calling(bench, 10)
        assert alerts(bench) == [alert]


async def test_a_full_disk_is_told_once_though_the_database_cannot_note_that(tmp_path):
    for hour, expected in enumerate(([DISK_ALERT], [])):
        with ExitStack() as until_stopped:
            async with open_bench(tmp_path, start=NOON + hour * HOUR, ids=_IDS, default_mode="mentions") as bench:
                if not hour:
                    await bench.runner.apply(SetServer(SERVER, alerts_channel=ALERTS))
                until_stopped.enter_context(full_disk())
                for _ in range(2):
                    bench.mention(ANA)
                    await bench.wait(6 * MINUTE)
                    await bench.runner.flush()
                await bench.wait(1)
                assert alerts(bench) == expected


async def test_refused_sends_are_told_once_however_many_channels_refuse(tmp_path):
    async with watched(tmp_path) as bench:
        for place in map(channel, (20, 21, 22)):
            bench.transport.faults[place.key] = SendError(SendFault.FORBIDDEN, "no")
            bench.mention(ANA, place=place)
            await bench.wait(10 * MINUTE)
        await bench.wait(DAY)
        bench.mention(BEN, place=place)
        await bench.wait(HOUR)
        assert alerts(bench) == [SENDING_ALERT.format(channel=20)]


@pytest.mark.parametrize(("mode", "told"), [("active", 1), ("mentions", 0)])
async def test_a_permission_that_it_knows_to_be_missing_is_told_where_it_is_active(tmp_path, mode, told):
    async with watched(tmp_path, default_mode=mode) as bench:
        for _ in range(3):
            bench.mention(ANA, place=channel(20, personas=()))
            await bench.wait(10 * MINUTE)
        assert len(alerts(bench)) == told


async def test_an_alert_that_is_refused_is_not_tried_again(tmp_path, caplog):
    async with watched(tmp_path, spending={"calls_per_day": 0}) as bench:
        bench.transport.faults[str(ALERTS)] = SendError(SendFault.FORBIDDEN, "no")
        await keep_calling(bench, 20)
        assert caplog.text.count("Cannot post an alert") == 1


async def test_an_overload_is_logged_once_and_is_no_outage(tmp_path, caplog):
    async with watched(tmp_path) as bench:
        await asyncio.gather(*(call(bench) for _ in range(100)))
        assert bench.runner.services.model.dropped == 32
        assert caplog.text.count("More is asked of the model") == 1
        assert not alerts(bench)


async def test_a_config_that_cannot_be_loaded_is_told_once_until_it_is_mended(tmp_path, caplog):
    path = tmp_path / "config.yaml"

    async def save(text, logged, times):
        path.with_suffix(".new").write_text(text)
        path.with_suffix(".new").replace(path)
        await until(lambda: caplog.text.count(logged) == times, "the reload")
        await bench.wait(1)

    caplog.set_level("INFO")
    async with watched(tmp_path) as bench:
        good = path.read_text()
        await save("timezone: [", "Keeping the old", 1)
        await save("timezone: Mars", "Keeping the old", 2)
        assert alerts(bench) == alerts(bench, OTHER_ALERTS) == [CONFIG_ALERT]
        await save(good, "Reloaded", 1)
        await save("timezone: [", "Keeping the old", 3)
        assert alerts(bench) == [CONFIG_ALERT] * 2
