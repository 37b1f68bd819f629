"""/remind. All its answers are private; only the reminder itself is posted."""

from dataclasses import replace
from functools import partial
from typing import Literal

import discord
from discord import app_commands, ui

from bot.base.translation import mark
from bot.domain.member import (
    Asker,
    CancelReminder,
    ChangeReminder,
    ListReminders,
    MemberRequest,
    SetReminder,
    SetTimezone,
)
from bot.domain.notices import Notice
from bot.domain.place import Place, dm_place
from bot.text.times.changes import as_change
from bot.text.times.requests import reminder_from_fields
from cogs.buttons import view_of
from cogs.commands.answers import PrivateView, ShortText, fit, place_of, suggest_zones
from cogs.shared import Shared

CHOICE_LIFE_S = 10 * 60  # the answer can be edited for 15
TIME_HINT = mark("Such as: 9pm, tomorrow, 30m later")


def register(tree: app_commands.CommandTree, persona: str, shared: Shared) -> None:
    remind = app_commands.Group(name="remind", description="Reminders for you, or for a channel")
    tree.add_command(remind)
    reminders, engine = shared.runner.services.reminders, shared.runner.engine

    def asker_of(interaction: discord.Interaction, *, posts: bool = False) -> Asker:
        """Builds the Asker. With `posts`, its place is the member's DM if a reminder may not be posted here."""
        place, member = place_of(interaction, persona, shared), interaction.user.id
        is_barred = posts and not _may_post(interaction, persona, place, shared)
        return Asker(persona, dm_place(persona, member) if is_barred else place, member)

    @remind.command(name="set", description="I post it here and ping you. For a private one, ask in a DM")
    @app_commands.describe(
        when="Such as: in 20m, tomorrow 9am, friday at 18:30, every monday 9am",
        text="What to remind you of",
        repeat="Again and again, until you cancel it",
        timezone="Your city or time zone. I keep it for next time",
        everyone="Post it for the whole channel. It pings those who ask for that",
    )
    async def set_(
        interaction: discord.Interaction,
        when: str,
        text: str,
        repeat: Literal["hourly", "daily", "weekly", "monthly"] | None = None,
        timezone: ShortText | None = None,
        everyone: bool = False,
    ) -> None:
        asker = asker_of(interaction, posts=True)
        day = engine.day_of(place_of(interaction, persona, shared), asker.member)
        request = reminder_from_fields(asker, day, when, text, repeat, everyone)
        await _carry_out(interaction, SetTimezone(asker, timezone, request) if timezone else request, shared)

    async def amend(interaction: discord.Interaction, which: str, when: str, snooze: bool) -> None:
        asker, change = asker_of(interaction, posts=snooze), replace(as_change(when, snooze), which=which)
        request = ChangeReminder(asker, change, engine.day_of(asker.place, asker.member), anywhere=True)
        await _carry_out(interaction, request, shared)

    @remind.command(description="Move one of your reminders")
    @app_commands.describe(which="Pick one", when=TIME_HINT)
    async def change(interaction: discord.Interaction, which: app_commands.Range[str, 1, 100], when: ShortText) -> None:
        await amend(interaction, which, when, snooze=False)

    @remind.command(description="Have the reminder that just came here come again")
    @app_commands.describe(when="Such as: 30m, tomorrow 9am. Otherwise in 10 minutes")
    async def snooze(interaction: discord.Interaction, when: ShortText | None = None) -> None:
        await amend(interaction, "", when or "", snooze=True)

    @remind.command(name="timezone", description="Set the time zone of your reminders")
    @app_commands.describe(timezone="Your city or time zone")
    async def set_zone(interaction: discord.Interaction, timezone: ShortText) -> None:
        await _carry_out(interaction, SetTimezone(asker_of(interaction), timezone), shared)

    @set_zone.autocomplete("timezone")
    @set_.autocomplete("timezone")
    async def zones(_: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return suggest_zones(typed)

    @remind.command(name="list", description="Your reminders, shown only to you")
    async def list_(interaction: discord.Interaction) -> None:
        await _carry_out(interaction, ListReminders(asker_of(interaction), anywhere=True), shared)

    @remind.command(description="Cancel one of your reminders")
    @app_commands.describe(which="Pick one, or type: all")
    async def cancel(interaction: discord.Interaction, which: app_commands.Range[str, 1, 100]) -> None:
        await _carry_out(interaction, CancelReminder(asker_of(interaction), which, anywhere=True), shared)

    @change.autocomplete("which")
    @cancel.autocomplete("which")
    async def own(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        labels = await reminders.labels(interaction.user.id, typed)
        return [app_commands.Choice(name=label, value=which) for which, label in labels.items()]


class TimeChoices(PrivateView):
    """A button for each answer to a question about a reminder's time."""

    def __init__(self, asked: discord.Interaction, choices: dict[str, SetReminder], shared: Shared) -> None:
        super().__init__(asked, CHOICE_LIFE_S)
        self._shared = shared
        for label, request in choices.items():
            self.add(ui.Button(label=label), partial(self._choose, request))

    async def _choose(self, request: SetReminder, interaction: discord.Interaction) -> None:
        self.stop()
        await _carry_out(interaction, request, self._shared)


def controls(interaction: discord.Interaction, notice: Notice, shared: Shared) -> ui.View:
    """The buttons under a private answer."""
    if notice.question and notice.question.choices:
        return TimeChoices(interaction, notice.question.choices, shared)
    return view_of(notice.buttons)


async def _carry_out(interaction: discord.Interaction, request: MemberRequest, shared: Shared) -> None:
    await interaction.response.defer(ephemeral=True)
    notice = await shared.runner.favours.handle(request)
    await interaction.edit_original_response(content=fit(notice.text), view=controls(interaction, notice, shared))
    if isinstance(request, SetTimezone) and request.then:
        request = request.then
    if isinstance(request, SetReminder) and request.for_all and request.asker.place.server and notice.buttons:
        # The others cannot press a button that they do not see.
        await shared.runner.services.transport.send(
            request.asker.persona, request.asker.place, fit(notice.text), buttons=notice.buttons
        )


def _may_post(interaction: discord.Interaction, persona: str, place: Place, shared: Shared) -> bool:
    """Whether this member's reminder may be posted here: both they and the bot must be allowed to write."""
    if shared.runner.engine.is_opted_out(interaction.user.id):
        return False  # in a channel, they would be among the recent messages that a model reads
    granted = interaction.permissions
    member_may = granted.send_messages_in_threads if place.parent else granted.send_messages
    return member_may and persona in place.personas and shared.runner.reads(place)
