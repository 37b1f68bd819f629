"""/review and `Correct this`, for moderators."""

from typing import Any, Self

import discord
from discord import app_commands, ui

from bot.base.errors import UserError
from bot.base.translation import tr
from bot.commands.corrections import LONGEST_CORRECTION, correct, undo
from bot.domain.events import SetServer
from bot.domain.place import Place
from bot.personas.editor import Editor
from bot.runtime.review import review
from cogs.access import member_can_read
from cogs.commands.answers import MOST_CHOICES, PANEL_LIFE_S, Form, PrivateView, answer, place_of, tell, text_box
from cogs.shared import Shared


def register(tree: app_commands.CommandTree, persona: str, shared: Shared) -> None:
    @tree.command(name="review", description="What I said lately, how it was received, and what I could not answer")
    @app_commands.describe(page="Leave out for the first")
    @app_commands.default_permissions(manage_messages=True)
    @app_commands.guild_only()
    async def open_panel(interaction: discord.Interaction, page: app_commands.Range[int, 1] = 1) -> None:
        panel = ReviewPanel(shared, place_of(interaction, persona, shared), page, interaction)
        await interaction.response.defer(ephemeral=True)
        await panel.show(interaction)

    @tree.context_menu(name="Correct this")
    @app_commands.default_permissions(manage_messages=True)
    @app_commands.guild_only()
    async def correct_this(interaction: discord.Interaction, message: discord.Message) -> None:
        if not (author := shared.roster.by_user.get(message.author.id)):
            raise UserError(tr("I can only correct my own messages."))
        await ask_for_correction(interaction, author, shared, message.id)


async def ask_for_correction(interaction: discord.Interaction, persona: str, shared: Shared, message: int) -> None:
    place = place_of(interaction, persona, shared)

    async def submitted(sent: discord.Interaction, typed: dict[str, str]) -> None:
        if rule := typed.get("rule", ""):
            Editor(shared.runner, persona, place).require_room_for(rule)
        await answer(sent, lambda: correct(shared.runner, persona, place, message, typed.get("fact", ""), rule))

    boxes = {
        "fact": text_box(
            tr("What is right?"), tr("A whole sentence, such as: Game night is on Fridays."), "", LONGEST_CORRECTION
        ),
        "rule": text_box(
            tr("Or what should I not do again?"), tr("Such as: Never guess a date."), "", LONGEST_CORRECTION
        ),
    }
    await interaction.response.send_modal(Form(interaction, tr("Correct this"), boxes, submitted))


class ReviewPanel(PrivateView):
    def __init__(self, shared: Shared, place: Place, page: int, interaction: discord.Interaction) -> None:
        super().__init__(interaction, PANEL_LIFE_S)
        self._runner, self._place, self._page = shared.runner, place, page

    async def show(self, interaction: discord.Interaction) -> None:
        runner, member, server = self._runner, interaction.user, self._place.server
        assert isinstance(member, discord.Member)
        newest_first, state = runner.engine.custom_of(server).corrections[::-1], runner.engine.server_view(server)
        self._listed = newest_first[(self._page - 1) * MOST_CHOICES :][:MOST_CHOICES]
        self.corrections.placeholder = tr("Corrections: pick one to undo it")
        self.corrections.options = [
            discord.SelectOption(
                label=each.title, value=str(at), description=tr("House rule") if each.is_rule else None
            )
            for at, each in enumerate(self._listed)
        ]
        self.learning.label = tr("Stop learning") if state.learns else tr("Start learning")
        self.reset.label = tr("Reset what I learnt")
        self.weekly.label = tr("Stop the weekly post") if state.posts_review else tr("Post this weekly")
        self.clear_items()
        if self._listed:
            self.add_item(self.corrections)
        if interaction.permissions.manage_guild:
            self.add_item(self.learning).add_item(self.reset).add_item(self.weekly)
        archive, now, self._latest = runner.services.transport, runner.clock.now(), interaction
        text = await review(runner.engine, archive, server, now, lambda at: member_can_read(member, at), self._page)
        await interaction.edit_original_response(content=text, view=self)

    async def _apply(self, interaction: discord.Interaction, change: SetServer, news: str) -> None:
        await interaction.response.defer()
        await self._runner.apply(change)
        await self.show(interaction)
        await tell(interaction, news)

    @ui.select(cls=ui.Select[Any])
    async def corrections(self, interaction: discord.Interaction, select: ui.Select[Self]) -> None:
        await interaction.response.defer()
        news = await undo(self._runner, self._place, self._listed[int(select.values[0])])
        await self.show(interaction)
        await tell(interaction, news)

    @ui.button()
    async def learning(self, interaction: discord.Interaction, _: ui.Button[Self]) -> None:
        learns = not self._runner.engine.server_view(self._place.server).learns
        news = (
            tr("Reactions now change how often I chime in.") if learns else tr("Reactions no longer change my timing.")
        )
        await self._apply(interaction, SetServer(self._place.server, learns=learns), news)

    @ui.button()
    async def reset(self, interaction: discord.Interaction, _: ui.Button[Self]) -> None:
        change = SetServer(self._place.server, learns_since=self._runner.clock.now())
        await self._apply(interaction, change, tr("I start afresh in every channel. Corrections stay."))

    @ui.button()
    async def weekly(self, interaction: discord.Interaction, _: ui.Button[Self]) -> None:
        state = self._runner.engine.server_view(self._place.server)
        if not (state.posts_review or state.alerts_channel):
            raise UserError(tr("Choose a channel for alerts in `/setup` first."))
        posting = tr(
            "I will post this in <#{channel}> within the hour, and then weekly.", channel=str(state.alerts_channel)
        )
        news = tr("The weekly post is off.") if state.posts_review else posting
        await self._apply(interaction, SetServer(self._place.server, posts_review=not state.posts_review), news)
