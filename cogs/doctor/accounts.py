"""The checks of `chimein doctor` on Discord. They only read, over REST, so they spend no gateway login."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack

import discord

from bot.base.clock import SyncedClock
from bot.base.errors import UserError
from bot.config.bundle import Config
from bot.config.secrets import read_secret
from bot.config.settings import PersonaEntry
from bot.doctor.finding import Finding, failure, ok, warning
from bot.engine.state.server import Server
from cogs.application import UNREACHABLE, Application, application_of, describe_failure, missing_intent, rest_client
from cogs.doctor.channels import check_channels, has_choices
from cogs.internals import fill_cache
from cogs.warnings import describe_skew

TIMEOUT_S = 45  # for a login or a server; longer than discord.py's own retries


async def check_discord(config: Config, stored: Mapping[int, Server]) -> AsyncIterator[Finding]:
    async with AsyncExitStack() as stack:
        present: dict[int, dict[str, discord.Client]] = {}  # by server, then persona
        owners: dict[str, PersonaEntry] = {}
        asked, clock = [], SyncedClock()
        for entry in config.settings.personas:
            try:
                async with asyncio.timeout(TIMEOUT_S):
                    client = await stack.enter_async_context(rest_client(entry, _token(config, entry, owners), clock))
                    servers = [guild.id async for guild in client.fetch_guilds(limit=None, with_counts=False)]
            except UserError as error:
                yield failure(entry.preset, error)
            except UNREACHABLE as error:
                yield _unreachable(entry.preset, error)
            else:
                asked.append(entry.preset)
                for server in servers:
                    present.setdefault(server, {})[entry.preset] = client
                for finding in _judge_account(entry, application_of(client), len(servers)):
                    yield finding
        if clock.synced.is_set():
            skew = describe_skew(clock.skew_s)
            yield warning("clock", skew) if skew else ok("clock", "this host's agrees with Discord's")
        if not asked:
            yield warning("channels", "not checked, as no persona reached Discord")
            return
        async for finding in _check_servers(config, stored, present, asked):
            yield finding


def _token(config: Config, entry: PersonaEntry, owners: dict[str, PersonaEntry]) -> str:
    if not (token := read_secret(config, entry.token_env)):
        raise UserError(f"it has no token. Put {entry.token_env}=... in {config.folder / '.env'}.")
    if (first := owners.setdefault(token, entry)) is not entry:
        raise UserError(
            f"{entry.token_env} holds the same token as {first.token_env}. Create an application for each persona."
        )
    return token


def _judge_account(entry: PersonaEntry, application: Application, servers: int) -> list[Finding]:
    name, lacking = entry.preset, application.shortcomings()
    findings = [ok(name, f"Discord accepts the token in {entry.token_env}; servers: {servers}")]
    if not application.message_content:
        findings.append(failure(name, missing_intent(application)))
    elif not lacking:
        findings.append(ok(name, "all three privileged intents are on"))
    findings += [warning(name, each) for each in lacking]
    if not servers:
        findings.append(warning(name, f"it is in no server. Invite it: {application.invite_url}"))
    return findings


async def _check_servers(
    config: Config,
    stored: Mapping[int, Server],
    present: Mapping[int, Mapping[str, discord.Client]],
    asked: list[str],
) -> AsyncIterator[Finding]:
    allowed = config.settings.allowed_servers
    for id_ in sorted((allowed | config.settings.servers.keys()) - present.keys()):
        yield failure(
            f"server {id_}",
            f"the config names it, but {' or '.join(asked)} is not in it. Check the id, or invite the bot there.",
        )
    for id_, clients in sorted(present.items()):
        server = stored.get(id_) or Server(id_)
        if (allowed and id_ not in allowed) or not has_choices(config, server):
            continue
        try:
            async with asyncio.timeout(TIMEOUT_S):
                views = {persona: await _fetch_view(client, id_) for persona, client in clients.items()}
                findings = await check_channels(config, server, views)
        except (*UNREACHABLE, discord.InvalidData) as error:
            findings = [_unreachable(f"server {id_}", error)]
        for finding in findings:
            yield finding


async def _fetch_view(client: discord.Client, server: int) -> discord.Guild:
    """Fetches a server, its channels and the bot's own member over REST: enough to work out permissions."""
    assert client.user is not None
    guild = await client.fetch_guild(server, with_counts=False)
    fill_cache(guild, await guild.fetch_member(client.user.id), await guild.fetch_channels())
    return guild


def _unreachable(subject: str, error: BaseException) -> Finding:
    cause = describe_failure(error)
    return failure(subject, f"Discord gave no usable answer ({cause}). Check the connection, and try again later.")
