"""A ready-made server with a bot, three members and a scripted model, and the fixtures that provide it.

`await scene.deployment.start()` runs the real process. `await scene.run()` runs the same service in the test's own
loop, which is quicker and shows the events that reach the engine.
"""

import asyncio

import pytest
from discord import Client

from bot.config.load import load_config
from bot.config.secrets import read_tokens
from bot.domain.events import ServerSeen
from bot.runtime.runner import Runner
from cogs import service
from cogs.shared import Shared
from tests.support.model_server import ModelServer
from tests.support.process import Deployment, token_env
from tests.support.quick_typing import shorten_typing
from tests.support.standin import StandIn, point_discord_at
from tests.support.waiting import until

# It never loses a roll, and types one bubble as fast as any mood may.
EAGER_MOOD = "energy: 1\nsociability: 0.9\nimpulsiveness: 1\ndelivery: {typing_speed: 1000, max_bubbles: 1}\n"
SHORT_WAITS = {"busy_delay": 0, "reply_pause": 0.1, "pause": 0.3, "pair_pause": 0.3, "cooldown": 0, "patience": 60}
LIVELY_TALK = (
    "has anyone tried the new pizza place by the station",
    "yes, the crust there is really good",
    "i heard they do a pineapple one",
    "pineapple on pizza is a crime",
    "we should all go there on friday",
    "friday works for me, i love pizza",
)
_SUBMIT = Runner.submit


class Scene:
    def __init__(self, discord, model, deployment, monkeypatch):
        self.discord, self.model, self.deployment = discord, model, deployment
        self.juno = discord.add_bot("Juno")
        self.server = discord.add_server("Home", self.juno)
        self.lobby = self.server.add_channel("lobby")  # first, so the notice on joining lands here
        self.general = self.server.add_channel("general")
        self.ana = self.server.add_member("ana", admin=True)
        self.ben = self.server.add_member("ben")
        self.cy = self.server.add_member("cy")
        self.bots = {"juno": self.juno}
        self.events = []  # with `run()`: all that the cogs have submitted
        self.shared = self.serving = None
        self._monkeypatch = monkeypatch
        (deployment.folder / "moods").mkdir()
        (deployment.folder / "moods" / "eager.yaml").write_text(EAGER_MOOD)
        self.configure(llm={"base_url": model.url, "model": "any"}, thresholds=SHORT_WAITS, character={"drift": False})

    def configure(self, **settings):
        personas = [{"preset": preset, "token_env": token_env(preset), "mood": "eager"} for preset in self.bots]
        self.deployment.configure(self.bots, personas=personas, **settings)

    def add_persona(self, preset, **switches):
        bot = self.bots[preset] = self.discord.add_bot(preset.capitalize(), **switches)
        self.server.invite(bot)
        self.configure()
        return bot

    def talk(self, channel, lines=LIVELY_TALK):
        people = (self.ana, self.ben, self.cy)
        return [people[index % 3].say(channel, line) for index, line in enumerate(lines)]

    async def ask(self, channel=None, bot=None, member=None, text="how are you?"):
        """Mentions a bot, and returns the next thing it says there."""
        channel, bot = channel or self.general, bot or self.juno
        (member or self.ana).say(channel, f"{bot.mention} {text}")
        return await channel.next_from(bot)

    def begin(self):
        def observed(runner, *parts):
            self.shared = Shared(runner, *parts)
            return self.shared

        async def identify_at_once(*_, **__):
            """discord.py waits five seconds before each login but the first."""

        def recorded(runner, event):
            self.events.append(event)
            _SUBMIT(runner, event)

        self._monkeypatch.setattr(service, "Shared", observed)
        self._monkeypatch.setattr(Runner, "submit", recorded)
        self._monkeypatch.setattr(Client, "before_identify_hook", identify_at_once)
        if not self.deployment.real_typing:
            shorten_typing(self._monkeypatch.setattr)
        point_discord_at(self.discord.url, self._monkeypatch.setattr)
        config = load_config(self.deployment.folder / "config.yaml")
        self.serving = asyncio.create_task(service.serve(config, read_tokens(config)))

    async def run(self, *presets):
        """Waits until the personas named, or else all, have seen the server."""
        self.begin()
        for preset in presets or self.bots:
            await self.event(ServerSeen, persona=preset, server=self.server.id)

    async def end(self):
        if self.serving:
            self.serving.cancel()
            await asyncio.gather(self.serving, return_exceptions=True)

    def all_events(self, kind, **fields):
        of_kind = (event for event in self.events if isinstance(event, kind))
        return [event for event in of_kind if all(getattr(event, name) == value for name, value in fields.items())]

    async def event(self, kind, **fields):
        def found():
            if self.serving.done():
                self.serving.result()
            return self.all_events(kind, **fields)

        return (await until(found, f"{kind.__name__} with {fields}"))[0]


@pytest.fixture
async def scene(tmp_path, monkeypatch):
    async with StandIn() as discord, ModelServer() as model, Deployment(discord, tmp_path) as deployment:
        scene = Scene(discord, model, deployment, monkeypatch)
        yield scene
        discord.faults.lift_all()
        await scene.end()
