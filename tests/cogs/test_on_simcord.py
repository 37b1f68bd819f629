"""The same client on an independent simulator, in case the stand-in shares our misreadings of Discord."""

from contextlib import AsyncExitStack, asynccontextmanager
from types import SimpleNamespace

import discord
import pytest
import simcord

from bot.base.clock import Clock
from bot.commands.admin import Commands
from bot.config.load import load_config
from bot.runtime.startup import open_runner
from cogs.application import Application
from cogs.connection import PersonaClient
from cogs.places import Places
from cogs.roster import Roster
from cogs.sender import Sender
from cogs.shared import Shared
from tests.personas.test_card import as_json
from tests.personas.test_panel import CARD, JOURNEY


@pytest.fixture(autouse=True)
def long_naps(monkeypatch):
    """After each action simcord waits for every timer that is due soon, and the runner always has one."""
    monkeypatch.setattr("bot.runtime.runner.LONGEST_NAP_S", 3600)


@asynccontextmanager
async def simulated(scene, *, live=False):
    """Not a fixture: simcord must be entered and left in the test's own context."""
    config, clock, running = load_config(scene.deployment.folder / "config.yaml"), Clock(), AsyncExitStack()
    accounts = {}

    async def start():
        roster = Roster(lambda: config)
        runner = await running.enter_async_context(open_runner(config, Sender(roster), live=live, clock=clock))
        roster.by_user, roster.persona_in = accounts, runner.engine.persona_in
        shared = Shared(runner, Commands(runner), roster, Places(roster, runner.submit))
        intents = Application(1, 1, message_content=True, presences=True, members=True).intents
        client = roster.clients["juno"] = PersonaClient("juno", intents, shared)
        client.shard_count = 1
        return client

    async def restart():
        await running.aclose()
        await env.restart_bot(await start())

    async with running, simcord.run(client := await start(), settle_timeout=30) as env:
        clock.now = lambda: env.now().timestamp()  # its ids carry its own time, and would look stale
        accounts[client.user.id] = "juno"
        guild = env.create_guild()
        managers = guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
        yield SimpleNamespace(
            env=env,
            me=client.user,
            guild=guild,
            general=guild.create_text_channel("general"),
            ana=guild.add_member(env.create_user("ana"), roles=[managers]),
            ben=guild.add_member(env.create_user("ben")),
            restart=restart,
        )
        await running.aclose()


async def said(world, channel, after=0):
    """Time is virtual here, so it is moved on until the bot has spoken."""
    for _ in range(100):
        if spoken := [each.content for each in channel.history() if each.author.id == world.me.id and each.id > after]:
            return spoken
        await world.env.advance_time(0.2)
    raise AssertionError("it said nothing")


async def test_it_answers_a_mention(scene):
    async with simulated(scene) as world:
        await world.ben.send(world.general, f"{world.me.mention} what's for dinner?")
        assert await said(world, world.general) == ["sounds good to me"]
        assert "what's for dinner?" in scene.model.prompts[0]


async def test_mood_is_for_managers_and_why_for_everyone(scene):
    async with simulated(scene) as world:
        offered = {name.split()[0] for name in world.ben.available_commands(world.general)}
        assert offered == {"why", "help", "me", "remember", "friend", "remind", "catchup", "ask"}
        choices = await world.ana.autocomplete(world.general, "mood", "name", "sh")
        assert [choice["value"] for choice in choices] == ["shy"]
        await world.ana.slash(world.general, "mood", name="shy")
        why = await world.ben.slash(world.general, "why")
        assert why.ephemeral
        assert "shy" in why.response.content


async def test_the_setup_panel(scene):
    async with simulated(scene) as world:
        panel = (await world.ana.slash(world.general, "setup")).response
        assert panel.ephemeral
        menu = panel.components[0]["components"][0]["custom_id"]
        await world.ana.select(panel, [world.general], custom_id=menu)
        assert "chime in" in (await said(world, world.general))[0]
        form = await world.ana.click(panel, label="Time zone and waking hours")
        boxes = [row["component"]["custom_id"] for row in form.modal["components"]]
        await world.ana.submit_modal(form, dict(zip(boxes, ["Tokyo", "8-22"], strict=True)))
        shown = (await world.ana.slash(world.general, "setup")).response.content
        assert all(part in shown for part in (world.general.mention, "Asia/Tokyo", "08:00-22:00"))


async def test_the_friend_panel(scene):
    async with simulated(scene) as world:
        panel = (await world.ben.slash(world.general, "friend", timezone="Tokyo")).response
        menu = panel.components[0]["components"][0]["custom_id"]
        await world.ben.select(panel, ["inseparable"], custom_id=menu)
        await world.ben.click(panel, label="Start")
        shown = (await world.ben.slash(world.general, "friend")).response.content
        assert all(part in shown for part in ("Inseparable", "Asia/Tokyo"))


async def test_from_the_invite_to_a_character_with_lore_in_a_chat_channel(scene):
    async def fill(button, *values):
        form = await world.ana.click(panel, label=button)
        boxes = [row["component"]["custom_id"] for row in form.modal["components"]]
        await world.ana.submit_modal(form, dict(zip(boxes, values, strict=False)))

    async with simulated(scene, live=True) as world:
        panel = (await world.ana.slash(world.general, "persona")).response
        await fill("Import a card", ("ida.json", as_json(CARD)))
        await fill("Edit", "Ida Marsh", "You mend clocks.", "You are curt.", "User: Busy?\nBot: Always.")
        await world.ana.click(panel, label="Save")
        await fill("House rules", "No spoilers.", "")
        await world.ana.slash(world.general, "lore add", title="Tower clock tours", text="Tours start at noon.")
        await world.ana.slash(world.general, "channel", mode="chat")
        await world.restart()
        assert world.env.bot.get_guild(world.guild.id).me.nick == "Ida Marsh"
        # Not a question, which would start a search of the log: simcord has none.
        asked = await world.ben.send(world.general, "I love the tower clock, and the tower clock tours too")
        assert await said(world, world.general, asked.id) == ["sounds good to me"]
        assert [part for part in JOURNEY if part not in scene.model.prompts[-1]] == []
