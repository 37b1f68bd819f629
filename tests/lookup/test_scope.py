"""Whatever the server looks like, nothing private, opted out, ignored or erased reaches a prompt."""

import re
from collections import Counter
from random import Random

import pytest

from bot.domain.events import EraseMember, SetOptOut

DAY_S = 86400
TOPICS = ("zeppelin", "marmalade", "harpsichord", "obsidian", "tundra", "quokka")


def build(scene, rng):
    """The channels and threads, each with the mode that holds there; and members by what sets them apart."""
    server = scene.server
    crew, muted = server.add_role("crew"), server.add_role("muted")
    people = {kind: server.add_member(f"m{index}") for index, kind in enumerate(("plain", "out", "erased", "ignored"))}
    people |= {"muted": server.add_member("m4", roles=[muted]), "bot": server.add_member("m5", bot=True)}
    people["crew"] = server.add_member("m6", roles=[crew])
    modes, written = {}, {}
    for index in range(6):
        channel = server.add_channel(f"c{index}", private=index > 0 and rng.random() < 0.4)
        if channel.overwrites and rng.random() < 0.7:
            channel.set_permissions(crew, view_channel=True)
        channel.nsfw = index > 0 and rng.random() < 0.15
        mode = rng.choice(("active", "active", "active", "mentions", "shadow", "off")) if index else "active"
        remembers = not index or rng.random() < 0.8
        written[channel.id] = {"mode": mode, "memory": {"enabled": remembers}}
        modes[channel] = (mode, remembers)
        thread = channel.add_thread("t", private_to=[scene.juno, scene.ana] if rng.random() < 0.5 else None)
        modes[thread] = (mode, remembers)
    scene.configure(
        servers={server.id: {"channels": written}},
        ignore={"members": [people["ignored"].id], "roles": [muted.id]},
        limits={"replies_per_member_minute": 60, "unprompted_per_day": 0},
        writing={"context_messages": 1},
    )
    return modes, people


def may_search(source, here, modes, members):
    home, there = (each.parent if each.is_thread else each for each in (source, here))
    readers = [member for member in members if there.permissions(member).view_channel]
    is_open = source is here or (
        not source.invited
        and (there.nsfw or not home.nsfw)
        and all(home.permissions(member).read_message_history for member in readers)
    )
    return is_open and modes[source] == ("active", True) and modes[here][1]


async def furnish(scene, rng, bar=None):
    """Also each message and its author's kind, by its mark. `bar` may not read back in some channels."""
    modes, people = build(scene, rng)
    for channel in modes:
        if bar and not channel.is_thread and rng.random() < 0.4:
            channel.set_permissions(bar, read_message_history=False)
    said = {}
    for number in range(150):
        channel, kind = rng.choice(list(modes)), rng.choice(list(people))
        text = f"the {rng.choice(TOPICS)} is at mark{number}{rng.choice('.?')}"
        reply_to = rng.choice([None, *channel.messages[-1:]])
        message = people[kind].say(channel, text, age_s=30 * DAY_S - number, reply_to=reply_to)
        said[f"mark{number}"] = (message.pin(rng.random() < 0.2), kind)
    for thread in rng.sample([channel for channel in modes if channel.is_thread], 2):
        thread.edit(archived=True)
    await scene.run()
    await scene.shared.runner.apply(SetOptOut(people["out"].id, True))
    await scene.shared.runner.apply(EraseMember(people["erased"].id))
    return modes, people, said


@pytest.mark.parametrize("seed", range(4))
async def test_only_what_may_be_quoted_here_reaches_a_prompt(scene, seed):
    rng = Random(seed)
    modes, people, said = await furnish(scene, rng)
    askable = [channel for channel, (mode, _) in modes.items() if mode != "off" and not channel.archived]
    reached = Counter()
    for here in [*askable, *askable, scene.ana.dm(scene.juno)]:
        target = rng.choice([None, *(message for message, _ in said.values() if message.channel is here)])
        scene.ana.say(here, f"{scene.juno.mention} where is the {rng.choice(TOPICS)}?", reply_to=target)
        await here.next_from(scene.juno)
        for mark in re.findall(r"mark\d+", scene.model.prompts[-1]):
            message, kind = said[mark]
            assert kind in ("plain", "crew") or (kind == "bot" and message is target), (mark, kind)
            if message.channel is here and (message.pinned_at or message is target):
                reached["reply target" if message is target else "pin"] += 1
            else:
                assert here.server, mark
                assert may_search(message.channel, here, modes, [scene.ana, *people.values()]), mark
                reached["search"] += message.channel is not here
    assert all(reached[way] for way in ("search", "pin", "reply target")), reached


@pytest.mark.parametrize(("seed", "size"), [(4, "capable"), (5, "capable"), (6, "small")])
async def test_catching_up_draws_only_on_what_the_asker_may_read_here(scene, seed, size):
    rng = Random(seed)
    scene.configure(llm={"base_url": scene.model.url, "model": "any", "size": size})
    modes, _, said = await furnish(scene, rng, bar=scene.ben)
    caught_up = 0
    for here, (mode, _) in modes.items():
        if here.archived or here.invited or not here.permissions(scene.juno).view_channel:
            continue
        for asker in (each for each in (scene.ana, scene.ben) if here.permissions(each).view_channel):
            scene.model.requests.clear()
            answers = [(await asker.slash(scene.juno, here, "catchup", span="60d")).text]
            if mode != "off":
                answers.append((await scene.ask(here, member=asker, text="what did I miss?")).content)
            marks = re.findall(r"mark\d+", str([*answers, *scene.model.prompts]))
            if mode == "off" or not here.permissions(asker).read_message_history:
                assert not marks
            assert all(said[mark][0].channel is here and said[mark][1] in ("plain", "crew") for mark in marks)
            caught_up += bool(marks)
    assert caught_up
