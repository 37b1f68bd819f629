"""The bot goes by Discord's time, whatever the host's clock says."""

import asyncio
import time
from random import Random

import pytest

from bot.base.clock import SyncedClock
from bot.base.durations import DAY_S, HOUR_S
from bot.config.load import load_config
from bot.domain.events import Message
from bot.domain.requests import Expire
from bot.runtime.runner import Runner
from cogs import service
from cogs import warnings as skew
from cogs.doctor import check_discord
from tests.support.standin import point_discord_at
from tests.support.waiting import until

YEAR_S = 365 * DAY_S
SKEWS = [(360, "6 minutes ahead of"), (-60, "seconds behind"), (YEAR_S, "365 days ahead of")]
_REAL_TIME = time.time


@pytest.fixture
def move_host_clock(monkeypatch):
    monkeypatch.setattr(skew, "LOOK_EVERY_S", 0.02)
    monkeypatch.setattr(skew, "RETRY_WAIT_S", 0.02)
    return lambda ahead_s: monkeypatch.setattr(time, "time", lambda: _REAL_TIME() + ahead_s)


@pytest.fixture
def expiries(monkeypatch):
    """Each time up to which the engine had notes expire."""
    times, carry_out = [], Runner._carry_out

    def observed(runner, requests):
        times.extend(request.now for request in requests if isinstance(request, Expire))
        carry_out(runner, requests)

    monkeypatch.setattr(Runner, "_carry_out", observed)
    return times


async def set_daily_reminder(scene):
    await scene.ana.slash(scene.juno, scene.general, "remind set", when="in 2 hours", text="stretch", repeat="daily")
    return await next_reminder(scene)


async def next_reminder(scene):
    [reminder] = (await scene.shared.runner.services.reminders.about(scene.ana.id)).reminders
    return reminder.due


@pytest.mark.parametrize(("ahead_s", "named"), SKEWS)
async def test_with_a_wrong_clock_it_answers_reminds_and_names_the_skew(scene, move_host_clock, caplog, ahead_s, named):
    move_host_clock(ahead_s)
    await scene.run()
    assert await scene.ask()
    assert await set_daily_reminder(scene) == pytest.approx(scene.discord.ids.now() + 2 * HOUR_S, abs=30)
    assert f"{named} Discord's" in caplog.text


@pytest.mark.slow
@pytest.mark.slow
async def test_the_real_process_answers_with_a_fast_clock(scene):
    scene.deployment.skew_s = 360
    process = await scene.deployment.start()
    assert await scene.ask()
    await process.logged("6 minutes ahead of Discord's")


@pytest.mark.parametrize(("ahead_s", "named"), [*SKEWS, (0, "agrees with")])
async def test_doctor_names_the_skew(scene, move_host_clock, monkeypatch, ahead_s, named):
    move_host_clock(ahead_s)
    point_discord_at(scene.discord.url, monkeypatch.setattr)
    config = load_config(scene.deployment.folder / "config.yaml")
    [finding] = [finding async for finding in check_discord(config, {}) if finding.subject == "clock"]
    assert f"{named} Discord's" in finding.text
    assert finding.verdict == ("warn" if ahead_s else "ok")


@pytest.mark.parametrize("ahead_s", [-60, 360])
async def test_an_erasure_covers_what_came_before_it_and_no_more(scene, move_host_clock, ahead_s):
    move_host_clock(ahead_s)
    await scene.run()
    await scene.event(Message, id=scene.ben.say(scene.general, "i keep bees").id)
    await (await scene.ben.slash(scene.juno, scene.general, "me erase")).click("Erase")
    await scene.end()
    scene.events.clear()
    await scene.run()
    scene.ben.say(scene.general, "i keep goats")
    await scene.ask()
    assert "bees" not in scene.model.prompts[-1]
    assert "goats" in scene.model.prompts[-1]


async def test_a_jump_of_a_year_moves_no_reminder_and_expires_nothing(scene, move_host_clock, expiries, caplog):
    await scene.run()
    due = await set_daily_reminder(scene)
    move_host_clock(YEAR_S)
    await until(lambda: "365 days ahead" in caplog.text)
    scene.shared.runner.sweep()
    await scene.shared.runner.services.reminders.timer.deliver_due()
    move_host_clock(0)
    await until(lambda: "agrees with Discord's again" in caplog.text)
    assert await next_reminder(scene) == due
    assert max(expiries) < scene.discord.ids.now() + 5
    assert not scene.general.sent_by(scene.juno)


async def test_a_start_with_a_wrong_clock_waits_for_discord(scene, move_host_clock, expiries, monkeypatch, caplog):
    await scene.run()
    due = await set_daily_reminder(scene)
    await scene.end()
    scene.events.clear()
    move_host_clock(YEAR_S)
    monkeypatch.setattr(service, "IDENTIFY_WAIT_S", 0)
    scene.discord.reachable = False
    starting = asyncio.create_task(scene.run())
    await until(lambda: "cannot reach Discord" in caplog.text)
    scene.discord.reachable = True
    await starting
    assert await next_reminder(scene) == due
    assert max(expiries) < scene.discord.ids.now() + 5


async def test_after_a_suspension_it_catches_up_though_nobody_writes(scene, move_host_clock, caplog):
    await scene.run()
    await set_daily_reminder(scene)
    scene.discord.ids.ahead_s = 2 * HOUR_S + 120  # all clocks but the steady one have gone on
    move_host_clock(scene.discord.ids.ahead_s)
    assert "stretch" in (await scene.general.next_from(scene.juno)).content
    assert "Clock:" not in caplog.text


async def test_an_old_message_does_not_turn_the_clock_back(scene):
    await scene.run()
    await scene.event(Message, id=scene.ana.say(scene.general, "replayed", age_s=HOUR_S).id)
    assert scene.shared.runner.clock.now() == pytest.approx(scene.discord.ids.now(), abs=1)


@pytest.mark.parametrize("ahead_s", [0, 360, -60, YEAR_S])
def test_slow_answers_and_whole_seconds_neither_put_it_ahead_nor_turn_it_back(monkeypatch, ahead_s):
    rng, steady, epoch = Random(1), 0.0, 1_800_000_000
    monkeypatch.setattr(time, "monotonic", lambda: steady)
    monkeypatch.setattr(time, "time", lambda: epoch + steady + ahead_s)
    clock, errors = SyncedClock(), []
    for _ in range(500):
        asked_at, stamped_at = steady, steady + rng.expovariate(2)
        steady = stamped_at + rng.expovariate(2)
        clock.note_date(int(epoch + stamped_at), asked_at)
        errors.append(clock.now() - epoch - steady)
    assert [round(error, 4) for error in errors] == sorted(round(error, 4) for error in errors)
    assert -0.2 < errors[-1] < 0.001
