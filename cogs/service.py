"""Builds the Discord side, joins it to the runner, and takes both down in order on SIGTERM or Ctrl-C."""

import asyncio
import logging
import signal
import sys
from collections.abc import Awaitable, Collection, Coroutine, Iterable, Mapping
from contextlib import AsyncExitStack, suppress
from typing import TYPE_CHECKING, Any, TypeVar

from discord import AutoShardedClient

from bot.base.clock import SyncedClock
from bot.base.errors import UserError
from bot.base.logs import set_verbose
from bot.commands.admin import Commands
from bot.config.bundle import Config
from bot.config.settings import PersonaEntry
from bot.runtime.startup import open_runner
from cogs.application import Application
from cogs.connection import identify, stay_online
from cogs.places import Places
from cogs.roster import Roster
from cogs.sender import Sender
from cogs.shared import Shared
from cogs.warnings import report_unseen, watch_skew

log = logging.getLogger(__name__)

if TYPE_CHECKING:
    from bot.monitoring.monitor import Monitor

IDENTIFY_WAIT_S = 10  # after that, a persona that cannot reach Discord no longer holds up the others
LOOK_EVERY_S = 0.2

T = TypeVar("T")


def run_until_signalled(work: Coroutine[Any, Any, None]) -> None:
    with suppress(KeyboardInterrupt):  # on Windows, where asyncio has already cancelled and awaited the work
        asyncio.run(_supervise(work))


async def _supervise(work: Coroutine[Any, Any, None]) -> None:
    task = asyncio.create_task(work, name="serve")

    def stop() -> None:
        if not task.cancelling():  # cancelling again would cut the clean-up short
            log.info("Stopping. Press Ctrl-C again to quit at once.")
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            task.cancel()

    if sys.platform != "win32":
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stop)
    with suppress(asyncio.CancelledError):
        await task
    log.info("Stopped.")


async def serve(config: Config, tokens: Mapping[PersonaEntry, str]) -> None:
    """Runs the bot on Discord until cancelled. Raises `UserError` when no persona is left running."""
    settings, roster, monitor = config.settings.monitoring, Roster(lambda: config), None
    set_verbose(settings.verbose)
    async with AsyncExitStack() as stack:
        if settings.port:  # first of all, so that a port in use is named before a model is downloaded
            from bot.monitoring.monitor import open_monitor

            opening = open_monitor(settings.host, settings.port, lambda: _gateways(config, roster))
            monitor = await stack.enter_async_context(opening)
        await _serve(config, tokens, roster, monitor)


def _gateways(config: Config, roster: Roster) -> dict[str, float | None]:
    """Each persona's heartbeat latency, or None while any of its shards is down."""
    found: dict[str, float | None] = {entry.preset: None for entry in config.settings.personas}
    for persona, client in roster.clients.items():
        shards = client.shards.values() if isinstance(client, AutoShardedClient) else ()
        if client.is_ready() and not any(shard.is_closed() for shard in shards):
            found[persona] = client.latency
    return found


async def _serve(config: Config, tokens: Mapping[PersonaEntry, str], roster: Roster, monitor: "Monitor | None") -> None:
    left = set(tokens)

    async def unless_stopped(entry: PersonaEntry, step: Awaitable[T]) -> T | None:
        try:
            return await step
        except UserError as error:
            left.discard(entry)
            if not left:
                raise UserError(f"{entry.preset}: {error}") from None
            log.error("%s is not running: %s", entry.preset, error)
            return None

    async def run_persona(entry: PersonaEntry, identity: Awaitable[Application | None], shared: Shared) -> None:
        if application := await identity:
            await unless_stopped(entry, stay_online(entry, tokens[entry], application, shared))

    # Tokens come first: a wrong one is named before a model is downloaded, and all personas know each other.
    identities = {
        entry: asyncio.create_task(unless_stopped(entry, identify(entry, token, roster)), name=f"login {entry.preset}")
        for entry, token in tokens.items()
    }
    try:
        await _raise_first_failure(identities.values(), IDENTIFY_WAIT_S)
        await _learn_the_time(roster.clock, identities.values())
        async with open_runner(config, Sender(roster), live=True, clock=roster.clock) as runner:
            roster.present_config, roster.persona_in = lambda: runner.config, runner.engine.persona_in
            if monitor:
                monitor.watch(runner)
            shared = Shared(runner, Commands(runner), roster, Places(roster, runner.submit))
            tasks = [
                asyncio.create_task(run_persona(entry, identity, shared), name=f"persona {entry.preset}")
                for entry, identity in identities.items()
            ]
            tasks.append(asyncio.create_task(report_unseen(shared), name="unseen ids"))
            tasks.append(asyncio.create_task(watch_skew(roster.clock, roster), name="clock skew"))
            try:
                await _raise_first_failure(tasks)
            finally:
                if monitor:
                    monitor.unwatch()
                try:
                    await runner.stop()  # the send in flight still needs its client
                finally:
                    await _cancel(tasks)
    finally:
        await _cancel(identities.values())


async def _learn_the_time(clock: SyncedClock, logins: Collection[asyncio.Task[Any]]) -> None:
    """Waits until the clock is synced with Discord's or all logins end. A wrong clock would expire stored notes."""
    while not (clock.synced.is_set() or all(login.done() for login in logins)):
        await _raise_first_failure(logins, LOOK_EVERY_S)


async def _raise_first_failure(tasks: Iterable[asyncio.Task[Any]], timeout_s: float | None = None) -> None:
    """Waits for the tasks and raises the first failure. Unlike `gather`, it leaves them running if cancelled."""
    done, _ = await asyncio.wait(tasks, timeout=timeout_s, return_when=asyncio.FIRST_EXCEPTION)
    for task in done:
        task.result()


async def _cancel(tasks: Iterable[asyncio.Task[Any]]) -> None:
    pending = list(tasks)
    for task in pending:
        task.cancel()
    await asyncio.gather(*pending, return_exceptions=True)
