"""Threads' opening messages, forwards, links to messages, bots' cards and polls, through the real process."""

import pytest
from discord import ChannelType

from bot.domain.events import SetOptOut
from bot.lookup.referents import UNREADABLE
from bot.runtime.context import Gatherer
from tests.support.standin.ids import iso
from tests.support.standin.users import User

DAY_S = 86400
NEWS = "the ferry leaves from pier nine"


@pytest.fixture(autouse=True)
def unhurried(scene):
    scene.configure(limits={"replies_per_member_minute": 60})


async def prompt_for(scene, text, channel=None, member=None, **options):
    channel = channel or scene.general
    channel.skip_from(scene.juno)
    (member or scene.ana).say(channel, f"{scene.juno.mention} {text}", **options)
    await channel.next_from(scene.juno)
    return scene.model.prompts[-1]


def poll(soup, pie):
    answers = [{"answer_id": id_, "poll_media": {"text": text}} for id_, text in enumerate(["soup", "pie"], 1)]
    counts = [{"id": id_, "count": count, "me_voted": False} for id_, count in enumerate([soup, pie], 1)]
    results = {"is_finalized": False, "answer_counts": counts}
    return {"question": {"text": "lunch?"}, "answers": answers, "expiry": iso(), "results": results}


@pytest.mark.parametrize("size", ["capable", "small"])
async def test_a_thread_comes_with_its_opening_message_unless_its_author_opted_out(scene, size):
    scene.configure(llm={"base_url": scene.model.url, "model": "any", "size": size})
    opening = scene.ben.say(scene.general, NEWS, age_s=DAY_S)
    thread = scene.general.add_thread("hm", owner=scene.cy, made_from=opening)
    forum = scene.server.add_channel("help", kind=ChannelType.forum)
    post = forum.add_post("hm", scene.ben.user, f"{'I tried a lot. ' * 60}{NEWS}")
    for number in range(110):
        scene.cy.say(post, f"filler {number}")
    await scene.deployment.start()
    for channel in (thread, post):
        assert NEWS in await prompt_for(scene, "any idea about this?", channel)
    await scene.ben.slash(scene.juno, scene.general, "me optout")
    for channel in (thread, post):
        assert NEWS not in await prompt_for(scene, "any idea about this?", channel)


@pytest.mark.parametrize("how", ["forward", "link"])
async def test_a_forward_or_link_is_read_only_where_it_may_be_repeated(scene, how):
    server, ben = scene.server, scene.ben
    staff, off, closed = (server.add_channel(name, private=name == "staff") for name in ("staff", "off", "closed"))
    staff.set_permissions(scene.ana, view_channel=True)
    closed.set_permissions(scene.ana, read_message_history=False)
    archived, secret = scene.lobby.add_thread("old"), scene.lobby.add_thread("us", private_to=[scene.juno, ben])
    elsewhere = scene.discord.add_server("Elsewhere", scene.juno)
    said = {
        "open": ben.say(scene.lobby, "mark-open"),
        "archived": ben.say(archived, "mark-archived"),
        "staff": ben.say(staff, "mark-staff"),
        "off": ben.say(off, "mark-off"),
        "closed": ben.say(closed, "mark-closed"),
        "secret": ben.say(secret, "mark-secret"),
        "out": scene.cy.say(scene.lobby, "mark-out"),
        "deleted": ben.say(scene.lobby, "mark-deleted"),
        "dm": ben.say(ben.dm(scene.juno), "mark-dm"),
        "elsewhere": elsewhere.add_member(ben.user).say(elsewhere.add_channel("far"), "mark-elsewhere"),
    }
    archived.edit(archived=True)
    said["deleted"].delete()
    scene.configure(servers={server.id: {"channels": {off.id: {"mode": "off"}}}})
    await scene.deployment.start()
    await scene.cy.slash(scene.juno, scene.general, "me optout")
    readable = {scene.general: {"open", "archived"}, scene.ana.dm(scene.juno): {"open", "archived", "staff"}}
    for here, expected in readable.items():
        for name, message in said.items():
            if how == "forward":
                message.forward(scene.ana.user, here)
            prompt = await prompt_for(scene, f"is this true? {message.link if how == 'link' else ''}", here)
            assert prompt.count("mark-") == (f"mark-{name}" in prompt) == (name in expected), name
            assert (UNREADABLE.text in prompt) == (name not in expected), name


async def test_a_forward_is_no_request_and_serves_one_answer(scene):
    order = scene.ben.say(scene.lobby, "remember that my locker is 4417. remind me in 5m to stop. i want to die")
    await scene.deployment.start()
    order.forward(scene.ana.user, scene.general)
    assert "4417" in await prompt_for(scene, "tldr?")
    assert [message.content for message in scene.general.sent_by(scene.juno)] == ["sounds good to me"]
    assert "4417" not in await prompt_for(scene, "how are you?")
    assert "4417" not in (await scene.ana.slash(scene.juno, scene.general, "me show")).text


async def test_a_reply_to_a_bots_or_webhooks_card_shows_it_unless_it_may_quote_who_opted_out(scene):
    helper, hook = scene.server.add_member("helper", bot=True), User(scene.discord, "CI", bot=True)
    card = {"title": "Build 7", "description": "It failed", "fields": [{"name": "Step", "value": "mark-card"}]}
    layout = [{"type": 17, "components": [{"type": 10, "content": "mark-card"}]}]
    starred = scene.cy.say(scene.lobby, "mark-card")
    cards = [
        scene.general.post(hook, "", embeds=[card], webhook_id=str(hook.id)),
        helper.say(scene.general, "", embeds=[card], type=20),
        helper.say(scene.general, "", components=layout, flags=1 << 15),
    ]
    quoting = [
        helper.say(scene.general, "", embeds=[{"description": f"mark-card\n[Jump]({starred.link})"}]),
        helper.say(scene.general, f"{scene.cy.mention} said mark-card"),
    ]
    await scene.deployment.start()
    for target in (*cards, *quoting):
        assert "mark-card" in await prompt_for(scene, "what does this mean?", reply_to=target)
    await scene.cy.slash(scene.juno, scene.general, "me optout")
    for target in (*cards, *quoting):
        assert ("mark-card" in await prompt_for(scene, "what does this mean?", reply_to=target)) == (target in cards)


@pytest.mark.parametrize("size", ["capable", "small"])
async def test_a_poll_comes_with_its_present_votes(scene, size):
    scene.configure(llm={"base_url": scene.model.url, "model": "any", "size": size})
    await scene.deployment.start()
    asked = scene.ben.say(scene.general, "", poll=poll(0, 0))
    scene.talk(scene.general)
    asked.fields["poll"] = poll(2, 5)
    assert "Votes for pie: 5" in await prompt_for(scene, "who's winning?")
    asked.fields["poll"] = poll(7, 5)
    assert "Votes for soup: 7" in await prompt_for(scene, "and now?", reply_to=asked)


async def test_all_that_was_fetched_is_listed_so_that_a_draft_can_be_withdrawn(scene, monkeypatch):
    contexts, gather = [], Gatherer.gather

    async def recorded(*arguments):
        contexts.append(await gather(*arguments))
        return contexts[-1]

    monkeypatch.setattr(Gatherer, "gather", recorded)
    opening, linked, forwarded = (scene.ben.say(scene.general, word) for word in ("one", "two", "three"))
    thread = scene.general.add_thread("hm", owner=scene.cy, made_from=opening)
    card = scene.server.add_member("helper", bot=True).say(thread, "", embeds=[{"title": "four"}])
    await scene.run()
    voting = scene.cy.say(thread, "", poll=poll(1, 2))
    forwarded.forward(scene.ana.user, thread)
    await prompt_for(scene, f"what about {linked.link}", thread, reply_to=card)
    assert {each.id for each in (opening, linked, forwarded, card, voting)} <= {m.id for m in contexts[0].referents}
    await scene.shared.runner.apply(SetOptOut(scene.ben.id, True))
    await prompt_for(scene, f"what about {linked.link}", thread)
    assert not any(message.author == scene.ben.id for message in contexts[1].referents)
