"""Whether each persona has the permissions that it needs in the channels of one server."""

from collections.abc import Iterator, Mapping
from enum import Enum, auto

import discord

from bot.config.bundle import Config
from bot.config.settings import Mode, Rules, overlay
from bot.doctor.finding import Finding, Verdict, failure, ok, warning
from bot.engine.state.policy import NO_OVERRIDES, chosen_modes
from bot.engine.state.server import Server
from cogs.access import Channel, missing_permissions, own_permissions

SPEAKING = (Mode.ACTIVE, Mode.CHAT, Mode.SHADOW)
TextOrForum = discord.TextChannel | discord.ForumChannel
Views = Mapping[str, discord.Guild]  # each persona's own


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
