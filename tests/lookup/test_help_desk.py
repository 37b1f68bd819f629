import asyncio
import io
import re
import zipfile

import pytest
from discord import ChannelType

from bot.domain.decision import Reason
from tests.support.waiting import until

DOCS = """\
---
title: Lantern
url: https://lantern.example/guide
---
## Change the port

Lantern listens on port 8420. To use another, start it like this:

```sh
# not a heading
lantern --port 9000
```

## Backups

Backups are written every night to the folder `vault`.
"""
QUOTES = "This may help:"


async def open_desk(scene, size="small", kind=ChannelType.forum):
    desk = scene.server.add_channel("help", kind=kind)
    (scene.deployment.folder / "guide.md").write_text(DOCS)
    llm = {"base_url": scene.model.url, "model": "any", "size": size}
    scene.configure(llm=llm, servers={scene.server.id: {"channels": {desk.id: {"mode": "help", "docs": ["guide.md"]}}}})
    await scene.run()
    runner, scene.decisions = scene.shared.runner, []
    runner.observers.append(lambda report: scene.decisions.append(report.decision))
    await until(lambda: runner.services.gatherer.lookup.lore.library.sections(["guide.md"]), "the docs")
    return desk


def cites(words):
    def respond(body):
        tag = re.search(rf"(\[s\d+\]).*{words}", body["messages"][-1]["content"])[1]
        return f"Start it with `--port`. {tag}"

    return respond


async def review(scene):
    mo = scene.server.add_member("mo", roles=[scene.server.add_role("mods", manage_messages=True)])
    return (await mo.slash(scene.juno, scene.general, "review")).text


async def test_a_small_models_desk_quotes_the_section_by_the_title_alone_and_then_steps_back(scene):
    post = (await open_desk(scene)).add_post("How to listen on a different port", scene.ben, "see title")
    answer = await post.next_from(scene.juno)
    assert answer.content.startswith(
        f"{QUOTES}\n**Lantern › Change the port** <https://lantern.example/guide#change-the"
    )
    assert "> ```sh\n> # not a heading\n> lantern --port 9000\n> ```" in answer.content
    scene.ben.say(post, "and where are the backups written?")
    await asyncio.sleep(0.5)
    assert (post.sent_by(scene.juno), scene.model.requests) == ([answer], [])
    assert "vault" in (await scene.ask(post, text="where are the backups written?")).content


async def test_a_capable_model_names_its_source_or_claims_nothing(scene):
    forum = await open_desk(scene, "capable")
    scene.model.answer(cites("8420"))
    answer = await forum.add_post("Port is in use", scene.ben, "can I change the port").next_from(scene.juno)
    assert answer.content == (
        "Start it with `--port`.\n-# Source: **Lantern › Change the port** <https://lantern.example/guide#change-the-port>"
    )
    for reply in ("[pass]", "Just reinstall it.", "Just reinstall it. [s99999]"):
        scene.model.answer(reply)
        post = forum.add_post("Port is in use", scene.ben, "can I change the port")
        assert (await post.next_from(scene.juno)).content.startswith(QUOTES)
    scene.model.fail(400)
    assert QUOTES in (await forum.add_post("Backups", scene.cy, "where do they go").next_from(scene.juno)).content
    assert "3 unanswered questions" in await review(scene)


async def test_nothing_is_posted_if_no_source_is_near_and_review_lists_the_question(scene):
    post = (await open_desk(scene)).add_post("Best pizza in Naples?", scene.ben, "going there in May")
    await until(lambda: any(each.reason is Reason.NO_SOURCE for each in scene.decisions))
    assert (post.messages[1:], post.messages[0].reactions, post.typists) == ([], [], [])
    assert post.messages[0].link in await review(scene)


async def test_a_text_channel_answers_a_stated_problem_and_not_a_helper(scene):
    desk = await open_desk(scene, kind=ChannelType.text)
    scene.cy.say(desk, "you just need to restart it on another port")
    scene.ben.say(desk, "lantern refuses to start, says the port is taken")
    answer = await desk.next_from(scene.juno)
    assert (answer.content.startswith(QUOTES), len(scene.decisions)) == (True, 1)


async def test_only_the_asker_rates_it_and_not_it_removes_it(scene):
    forum = await open_desk(scene)
    good, bad = [await forum.add_post("Change the port", scene.ben, "how?").next_from(scene.juno) for _ in range(2)]
    assert "somebody else" in (await scene.cy.press(bad, "Not it")).text
    await scene.ben.press(good, "Solved")
    await scene.ben.press(bad, "Not it")
    await until(lambda: bad not in bad.channel.messages and not good.fields["components"])
    shown = await review(scene)
    assert [words for words in ("It solved the", "did not help", "1 unanswered question") if words not in shown] == []


@pytest.mark.parametrize("how", ["thanked", "tagged", "open"])
async def test_an_archived_post_is_quoted_by_the_reply_that_solved_it(scene, how):
    forum = await open_desk(scene)
    forum.edit(tags=("Solved", "Unsolved"))
    async with scene.discord.gateway.gap(scene.juno):
        old = forum.add_post("Printer prints blank pages", scene.cy, "every page comes out empty")
        scene.ben.say(old, "did you check the paper tray?")
        fix = scene.ana.say(old, "peel the orange tape off the ink cartridge")
        if how == "thanked":
            scene.cy.say(old, "thanks, that did it!")
            scene.ben.say(old, "classic mistake, happens to everybody")
        old.edit(archived=True, tags=("Solved",) if how == "tagged" else ("Unsolved",))
    await until(lambda: scene.shared.roster.guild("juno", scene.server.id))
    await asyncio.sleep(0.5)
    shown = (
        await scene.ben.slash(scene.juno, scene.general, "ask", question="my printer only gives white sheets")
    ).text
    assert (f"**Printer prints blank pages** {fix.link}\n> {fix.content}" in shown) is (how != "open")


async def test_ask_is_private_and_docs_apply_only_where_they_were_set(scene):
    desk = await open_desk(scene, kind=ChannelType.text)
    here, elsewhere = [
        await scene.ben.slash(scene.juno, channel, "ask", question="where do backups go")
        for channel in (desk, scene.general)
    ]
    assert here.ephemeral
    assert "vault" in here.text
    assert "found nothing" in elsewhere.text


def zipped(**files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name.replace("_", "."), text)
    return data.getvalue()


async def test_an_import_takes_markdown_or_a_zip_and_a_bad_one_leaves_the_old_docs(scene):
    await scene.run()

    async def upload(name, data):
        return (
            await scene.ana.slash(scene.juno, scene.general, "lore import", file=scene.discord.upload(name, data))
        ).text

    assert "Imported 2 entries" in await upload("docs.zip", zipped(guide_md=DOCS, logo_png=b"\x89PNG\0"))
    for data, cause in (
        (zipped(guide_md=b"\x89PNG\0"), "not UTF-8 text"),
        (zipped(guide_md="a" * 11_000_000), "10,000,000 bytes"),
        (b"PK\x03\x04 broken", "damaged"),
        (zipped(logo_png=b""), "no text"),
        (zipped(guide_md="# a\nb\n" * 1001), "1,000 entries"),
    ):
        assert cause in await upload("docs.zip", data)
    scene.model.answer(cites("8420"))
    assert "guide#change-the-port>" in (await scene.ask(text="how do I change the port?")).content
    assert "Replaced 2 entries" in await upload("docs.zip", zipped(other_txt="Everything is new."))
