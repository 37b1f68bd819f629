from bot.base.durations import DAY_S, HOUR_S
from tests.memory.rig import ANA, BEN, GAMES, GENERAL, JUNO, LATE, NOON, ZONE, item, line

NEXT_EVENING = NOON + DAY_S + 7 * HOUR_S


async def all_threads(rig, now, member=ANA, preset="juno"):
    texts = []
    while thread := await rig.memory.thread(GENERAL, preset, member, now, ZONE):
        texts.append(str(thread.recollection))
        await rig.memory.picked_up(thread.id, preset, now)
    return texts


async def test_the_day_s_event_goes_first_then_news_then_facts_and_each_once(rig):
    await rig.hear(line(ANA, "I have an exam tomorrow"), line(ANA, "I got a new bike", NOON + 60))
    await rig.hear(line(BEN, "I have a gig tomorrow with ana"))
    await rig.memory.remember(GENERAL, JUNO, ANA, "ana", "I love otters", NOON + 120)
    assert await all_threads(rig, NEXT_EVENING) == [
        "yesterday: ana said: have an exam on Thursday 5 March (that was today)",
        "yesterday: ana said: got a new bike",
        'yesterday: ana asked you to remember "I love otters"',
    ]


async def test_only_what_goes_on_comes_up_a_second_time_a_week_later(rig):
    await rig.hear(line(ANA, "I have an exam tomorrow"), line(ANA, "I got a new bike", NOON + 60))
    rounds = [await all_threads(rig, NEXT_EVENING + days * DAY_S) for days in (0, 6, 7, 14)]
    assert [len(texts) for texts in rounds] == [2, 0, 1, 0]
    assert "bike" in rounds[2][0]


async def test_what_is_still_to_come_is_saved_for_its_day(rig):
    await rig.hear(line(ANA, "I have an exam on friday"), line(ANA, "my trip is next week"))
    assert await all_threads(rig, NEXT_EVENING) == []
    [exam] = await all_threads(rig, NOON + 6 * DAY_S)
    assert exam.endswith("(that was 4 days ago)")
    [trip] = await all_threads(rig, NOON + 12 * DAY_S)
    assert trip.endswith("(that was about yesterday)")


async def test_tonight_s_event_is_not_over_in_the_evening(rig):
    await rig.hear(line(ANA, "I have an audition tomorrow night"))
    assert await all_threads(rig, NEXT_EVENING) == []
    [text] = await all_threads(rig, NOON + 2 * DAY_S)
    assert text.endswith("(that was yesterday)")


async def test_it_does_not_ask_about_what_they_have_since_told(rig):
    await rig.hear(line(ANA, "I have an exam tomorrow"), line(BEN, "I have an interview tomorrow"))
    await rig.hear(
        line(ANA, "I passed my exam", NEXT_EVENING), line(BEN, "my interview got moved to monday", NOON + 60)
    )
    assert await all_threads(rig, NEXT_EVENING + HOUR_S) == ["today: ana said: passed my exam"]
    assert await all_threads(rig, NEXT_EVENING, BEN) == []


async def test_nerves_beforehand_do_not_hide_the_day(rig):
    await rig.hear(line(ANA, "I have an exam on friday"))
    await rig.hear(line(ANA, "I'm studying hard for my exam", NOON + DAY_S))
    assert await all_threads(rig, NEXT_EVENING) == []
    [text] = await all_threads(rig, NEXT_EVENING + DAY_S)
    assert text.endswith("(that was today)")


async def test_each_persona_picks_up_for_itself_and_only_what_it_may_quote(rig):
    await rig.memory.keep(GAMES, {"juno", "otto"}, [item(ANA, "they got a new bike")], LATE)
    assert len(await all_threads(rig, NOON)) == 1
    rig.hidden.add(GAMES.channel)
    assert await all_threads(rig, NOON, preset="otto") == []
    rig.hidden.clear()
    assert await all_threads(rig, NOON + 40 * DAY_S, preset="otto") == []
    assert len(await all_threads(rig, NOON, preset="otto")) == 1
