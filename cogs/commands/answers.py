"""Helpers for all slash commands: finding the place, answering, reporting errors, panels and forms."""

import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any, Self, TypeVar
from zoneinfo import available_timezones

import aiohttp
import discord
from discord import app_commands, ui

from bot.base.errors import HostError, NotSavedError, UserError
from bot.base.translation import mark, tr
from bot.delivery import MESSAGE_LIMIT
from bot.domain.place import Place, dm_place
from bot.text.quoting import clipped
from cogs.internals import role_ids
from cogs.shared import Shared

log = logging.getLogger(__name__)

MOST_CHOICES = 25
ShortText = app_commands.Range[str, 1, 64]

PANEL_LIFE_S = 14 * 60  # Discord lets a bot edit its answer for fifteen minutes
QUESTION_LIFE_S = 5 * 60
Handler = TypeVar("Handler")
T = TypeVar("T")
UNCHANGED = mark("Nothing was erased.")

LONGEST_TEXT = 4000  # Discord's limit


def for_managers(command: Handler) -> Handler:
    """Offers a command only in servers, to those who can manage them."""
    return app_commands.guild_only()(app_commands.default_permissions(manage_guild=True)(command))


def place_of(interaction: discord.Interaction, persona: str, shared: Shared) -> Place:
    if interaction.guild_id is None:
        return dm_place(persona, interaction.user.id)
    if shared.roster.guild(persona, interaction.guild_id) is None:
        raise UserError(tr("I am not connected to this server yet. Try again in a moment."))
    allowed = shared.runner.config.settings.allowed_servers
    if allowed and interaction.guild_id not in allowed:
        raise UserError(tr("This server is not in `allowed_servers`. Whoever runs the bot can add it in config.yaml."))
    if not isinstance(interaction.channel, discord.abc.GuildChannel | discord.Thread):
        raise UserError(tr("I do not know this kind of channel. Use the command in a text channel."))
    return shared.places.of(interaction.channel)


async def answer(interaction: discord.Interaction, work: Callable[[], Awaitable[str]]) -> None:
    """Defers, runs `work` and sends its text as an ephemeral reply. Discord allows only three seconds undeferred."""
    await interaction.response.defer(ephemeral=True)
    await tell(interaction, await work())


async def tell(interaction: discord.Interaction, text: str) -> None:
    """Sends an ephemeral reply, or a follow-up if the interaction was already answered or deferred."""
    if interaction.response.is_done():
        await interaction.followup.send(fit(text), ephemeral=True)
    else:
        await interaction.response.send_message(fit(text), ephemeral=True)


async def report(interaction: discord.Interaction, error: Exception) -> None:
    cause = error.original if isinstance(error, app_commands.CommandInvokeError) else error
    if isinstance(cause, HostError):
        log.error("A command failed: %s", cause)
        text = tr("That did not work, as I cannot use my database right now. Whoever runs me should check my log.")
    elif isinstance(cause, UserError):
        text = str(cause)
    elif isinstance(cause, app_commands.CommandOnCooldown):
        text = tr("That was a lot in one minute. Try again shortly.")
    elif isinstance(cause, discord.NotFound):
        log.warning("A command reached the bot too late to be answered")
        return
    elif _is_outage(cause):
        # The command may have taken effect, so it is not said to have failed.
        log.warning("Discord failed while a command was being answered (%s)", type(cause).__name__)
        return
    else:
        log.error("A command failed", exc_info=cause)
        text = tr("That did not work. The cause is in the bot's log.")
    try:
        await tell(interaction, text)
    except discord.HTTPException as refusal:
        log.warning("Discord refused the answer to a command (HTTP %d, code %d)", refusal.status, refusal.code)


@contextmanager
def unchanged(kind: type[Exception] = UserError) -> Iterator[None]:
    """Says that nothing was changed, before the cause of an error of that kind which is raised inside."""
    try:
        yield
    except (HostError, NotSavedError):
        raise
    except kind as error:
        raise UserError(tr("Nothing was changed: {cause}", cause=error)) from None


def offered(value: str, choices: Iterable[T]) -> T:
    """The choice that a menu's value stands for. Raises UserError, as Discord passes on whatever a client sends."""
    for choice in choices:
        if str(choice) == value:
            return choice
    raise UserError(tr("That is not one of the choices. Use the command again."))


async def download(file: discord.Attachment) -> bytes:
    try:
        return await file.read()
    except (discord.HTTPException, aiohttp.ClientError, OSError):
        raise UserError(tr("Discord did not hand over that file. Try again.")) from None


def _is_outage(error: Exception) -> bool:
    if isinstance(error, discord.HTTPException):
        return error.status == 429 or error.status >= 500
    return isinstance(error, aiohttp.ClientError)


def fit(text: str) -> str:
    return clipped(text, MESSAGE_LIMIT)


def suggest(names: Iterable[str], typed: str, label: Callable[[str], str] = str) -> list[app_commands.Choice[str]]:
    matching = [name for name in names if typed.strip().lower() in f"{name}\n{label(name)}".lower()]
    return [app_commands.Choice(name=label(name), value=name) for name in matching[:MOST_CHOICES]]


def suggest_zones(typed: str) -> list[app_commands.Choice[str]]:
    return suggest(_zone_names(), typed.strip().replace(" ", "_"))


@cache
def _zone_names() -> list[str]:
    """Lists the IANA time zones, except Etc/GMT+5 and its like, whose sign is the opposite of what people expect."""
    return sorted(name for name in available_timezones() if not name.startswith("Etc/"))


async def confirm(interaction: discord.Interaction, question: str, work: Callable[[], Awaitable[str]]) -> None:
    await interaction.response.send_message(question, view=Confirmation(interaction, work), ephemeral=True)


def require_same_rights(asked: discord.Interaction, now: discord.Interaction) -> bool:
    """Raises UserError if the member lost rights since using the command. Discord does not recheck on components."""
    # A server can open any command to a role, so for all but a manager it is the roles that count.
    has_roles = (
        roles_of(asked) <= roles_of(now) and now.permissions.manage_messages >= asked.permissions.manage_messages
    )
    if not (now.permissions.manage_guild if asked.permissions.manage_guild else has_roles):
        raise UserError(tr("Nothing was changed, as your permissions are not what they were. Use the command again."))
    return True


def roles_of(interaction: discord.Interaction) -> frozenset[int]:
    return role_ids(interaction.user) if isinstance(interaction.user, discord.Member) else frozenset()


class PrivateView(ui.View):
    """Base view for an ephemeral message: rechecks rights on each use, reports errors, and is removed on timeout."""

    def __init__(self, asked: discord.Interaction, life_s: float) -> None:
        super().__init__(timeout=life_s)
        self._asked = asked
        self._latest = asked  # by which the message can still be edited
        for item in self.children:  # those that decorators made, before any language was known
            if isinstance(item, ui.Button) and item.label:
                item.label = tr(item.label)
            elif isinstance(item, ui.Select) and item.placeholder:
                item.placeholder = tr(item.placeholder)

    def add(self, item: ui.Item[Any], on_use: Callable[[discord.Interaction], Coroutine[Any, Any, None]]) -> None:
        item.callback = on_use  # type: ignore[method-assign, assignment]  # as discord.py intends
        self.add_item(item)

    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        return require_same_rights(self._asked, interaction)

    async def on_timeout(self) -> None:
        with suppress(discord.HTTPException):  # the member has dismissed it
            await self._latest.edit_original_response(view=None)

    async def on_error(self, interaction: discord.Interaction, error: Exception, _: ui.Item[Any], /) -> None:
        await report(interaction, error)


class Confirmation(PrivateView):
    def __init__(self, asked: discord.Interaction, work: Callable[[], Awaitable[str]]) -> None:
        super().__init__(asked, QUESTION_LIFE_S)
        self._work = work

    @ui.button(label=mark("Erase"), style=discord.ButtonStyle.danger)
    async def erase(self, interaction: discord.Interaction, _: ui.Button[Self]) -> None:
        self.stop()
        await interaction.response.defer()
        await interaction.edit_original_response(content=fit(await self._work()), view=None)

    @ui.button(label=mark("Cancel"))
    async def cancel(self, interaction: discord.Interaction, _: ui.Button[Self]) -> None:
        self.stop()
        await interaction.response.edit_message(content=tr(UNCHANGED), view=None)

    async def on_timeout(self) -> None:
        with suppress(discord.HTTPException):  # the member has dismissed it
            await self._latest.edit_original_response(content=tr(UNCHANGED), view=None)


def text_box(label: str, hint: str, text: str, longest: int = 0, *, required: bool = False) -> ui.Label[Any]:
    """Builds a labelled text input for a modal: single-line if `longest` is given, otherwise multi-line."""
    style, longest = discord.TextStyle.short if longest else discord.TextStyle.long, longest or LONGEST_TEXT
    if len(text) > longest:
        hint = tr("Too long to show whole. If you change this box, the rest is dropped")
    box: ui.TextInput[Any] = ui.TextInput(
        default=text[:longest] or None, style=style, max_length=longest, required=required
    )
    return ui.Label(text=label, description=hint, component=box)


def file_box(label: str, hint: str, *, required: bool) -> ui.Label[Any]:
    return ui.Label(text=label, description=hint, component=ui.FileUpload(required=required, min_values=int(required)))


class Form(ui.Modal):
    """A modal that passes only the changed boxes to `submitted`, as another admin may have changed the rest."""

    def __init__(
        self,
        asked: discord.Interaction,
        title: str,
        boxes: Mapping[str, ui.Label[Any]],
        submitted: Callable[[discord.Interaction, dict[str, Any]], Awaitable[None]],
    ) -> None:
        super().__init__(title=title, timeout=PANEL_LIFE_S)
        self._asked = asked
        self._boxes = boxes
        self._submitted = submitted
        for box in boxes.values():
            self.add_item(box)

    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        return require_same_rights(self._asked, interaction)

    async def on_submit(self, interaction: discord.Interaction, /) -> None:
        given: dict[str, Any] = {}
        for key, label in self._boxes.items():
            if isinstance(box := label.component, ui.FileUpload) and box.values:
                given[key] = box.values[0]
            elif isinstance(box, ui.TextInput) and box.value != (box.default or ""):
                given[key] = box.value.strip()
        await self._submitted(interaction, given)

    async def on_error(self, interaction: discord.Interaction, error: Exception, /) -> None:  # type: ignore[override]
        await report(interaction, error)
