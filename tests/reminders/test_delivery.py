import asyncio

import pytest

from bot.domain.events import SendFault
from bot.domain.place import dm_place
from bot.domain.transport import SendError
from tests.support.engine_scene import ANA, DAY, HOUR, MINUTE, channel
from tests.support.waiting import until

DM = dm_place("juno", ANA)
DOWN = SendError(SendFault.TRANSIENT, "Discord cannot be reached")


async def test_it_comes_once_at_its_time_even_if_set_twice(rig):
    for _ in range(2):
        await rig.set("in 20m", "read\n# [this](https://example.org)")
    await rig.wait(DAY)
    assert rig.times == ["03-02 12:20"]
    assert rig.transport.sent[0].text.endswith(":t>: read # [this] (https://example.org)")
    assert await rig.held() == []


@pytest.mark.parametrize(
    ("when", "down_days", "expected"),
    [
        ("daily at 10am", 25, ["03-28 09:00", "03-29 08:00", "03-30 08:00"]),
        ("daily at 2:30am", 25, ["03-28 01:30", "03-29 01:30", "03-30 00:30"]),
        ("daily at 2:30am", 235, ["10-24 00:30", "10-25 00:30", "10-26 01:30"]),
        ("every sunday 10am", 25, ["03-29 08:00"]),
    ],
)
async def test_a_repeat_keeps_its_local_time_and_comes_once_for_all_it_missed(rig, when, down_days, expected):
    await rig.reminders.keep_zone(ANA, "Berlin")
    await rig.set(when)
    rig.restart(down_days * DAY)
    await rig.wait(3 * DAY)
    assert rig.times[1:] == expected
    assert ["late" in posted.text for posted in rig.transport.sent] == [True] + [False] * len(expected)


async def test_a_missed_one_waits_for_the_morning_unless_it_was_set_for_the_night(rig):
    await rig.set("6pm", "by day")
    await rig.set("11pm", "by night")
    rig.restart(13 * HOUR)
    await rig.wait(DAY)
    assert rig.times == ["03-03 01:00", "03-03 09:00"]
    assert [posted.text.partition(": ")[2] for posted in rig.transport.sent] == [
        "by night\n-# Sorry, this is late.",
        "by day\n-# Sorry, this is late.",
    ]


@pytest.mark.parametrize("fault", [SendFault.GONE, SendFault.FORBIDDEN, SendFault.BLOCKED])
async def test_a_refused_one_goes_by_dm(rig, fault):
    rig.transport.faults[channel().key] = SendError(fault, "refused")
    await rig.set("in 20m")
    await rig.wait(HOUR)
    assert ([posted.place for posted in rig.transport.sent], rig.times) == ([DM], ["03-02 12:20"])


async def test_one_that_is_refused_everywhere_is_kept_shown_and_seldom_tried(rig, caplog):
    rig.transport.faults = dict.fromkeys((channel().key, DM.key), SendError(SendFault.FORBIDDEN, "refused"))
    await rig.set("in 20m", "marmalade")
    await rig.wait(7 * DAY)
    assert "can't reach you" in await rig.listing()
    assert 0 < caplog.text.count("tried again") < 50
    assert "marmalade" not in caplog.text
    del rig.transport.faults[DM.key]
    await rig.wait(DAY)
    assert len(rig.times) == 1


async def test_an_outage_delays_it_and_marks_it(rig):
    rig.transport.faults[channel().key] = DOWN
    await rig.set("in 20m")
    await rig.wait(3 * HOUR)
    rig.transport.faults.clear()
    await rig.wait(5 * MINUTE)
    [posted] = rig.transport.sent
    assert (posted.place.key, "late" in posted.text) == (channel().key, True)


async def test_one_that_landed_as_an_outage_began_is_not_sent_again(rig):
    ping = rig.transport.ping

    async def unreachable(*_):
        raise DOWN

    async def lands_unanswered(*arguments):
        await ping(*arguments)
        rig.transport.ping = rig.transport.has_pinged = unreachable
        raise DOWN

    rig.transport.ping = lands_unanswered
    await rig.set("in 20m")
    await rig.wait(HOUR)
    del rig.transport.ping, rig.transport.has_pinged
    await rig.wait(HOUR)
    assert (rig.times, await rig.held()) == (["03-02 12:20"], [])


@pytest.mark.parametrize("fills_after_send", [False, True])
async def test_a_disk_that_takes_no_write_doubles_nothing(rig, caplog, fills_after_send):
    ping = rig.transport.ping

    async def ping_then_fill(*arguments):
        await ping(*arguments)
        await rig.db.fetch("PRAGMA query_only = ON")

    await rig.set("in 20m")
    if fills_after_send:
        rig.transport.ping = ping_then_fill
    else:
        await rig.db.fetch("PRAGMA query_only = ON")
    await rig.wait(HOUR)
    rig.restart()
    await rig.wait(HOUR)
    assert len(rig.times) == fills_after_send
    assert 0 < caplog.text.count("tried again") < 50
    await rig.db.fetch("PRAGMA query_only = OFF")
    await rig.wait(HOUR)
    assert (len(rig.times), await rig.held()) == (1, [])


async def test_the_loop_notices_a_jump_passes_a_slow_channel_and_stops_after_the_send(rig):
    ping, released = rig.transport.ping, asyncio.Event()

    async def slow_in_one_channel(persona, place, *rest):
        if place.channel == 11:
            await released.wait()
        await ping(persona, place, *rest)

    rig.transport.ping = slow_in_one_channel
    running = asyncio.create_task(rig.reminders.timer.run())
    await rig.set("in 1h", "slow", channel(11))
    await rig.set("in 2h", "quick")
    await until(lambda: rig.clock.now() < rig.reminders.timer.next_due() < rig.clock.now() + DAY)
    rig.clock.at += 2 * HOUR
    await until(lambda: rig.times)
    ending = asyncio.gather(running, rig.reminders.timer.deliver_due(), rig.reminders.timer.stop())
    await asyncio.sleep(0.05)
    released.set()
    await ending
    assert [posted.text.partition(": ")[2].split()[0] for posted in rig.transport.sent] == ["quick", "slow"]
    assert await rig.held() == []


async def test_one_that_is_held_for_the_morning_comes_at_the_time_it_is_moved_to(rig):
    await rig.set("6pm")
    rig.restart(down_s=11 * HOUR)
    await rig.wait(60)
    await rig.say("move my stretch reminder to in 20m")
    await rig.wait(HOUR)
    assert rig.times == ["03-02 23:21"]
