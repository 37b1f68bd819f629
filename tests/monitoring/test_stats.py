import io
from collections import Counter
from datetime import date

import pytest
from PIL import Image, ImageColor

from bot.commands.stats import LOOKS, Week, describe_week, draw_chart
from bot.domain.decision import Action, Reason
from bot.domain.events import Talkativeness
from bot.engine.state.tally import DayTally
from bot.llm.spending import Standing
from bot.store.spending import Amount
from tests.support.standin.interactions import NotOffered

TODAY = date(2026, 3, 2)
NOW = 1000
CAP = Amount(2000, 3_000_000)


def describe(*days, spent=(), used=None, talkativeness=Talkativeness.NORMAL):
    """`days` go back from today."""
    week = Week.ending(TODAY.toordinal(), {TODAY.toordinal() - ago: day for ago, day in enumerate(days)})
    return describe_week(week, NOW, spent, Standing(used or Amount(), CAP), talkativeness)


def test_the_week_adds_up_seven_days_and_no_more():
    today = DayTally(
        150, 40, awaited=4, answered=1, deadlines=[NOW - 1, NOW + 1], sent=Counter({Action.JOIN: 4, Action.REPLY: 9})
    )
    earlier = DayTally(
        50, awaited=2, answered=2, sent=Counter({Action.FOMO: 2}), reactions=1, shadowed=Counter({Action.JOIN: 2})
    )
    too_old = DayTally(9000, awaited=90)
    text = describe(today, *[DayTally()] * 5, earlier, too_old, spent=[(TODAY, 3, 900)] * 2, used=Amount(3, 900))
    assert text.splitlines()[:-2] == [
        "**The last 7 days here**, 24 Feb to 2 Mar",
        "",
        "**Unprompted:** 3 answered, 2 ignored or disliked, 1 still waiting.",
        "**Share of the talk:** 3 unprompted for every 100 messages by people, of 200 in active channels.",
        "**Messages sent:** 15 (answer: 9, join in: 4, join slow talk: 2)",
        "**Reactions:** 1",
        "",
        "**Shadow mode** would have spoken 2 times. (join in: 2)",
        "That is 5 for every 100 messages by people, of 40 in shadow channels.",
        "",
        "**Model calls:** 6. Tokens: 1,800.",
        "Today (UTC), against this server's cap: 3 of 2,000 calls, 900 of 3,000,000 tokens.",
    ]


def test_refusals_come_with_advice_and_never_name_distress_or_presence():
    refused = {Reason.PACING: 3, Reason.DELICATE: 2, Reason.NOBODY_AROUND: 1, Reason.WINDING_DOWN: 1}
    rows = [line for line in describe(DayTally(10, refused=Counter(refused))).splitlines() if line.startswith("- ")]
    assert rows == [
        "- 4 × It did not seem the right moment.",
        "- 3 × It has spoken enough for this hour. Make it more talkative in `/setup`.",
    ]


def test_advice_is_only_what_an_admin_can_still_do_in_discord():
    for reason in Reason:
        text = describe(DayTally(10, refused=Counter([reason])), talkativeness=Talkativeness.CHATTY)
        assert "talkative" not in text
        assert all(code.startswith("/") for code in text.split("`")[1::2])


def test_the_fullest_week_fits_in_a_message():
    many, actions = 10**7, Counter(dict.fromkeys(Action, 10**6))
    refused = Counter(dict.fromkeys(Reason, many) | {Reason.OPENER_SPACING: many + 1, Reason.REPLY_RATE: many + 1})
    text = describe(DayTally(many, many, many, 1, [NOW], actions, many, many, many, actions, refused), used=CAP)
    assert "it starts nothing until midnight" in text
    assert len(text) < 1900


async def test_an_empty_week_says_so_privately_and_only_to_managers_in_a_server(scene):
    await scene.run()
    answer = await scene.ana.slash(scene.juno, scene.general, "stats")
    assert answer.ephemeral
    assert not answer.files
    assert all(words in answer.text for words in ("Nobody wrote", "**Messages sent:** 0", "**Model calls:** 0"))
    for member, channel in ((scene.ben, scene.general), (scene.ana, scene.ana.dm(scene.juno))):
        with pytest.raises(NotOffered):
            await member.slash(scene.juno, channel, "stats")


@pytest.mark.slow
async def test_a_week_with_talk_has_a_chart_and_the_figures_come_without_it_too(scene):
    scene.configure(default_mode="active")
    await scene.deployment.start()
    scene.talk(scene.general)
    await scene.general.next_from(scene.juno)
    await scene.ask()
    answer = await scene.ana.slash(scene.juno, scene.general, "stats")
    figures = ("1 answered, 0 ignored", "of 7 in active", "answer: 1", "calls:** 2. Tokens: 50")
    assert all(words in answer.text for words in figures)
    assert answer.ephemeral
    assert Image.open(io.BytesIO(answer.files["week.png"])).format == "PNG"
    (attachment,) = answer.message.request["attachments"]
    assert "Messages by people: 0, 0, 0, 0, 0, 0, 7. Answered: 0, 0, 0, 0, 0, 0, 1." in attachment["description"]

    scene.discord.faults.fail("POST", "/webhooks/", 403, code=50013)
    answer = await scene.ana.slash(scene.juno, scene.general, "stats")
    assert not answer.files
    assert all(words in answer.text for words in (*figures, "Attach Files"))


def test_the_bars_are_as_high_as_their_counts():
    week = Week.ending(TODAY.toordinal(), {TODAY.toordinal(): DayTally(10**6, awaited=4, answered=3)})
    image = Image.open(io.BytesIO(draw_chart(week, NOW).png))
    todays_column = Counter(image.getpixel((image.width - 90, y)) for y in range(image.height))
    answered, ignored = (todays_column[ImageColor.getrgb(LOOKS[name][0])] for name in ("answered", "ignored"))
    assert answered / ignored == pytest.approx(3, rel=0.1)
