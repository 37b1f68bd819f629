"""Builds the store, the model and the engine, and joins them into a runner."""

import asyncio
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from importlib import import_module
from random import Random

from bot.base.clock import Clock
from bot.base.errors import HostError
from bot.base.tasks import Tasks
from bot.config.bundle import Config
from bot.config.secrets import read_secret
from bot.config.settings import Writing
from bot.config.watch import watch_config
from bot.cues.gists import gist_models
from bot.cues.reader import Reader
from bot.domain.events import ConfigChanged, ModelLoaded, ReaderChanged
from bot.domain.transport import Transport
from bot.engine.engine import Engine
from bot.feeds.feeds import Feeds
from bot.llm.encoder import Encoder, in_daemon
from bot.llm.model import open_model
from bot.llm.spending import Spending
from bot.llm.standalone import model_keys
from bot.lookup.lookup import Lookup
from bot.memory.memory import Memory
from bot.practice.practice import Practice
from bot.reminders.reminders import Reminders
from bot.runtime.alerts import Alerts
from bot.runtime.context import Gatherer
from bot.runtime.runner import Runner
from bot.runtime.services import Services
from bot.store.accounts import account_of, follow_accounts
from bot.store.alerts import SentAlerts
from bot.store.database import open_database, open_scratch_database
from bot.store.keys import KEY_VARIABLE
from bot.store.residue import clean_briefly, keep_clean
from bot.store.sources import Sources
from bot.store.spending import SpendingStore
from bot.store.state import StateStore
from bot.text.blocklist import is_blocked
from bot.text.language import identifier
from bot.text.sentiment import sentiment
from bot.text.times.other_languages import as_english
from bot.tools.mcp_servers import McpConnection
from bot.writer.fit import any_reply, overfull_prompts

WARM_UP_DELAY_S = 2  # logging in comes first
BUILT_IN_MODEL = (
    "The built-in model answers, welcomes and reacts, but cannot follow a conversation or be trusted on facts. "
    "`chimein model` chooses a better one."
)


@asynccontextmanager
async def open_runner(
    config: Config, transport: Transport, *, live: bool, clock: Clock | None = None, rng: Random | None = None
) -> AsyncIterator[Runner]:
    """Builds and starts a runner with all its services. Without `live`, it uses an in-memory database."""
    async with AsyncExitStack() as stack:
        keys = model_keys(config)
        opening = open_database(config.data_dir, read_secret(config, KEY_VARIABLE)) if live else open_scratch_database()
        db = await stack.enter_async_context(opening)
        stack.push_async_callback(clean_briefly, db)
        if live:
            tokens = {entry.preset: read_secret(config, entry.token_env) for entry in config.settings.personas}
            await follow_accounts(db, {account_of(token): preset for preset, token in tokens.items() if token})
        state, clock, folder = StateStore(db), clock or Clock(), config.data_dir if live else None
        engine = Engine(config, await state.load())
        spending = Spending(SpendingStore(db), folder, lambda: engine.config.settings, clock)
        await spending.load()
        stack.push_async_callback(spending.close)
        model = await stack.enter_async_context(open_model(config.settings.llm, keys, spending))
        if model.small and not config.settings.llm.base_url and not config.settings.llm.gguf:
            print(BUILT_IN_MODEL, file=sys.stderr)
        alerts = Alerts(engine, transport, SentAlerts(db, folder), clock)
        await alerts.told.load()
        model.observers.append(alerts.call_ended)
        encoder = Encoder()
        stack.push_async_callback(encoder.close)
        reader = Reader(encoder, lambda: engine.config.cues)
        stack.push_async_callback(reader.close)
        sources = Sources(transport, clock)
        stack.push_async_callback(sources.close)
        memory = Memory(db, model, encoder, reader, transport.can_quote, sources)
        await memory.directory.link_older_items()
        feeds, practice = Feeds(encoder, clock), Practice(db, model, reader, sources)
        mcp_servers = tuple(McpConnection(name, config) for name in config.settings.mcp_servers if model.takes_tools)
        lookup = Lookup(engine, transport, encoder, model)
        services = Services(
            state,
            memory,
            practice,
            Reminders(db, transport, clock),
            Gatherer(engine, transport, lookup, memory, practice, feeds, clock, reader, mcp_servers),
            encoder,
            reader,
            transport,
            model,
            spending,
            alerts,
            sources,
            mcp_servers,
        )
        runner = Runner(engine, services, clock, rng or Random())
        stack.push_async_callback(runner.stop)
        can_read = await reader.prepare() if live else True  # no message may arrive before that
        runner.start()
        runner.submit(ReaderChanged(can_read))
        runner.submit(ModelLoaded(model.small))
        watching = Tasks()
        stack.push_async_callback(watching.cancel)
        watching.start("watching the config", _follow_config(runner))
        watching.start("finishing erasures", keep_clean(db))
        watching.start("embedding older notes", memory.keep_caught_up())
        watching.start("warming up", warm_up(config.settings.writing))
        watching.start("reading ahead", _read_ahead(runner))
        watching.start("loading the encoder", _watch_reader(runner))
        watching.start("following feeds", feeds.follow(lambda: runner.config.settings))
        watching.start("following docs", lookup.lore.library.follow(lambda: runner.config, lookup.lore.refresh))
        for server in services.mcp_servers:
            watching.start("keeping an MCP server connected", server.keep_connected())
        yield runner


async def _follow_config(runner: Runner) -> None:
    runner.services.alerts.reloaded(failed=False)  # a mistake from before this start has been mended
    async for config in watch_config(runner.config, overfull_prompts):
        runner.services.alerts.reloaded(failed=config is None)
        if config is None:
            continue
        runner.submit(ConfigChanged(config))
        await runner.services.reader.prepare()
        runner.services.gatherer.lookup.lore.refresh()


async def _watch_reader(runner: Runner) -> None:
    await asyncio.sleep(WARM_UP_DELAY_S)
    runner.services.gatherer.lookup.lore.refresh()
    await runner.services.reader.watch(lambda working: runner.submit(ReaderChanged(working)))


async def _read_ahead(runner: Runner) -> None:
    await asyncio.sleep(WARM_UP_DELAY_S)
    await runner.services.model.read_ahead(any_reply(runner.config))


async def warm_up(writing: Writing) -> None:
    await asyncio.sleep(WARM_UP_DELAY_S)
    await in_daemon(partial(_use_once, writing))


def _use_once(writing: Writing) -> None:
    import_module("anyio._backends._asyncio")  # for httpx
    import_module("numpy.ma")  # for np.isin
    sentiment(["hello"])
    is_blocked("hello", writing)
    as_english("hello")  # compiles the time words of every language
    with suppress(HostError, OSError):  # without the encoder, or on a full disk, both of which are reported elsewhere
        identifier()
        gist_models()
