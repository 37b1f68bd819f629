"""/catchup and /ask, which look something up for one member."""

from datetime import datetime

import discord
from discord import app_commands

from bot.base.durations import MINUTE_S
from bot.base.errors import UserError
from bot.base.translation import tr
from bot.domain.member import Asker
from bot.lookup.span import span_start
from bot.runtime.catch_up import Absence
from bot.runtime.help_desk import HelpDesk
from bot.text.times.other_languages import length_in_english
from cogs.commands.answers import ShortText, answer, place_of
from cogs.shared import Shared

USES_A_MINUTE = 6  # by one member in one channel


def register(tree: app_commands.CommandTree, persona: str, shared: Shared) -> None:
    @tree.command(description="What you missed in this channel, shown only to you")
    @app_commands.describe(span="How far back, such as 3h, 2d or yesterday. Leave out for since you last wrote")
    @app_commands.guild_only()
    @app_commands.checks.cooldown(USES_A_MINUTE, MINUTE_S, key=lambda used: (used.user.id, used.channel_id))
    async def catchup(interaction: discord.Interaction, span: ShortText | None = None) -> None:
        place, user, runner = place_of(interaction, persona, shared), interaction.user, shared.runner
        now = datetime.fromtimestamp(runner.clock.now(), runner.engine.day_of(place, user.id).zone)
        if (since := span_start(length_in_english(span or ""), now)) is None and span:
            raise UserError(
                tr("I cannot read that span. Write it like `90m`, `3h`, `2d` or `yesterday`, up to a year.")
            )
        await interaction.response.defer(ephemeral=True)
        text, _ = await runner.services.gatherer.catch_up.tell(
            Absence(persona, place, user.id, user.display_name, since)
        )
        await interaction.followup.send(text, ephemeral=True)

    @tree.command(description="Ask what this server's docs, lore and solved posts say. Only you see the answer")
    @app_commands.describe(question="Your question, or the problem that you have")
    @app_commands.checks.cooldown(USES_A_MINUTE, MINUTE_S, key=lambda used: used.user.id)
    async def ask(interaction: discord.Interaction, question: app_commands.Range[str, 1, 1000]) -> None:
        user = interaction.user
        asker = Asker(persona, place_of(interaction, persona, shared), user.id, user.display_name, interaction.id)
        await answer(interaction, lambda: HelpDesk(shared.runner.services.gatherer).ask(asker, question))
