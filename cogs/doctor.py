"""The checks of `chimein doctor` on tokens, intents and permissions. They use REST, and no gateway login."""

import asyncio
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import AsyncExitStack
from enum import Enum, auto

import discord

from bot.base.clock import SyncedClock
from bot.base.errors import UserError
from bot.config.bundle import Config
from bot.config.secrets import read_secret
from bot.config.settings import Mode, PersonaEntry, Rules, overlay
from bot.doctor.finding import Finding, Verdict, failure, ok, warning
from bot.engine.state.policy import NO_OVERRIDES, chosen_modes
from bot.engine.state.server import Server
from cogs.access import Channel, missing_permissions, own_permissions
from cogs.application import UNREACHABLE, Application, application_of, describe_failure, missing_intent, rest_client
from cogs.internals import fill_cache
from cogs.warnings import describe_skew

TIMEOUT_S = 45  # for a login or a server; longer than discord.py's own retries

SPEAKING = (Mode.ACTIVE, Mode.CHAT, Mode.HELP, Mode.SHADOW)
TextOrForum = discord.TextChannel | discord.ForumChannel
Views = Mapping[str, discord.Guild]  # each persona's own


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


class Unseen(Enum):
    GONE = auto()
    HIDDEN = auto()


def has_choices(config: Config, server: Server) -> bool:
    """Whether a server is worth checking: it has channel settings, or its default mode goes beyond mentions."""
    named = config.settings.servers.get(server.id, NO_OVERRIDES).channels
    return bool(named or server.modes or server.alerts_channel or _default_mode(config, server) in SPEAKING)


async def check_channels(config: Config, server: Server, views: Views) -> list[Finding]:
    guild = next(iter(views.values()))
    written, modes = config.settings.servers.get(server.id, NO_OVERRIDES).channels, chosen_modes(config, server)
    findings = [
        failure(guild.name, f"{persona} is timed out. Remove the timeout from its member menu.")
        for persona, view in views.items()
        if view.me.is_timed_out()
    ]
    views = {persona: view for persona, view in views.items() if not view.me.is_timed_out()}
    if not views:
        return findings
    named = dict.fromkeys(filter(None, [*written, *server.modes, server.alerts_channel]))
    for id_ in named:
        alerts = id_ == server.alerts_channel
        wanted = alerts or modes.get(id_) is not Mode.OFF
        subject, role = f"{guild.name}, channel {id_}", " (alerts)" if alerts else ""
        match await _find(views, id_):
            case Unseen.GONE if id_ in written:
                findings.append(
                    failure(subject, "the config names it, but this server has no such channel. Check the id.")
                )
            case Unseen.GONE if alerts:
                findings.append(failure(subject + role, "it was deleted. Choose another with /setup."))
            case Unseen.HIDDEN if wanted:
                findings.append(
                    failure(subject + role, "the bot cannot see it. Check the id, and allow View Channel there.")
                )
            case Unseen() | discord.CategoryChannel():
                pass  # a mode chosen by slash command outlives its channel, and a category's channels come below
            case channel if wanted:
                findings += _judge(channel, views, role)
    default = _default_mode(config, server)
    for channel in _text_channels(views):
        if channel.id not in named and modes.get(channel.category_id or 0, default) in SPEAKING:
            # Nobody chose this one by name, and a read-only channel may well be meant so.
            findings += [
                warning(each.subject, each.text) if each.verdict is Verdict.FAILURE else each
                for each in _judge(channel, views)
            ]
    return findings


def _default_mode(config: Config, server: Server) -> Mode:
    written = config.settings.servers.get(server.id, NO_OVERRIDES)
    return overlay(overlay(Rules(), config.settings), written).default_mode


async def _find(views: Views, id_: int) -> Channel | Unseen:
    """Finds a channel in any persona's view, or says why not. Threads and hidden channels need a fetch."""
    for view in views.values():
        try:
            return view.get_channel(id_) or await view.fetch_channel(id_)
        except discord.Forbidden:
            continue
        except (discord.NotFound, discord.InvalidData):  # the latter is a channel of another server
            return Unseen.GONE
    return Unseen.HIDDEN


def _text_channels(views: Views) -> list[TextOrForum]:
    """Lists the text and forum channels that at least one persona can see."""
    seen: dict[int, TextOrForum] = {}
    for view in views.values():
        for channel in view.channels:
            if isinstance(channel, TextOrForum) and own_permissions(view, channel.id).view_channel:
                seen[channel.id] = channel
    return list(seen.values())


def _judge(channel: Channel, views: Views, role: str = "") -> Iterator[Finding]:
    subject = f"{channel.guild.name}, #{channel.name}{role}"
    lacking = {persona: missing_permissions(view, channel) for persona, view in views.items()}
    if isinstance(channel, discord.Thread) and channel.locked:
        yield failure(subject, "the thread is locked. Unlock it.")
    elif not any(lacking.values()):
        yield ok(subject, "no permission is missing")
    # Keeping one persona out of a channel is a fair choice, as long as another can work there.
    verdict = failure if all(lacking.values()) else warning
    for persona, missing in lacking.items():
        if missing:
            remedy = "Allow that for its role under Edit Channel > Permissions."
            yield verdict(subject, f"{persona} lacks {', '.join(missing)}. {remedy}")
