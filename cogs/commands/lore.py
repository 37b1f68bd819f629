"""/lore."""

import asyncio

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.base.translation import tr
from bot.commands.lore import ServerLore
from bot.docs.sections import SUFFIXES, read_upload
from bot.domain.notices import code_span
from bot.personas.card_file import check_size
from bot.personas.lorebook import read_lorebook
from cogs.commands.answers import answer, confirm, download, place_of, suggest, tell, unchanged
from cogs.shared import Shared

ALL = "all"


def register(tree: app_commands.CommandTree, persona: str, shared: Shared) -> None:
    lore, admins = ServerLore(shared.runner), discord.Permissions(manage_guild=True)
    group = app_commands.Group(
        name="lore", description="What I should know about this server", guild_only=True, default_permissions=admins
    )
    tree.add_command(group)

    @group.command(description="Tell me something, or replace the entry of that title")
    @app_commands.describe(
        title="Such as: Game night", text="What I should know", keywords="More words that bring it up, with commas"
    )
    async def add(interaction: discord.Interaction, title: str, text: str, keywords: Range[str, 1, 500] = "") -> None:
        place = place_of(interaction, persona, shared)
        await answer(interaction, lambda: lore.add(place.server, title, text, keywords))

    @group.command(name="list", description="This server's entries")
    @app_commands.describe(page="Leave out for the first")
    async def list_entries(interaction: discord.Interaction, page: Range[int, 1] = 1) -> None:
        await tell(interaction, lore.listing(place_of(interaction, persona, shared), persona, page))

    @group.command(description="Remove an entry, or an imported book")
    @app_commands.describe(title=f"Its title, a book's name, or {ALL}")
    async def remove(interaction: discord.Interaction, title: str) -> None:
        server = place_of(interaction, persona, shared).server
        is_entry = lore.has_title(server, title)
        if not is_entry and (book := lore.book_named(server, title)):
            await confirm(interaction, tr("Erase every entry of that book?"), lambda: lore.remove_book(server, book))
        elif not is_entry and title.strip().lower() == ALL:
            await confirm(
                interaction, tr("Erase all this server's lore? This cannot be undone."), lambda: lore.clear(server)
            )
        else:
            await answer(interaction, lambda: lore.remove(server, title))

    @remove.autocomplete("title")
    async def titles(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return suggest(lore.names(interaction.guild_id or 0), typed)

    @group.command(name="import", description="Add docs, or the entries of a lorebook or character card")
    @app_commands.describe(file="Docs as .md, .txt or .zip. Or a lorebook as JSON, PNG or CHARX")
    async def import_file(interaction: discord.Interaction, file: discord.Attachment) -> None:
        called = shared.roster.name(persona, server := place_of(interaction, persona, shared).server)
        await interaction.response.defer(ephemeral=True)
        with unchanged():
            check_size(file.size, code_span(file.filename))
            data, notes = await download(file), list[str]()
            if file.filename.lower().endswith((*SUFFIXES, ".zip")):
                entries = await asyncio.to_thread(read_upload, file.filename, data)
            else:
                entries, notes = await asyncio.to_thread(read_lorebook, data, code_span(file.filename), called)
        await tell(interaction, await lore.add_book(server, file.filename, entries, notes))
