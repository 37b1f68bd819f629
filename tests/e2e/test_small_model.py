"""The whole job: the real process, a socket, and a real model."""

import asyncio
import time

import pytest

from tests.support.scene import LIVELY_TALK, SHORT_WAITS
from tests.support.small_model import SMALL_MODEL, small_model_env, small_model_file
from tests.support.waiting import until

pytestmark = pytest.mark.slow

DROPPED = "Dropped a draft for engage"  # which /why does not show
ATTEMPTS = 8
STEP_TIMEOUT_S = 120


async def test_it_answers_obeys_mood_joins_and_engages(scene):
    """So small a model sometimes writes nothing fit to send, and then the bot keeps quiet. Each step may be retried."""
    juno, server, ana = scene.juno, scene.server, scene.ana
    await asyncio.to_thread(small_model_file)
    scene.deployment.env |= small_model_env()
    scene.deployment.configure(
        personas=[{"preset": "juno", "mood": "shy"}],
        llm={"model": SMALL_MODEL, "timeout": "3m"},
        actions={"cheer": False},
        limits={"opener_spacing": 0, "openers_per_server_day": 20, "replies_per_member_minute": 30},
    )
    lively = server.add_category("lively")
    waits = {lively.id: {"mode": "active"}}
    scene.deployment.configure(servers={server.id: {"channels": waits}}, thresholds=SHORT_WAITS)
    process = await scene.deployment.start()

    async def provoke(action, category, cause):
        """Returns a channel in which `cause` made it do that."""
        for _ in range(ATTEMPTS):
            channel = server.add_channel("room", category=category)
            dropped = process.output.count(DROPPED)
            await cause(channel)
            if await decided(channel, action, dropped):
                return channel
        raise AssertionError(f"it never chose to {action}")

    async def decided(channel, action, dropped):
        def verdicts():
            lines = process.output.splitlines()
            return [line for line in lines if f"channel {channel.id}," in line and f"chose to {action}" in line]

        deadline = time.monotonic() + STEP_TIMEOUT_S
        while not verdicts():
            why = await ana.slash(juno, channel, "why")
            if "nothing fit to say" in why.text or process.output.count(DROPPED) > dropped:
                return False
            assert time.monotonic() < deadline, why.text
            await asyncio.sleep(0.5)
        await until(lambda: channel.sent_by(juno) or any(message.reactions for message in channel.messages))
        return True

    async def mention(channel):
        ana.say(channel, f"hi {juno.mention}, how is your day going?")

    async def talk(channel):
        scene.talk(channel, [*LIVELY_TALK, "I passed my driving test today!"])  # a small model needs a good line

    async def start_a_game(channel):
        friend = server.add_member(f"dee{len(server.members)}")
        friend.say(channel, f"{juno.mention} i might play something later")
        await until(lambda: channel.sent_by(juno) or channel.messages[0].reactions, "an answer", timeout_s=180)
        channel.skip_from(juno)
        friend.set_presence(game="Stardew Valley")

    async with asyncio.timeout(600):
        answered = await provoke("answer", None, mention)
        assert answered.typists

        held_back = server.add_channel("room", category=lively)
        scene.talk(held_back)  # far too little for a shy mood
        assert "**shy**" in (await ana.slash(juno, held_back, "why")).text
        assert "**eager**" in (await ana.slash(juno, held_back, "mood", name="eager")).text

        await provoke("join in", lively, talk)
        await provoke("greet a member", lively, start_a_game)

    assert not held_back.sent_by(juno)
    assert await process.stop() == 0
    assert "Traceback" not in process.output
    assert "pizza" not in process.output
