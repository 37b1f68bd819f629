import logging
from random import Random

import pytest

from bot.domain.brief import ChannelInfo, Excerpt
from bot.domain.events import EraseMember, SetOptOut
from bot.lookup import reach
from bot.lookup.referents import FILE_BYTES
from bot.text.mentions import marked
from tests.support.standin.faults import ALWAYS

YEAR_S = 365 * 86400


def bury(scene, author, text, **options):
    old = author.say(scene.general, text, age_s=YEAR_S, **options)
    for number in range(110):
        scene.ana.say(scene.general, f"filler {number}", age_s=86400)
    return old


async def ask(scene, text="is this true?", **options):
    scene.ana.say(scene.general, f"{scene.juno.mention} {text}", **options)
    return await scene.general.next_from(scene.juno)


async def test_it_is_told_the_server_the_channel_and_the_emoji_that_it_may_use(scene, briefs):
    scene.general.edit(topic=f"Board games. Rules in {scene.lobby.mention}, ask {scene.ben.mention}")
    first = scene.server.add_emoji("meeple")
    scene.server.add_emoji("vip", roles=[scene.server.add_role("vip")])
    scene.server.add_emoji("lapsed", available=False)
    await scene.run()
    later = scene.server.add_emoji("dice")
    await scene.ask()
    await scene.ask(scene.ben.dm(scene.juno), member=scene.ben)
    topic = f"Board games. Rules in {marked('#lobby')}, ask {marked('@someone')}"
    assert [brief.setting for brief in briefs] == [ChannelInfo("Home", "general", topic, (first, later)), ChannelInfo()]


async def test_a_threads_title_counts_as_its_owners_words(scene, briefs):
    threads = [scene.general.add_thread("my move to Oslo", owner=owner) for owner in (scene.ben, scene.cy)]
    await scene.run()
    await scene.shared.runner.apply(SetOptOut(scene.cy.id, True))
    for thread in threads:
        await scene.ask(thread)
    assert [brief.setting.channel for brief in briefs] == ["general > my move to Oslo", "general"]


async def test_the_message_replied_to_is_read_as_it_stands_however_old(scene, briefs):
    old = bury(scene, scene.ben, "otters hold hands")
    await scene.run()
    asked = scene.ana.say(scene.general, f"{scene.juno.mention} is this true?", reply_to=old)
    old.edit("otters hold paws")
    answer = await scene.general.next_from(scene.juno)
    assert [(line.name, line.text) for line in briefs[0].replied_to] == [("ben", "otters hold paws")]
    await ask(scene, reply_to=answer)
    assert briefs[1].replied_to == ()
    assert not scene.discord.calls_to("GET", f"/messages/({asked.id}|{answer.id})")


@pytest.mark.parametrize("why", ["deleted", "opted out", "erased", "ignored", "role", "ignored bot", "refused", "slow"])
async def test_a_target_that_cannot_be_used_costs_only_itself(scene, briefs, why, monkeypatch, caplog):
    caplog.set_level(logging.INFO, "bot.lookup")
    muted = scene.server.add_role("muted")
    dee = scene.server.add_member("dee", roles=[muted], bot=why == "ignored bot")
    old = bury(scene, dee, "my secret", attachments=[scene.discord.upload("diary.txt", b"more secrets")])
    scene.configure(
        ignore={"members": [dee.id]} if "ignored" in why else {"roles": [muted.id]} if why == "role" else {}
    )
    await scene.run()
    if why == "deleted":
        old.delete()
    elif why in ("opted out", "erased"):
        await scene.shared.runner.apply(EraseMember(dee.id) if why == "erased" else SetOptOut(dee.id, True))
    elif why == "refused":
        scene.discord.faults.fail("GET", f"/messages/{old.id}", 403, code=50001, times=ALWAYS)
    elif why == "slow":
        monkeypatch.setattr(reach, "WAIT_S", 0.2)
        scene.discord.faults.hold("GET", f"/messages/{old.id}")
    assert (await ask(scene, reply_to=old)).content == "sounds good to me"
    assert "secret" not in repr(briefs)
    assert not scene.discord.downloads
    assert caplog.text.count("without a message") == (why in ("refused", "slow"))


async def test_a_text_file_is_read_up_to_a_size_and_without_the_token(scene, briefs):
    old = bury(scene, scene.ben, "", attachments=[scene.discord.upload("crash.log", "é".encode() * 2_000_000)])
    await scene.run()
    await ask(scene, "what is wrong?", attachments=[scene.discord.upload("a.txt", "x = 1".encode("utf-16"))])
    await ask(scene, "and here?", reply_to=old)
    assert briefs[0].excerpts == (Excerpt("the file a.txt from ana", "x = 1"),)
    assert briefs[1].excerpts == (Excerpt("the start of the file crash.log from ben", "é" * (FILE_BYTES // 2)),)
    assert not any("Authorization" in headers for _, headers in scene.discord.downloads)


async def test_only_plain_text_at_discords_own_address_is_read(scene, briefs):
    upload = scene.discord.upload
    hidden, gone = upload("hidden.txt", b"hidden"), upload("gone.txt", b"gone")
    del scene.discord.uploads[gone["url"].removeprefix(scene.discord.url)]
    elsewhere = hidden | {"url": hidden["url"].replace("127.0.0.1", "localhost")}
    await scene.run()
    for files in (
        [elsewhere, upload("moved.txt", hidden["url"])],
        [gone, upload("binary.txt", b"\0\1\2")],
        [upload("SPOILER_end.txt", b"it was a dream"), upload("a.zip", b"PK", "application/zip")],
    ):
        await ask(scene, "read these", attachments=files)
    assert [brief.excerpts for brief in briefs] == [()] * 3
    asked_for = {path.rpartition("/")[2] for path, _ in scene.discord.downloads}
    assert asked_for == {"moved.txt", "gone.txt", "binary.txt"}


async def test_a_links_preview_reaches_the_model_with_its_description(scene):
    await scene.run()
    preview = {"type": "link", "url": "https://example.org", "title": "Otters", "description": 'They "raft"\nat night'}
    await ask(scene, "seen https://example.org ?", embeds=[preview])
    assert "Otters - They 'raft' at night" in scene.model.prompts[0]


async def test_it_now_and_then_reacts_with_a_fitting_emoji_of_the_servers_own(scene, monkeypatch):
    fitting = [scene.server.add_emoji(name).strip("<>") for name in ("blobParty", "POG")]
    for name in ("party_pooper", "pogo", "kekw"):
        scene.server.add_emoji(name)
    scene.server.add_emoji("hype", available=False)
    await scene.run()
    news = scene.ben.say(scene.general, "hello")
    sender, place = scene.shared.runner.services.transport, scene.shared.places.get(scene.server.id, scene.general.id)
    monkeypatch.setattr("cogs.sender.Random", lambda rng=Random(1): rng)  # noqa: B008
    for emoji in ["🎉"] * 20 + ["⏳"] * 4:
        await sender.react("juno", place, news.id, emoji)
    used = [emoji.lstrip(":") for _, emoji in news.reactions]
    assert set(used[:20]) == {"🎉", *(markup.lstrip(":") for markup in fitting)}
    assert used[20:] == ["⏳"] * 4
