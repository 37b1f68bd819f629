"""/persona: one panel. The character is a draft until Save; its look and the house rules take effect at once."""

import asyncio
import io
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any, Self

import discord
from discord import app_commands, ui

from bot.base.errors import UserError
from bot.base.translation import labelled, mark, tr
from bot.config.persona import LONGEST_NAME, Persona
from bot.domain.notices import code_span
from bot.personas.card import named, persona_from
from bot.personas.card_file import Card, check_size
from bot.personas.draft import BOXES, IDENTITY, box_text, edited, is_somebody_else, merged, without_inherited
from bot.personas.editor import Editor, read_character
from bot.personas.picture import check_picture_size, profile_picture
from bot.personas.saving import as_file
from bot.text.quoting import quoted
from cogs.commands.answers import (
    MOST_CHOICES,
    PANEL_LIFE_S,
    Form,
    PrivateView,
    confirm,
    download,
    file_box,
    fit,
    for_managers,
    place_of,
    tell,
    text_box,
    unchanged,
)
from cogs.shared import Shared

NO_PERMISSION = mark("I lack the Change Nickname permission. Give it to my role in Server Settings > Roles.")
SHOWN = 90  # characters of each field, so that all of them fit one message


def register(tree: app_commands.CommandTree, persona: str, shared: Shared) -> None:
    @tree.command(name="persona", description="Change my character, look and house rules in this server")
    @app_commands.describe(card="A character card to import: PNG, CHARX or JSON, or a persona file")
    @for_managers
    async def open_panel(interaction: discord.Interaction, card: discord.Attachment | None = None) -> None:
        panel = PersonaPanel(Editor(shared.runner, persona, place_of(interaction, persona, shared)), interaction)
        await interaction.response.defer(ephemeral=True)
        with unchanged():
            news = await panel.import_card(card) if card else ""
        await panel.show(interaction, news)


class PersonaPanel(PrivateView):
    def __init__(self, editor: Editor, interaction: discord.Interaction) -> None:
        super().__init__(interaction, PANEL_LIFE_S)
        self._editor = editor
        self._draft = editor.saved
        self._base = editor.saved  # what was saved when the panel last looked
        self._origin = editor.saved  # the character, preset or card that the draft started from
        self._unnamed: Card | None = None  # that card, until the admin has said what it is called
        self._portrait: bytes | None = None  # of the card that the draft came from
        self.preset.options = [discord.SelectOption(label=name[:100]) for name in editor.presets()[:MOST_CHOICES]]

    @property
    def _me(self) -> discord.Member:
        assert self._latest.guild is not None
        return self._latest.guild.me

    async def show(self, interaction: discord.Interaction, news: str) -> None:
        editor, draft, self._latest = self._editor, self._draft, interaction
        self.save.disabled = draft == editor.saved and not self._portrait
        self.save.label = tr("Name and save") if self._unnamed else tr("Save")
        self.roleplay.label = tr("Role-play: on") if draft.roleplay else tr("Role-play: off")
        server, channel, config = map(len, (*map(editor.house_rules, (0, editor.channel)), editor.rules_from_config()))
        name, names = quoted(draft.name), quoted(", ".join(editor.names(draft, self._nickname() or "")))
        texts = {
            field: box_text(draft, field).replace("\n", " · ") for field in BOXES if field not in ("name", "aliases")
        }
        titles = ", ".join(entry.title for entry in draft.lore)
        lines = [
            tr("**{name}**, as I am in this server", name=name)
            if self.save.disabled
            else tr("**{name}**, a draft: not saved yet", name=name),
            *([news, ""] if news else []),
            tr("Answers to: {names}", names=names),
            *(labelled(tr(BOXES[field].label), quoted(text, SHOWN)) for field, text in texts.items() if text),
            tr(
                "Lore entries of its own: {count}. {titles}", count=len(draft.lore), titles=quoted(titles, SHOWN)
            ).strip(),
            tr(
                "House rules: {server} for the server, {channel} for this channel, {config} from the config.",
                server=server,
                channel=channel,
                config=config,
            ),
        ]
        await interaction.edit_original_response(content=fit("\n".join(lines)), view=self)

    def _nickname(self) -> str | None:
        """The nickname once the draft is saved. It follows a new name, unless an admin chose another."""
        before = self._editor.saved.name
        return self._draft.name if self._draft.name != before and self._me.nick in (None, before) else self._me.nick

    async def _do(self, interaction: discord.Interaction, work: Callable[[], Awaitable[str]]) -> None:
        await interaction.response.defer()
        with unchanged():
            news = await work()
        await self.show(interaction, news)

    async def _ask(
        self,
        interaction: discord.Interaction,
        title: str,
        boxes: Mapping[str, ui.Label[Any]],
        work: Callable[[dict[str, Any]], Awaitable[str]],
    ) -> None:
        await interaction.response.send_modal(
            Form(interaction, title, boxes, lambda sent, given: self._do(sent, lambda: work(given)))
        )

    async def _take(self, character: Persona) -> str:
        self._draft = await self._editor.checked(character)
        return ""

    async def _start_from(self, character: Persona) -> str:
        await self._take(character)
        self._origin, self._unnamed, self._portrait = self._draft, None, None
        return ""

    async def import_card(self, file: discord.Attachment) -> str:
        check_size(file.size, code_span(file.filename))
        source = await download(file)
        character, notes, unnamed = await asyncio.to_thread(read_character, source, file.filename)
        await self._start_from(character)
        self._unnamed = unnamed
        with suppress(UserError):  # most formats hold no picture
            self._portrait = await asyncio.to_thread(profile_picture, source)
        if unnamed:
            notes.insert(0, tr("The card's name may be a title. What is the character called? Press Name and save."))
        return "\n".join([tr("Imported. Read it and try a line, then save it."), *notes])

    @ui.select(cls=ui.Select[Any], placeholder=mark("Start from a preset"), row=0)
    async def preset(self, interaction: discord.Interaction, select: ui.Select[Self]) -> None:
        async def pick() -> str:
            return await self._start_from(await self._editor.preset(select.values[0]))

        await self._do(interaction, pick)

    def _boxes(self, *fields: str) -> dict[str, ui.Label[Any]]:
        return {
            key: text_box(
                tr(BOXES[key].label), tr(BOXES[key].hint), box_text(self._draft, key), LONGEST_NAME * (key == "name")
            )
            for key in fields
        }

    async def _change(self, typed: Mapping[str, str]) -> str:
        draft, origin = self._draft, self._origin
        if self._unnamed and typed.get("name"):
            # The card is read again, as its text and its examples go by the name.
            origin, _ = await asyncio.to_thread(persona_from, named(self._unnamed, typed["name"]))
            draft, _ = merged(self._origin, draft, origin)
        draft = edited(draft, {field: text for field, text in typed.items() if text != box_text(draft, field)})
        is_new = draft.name and is_somebody_else(draft, origin) and not is_somebody_else(self._draft, self._origin)
        cleared = without_inherited(draft, origin) if is_new else draft
        await self._take(cleared)
        self._origin, self._unnamed = origin, None if "name" in typed else self._unnamed
        return (
            ""
            if cleared == draft
            else tr("This is a new character, so I cleared the rest of {name}.", name=quoted(origin.name))
        )

    @ui.button(label=mark("Edit"), row=1)
    async def edit(self, interaction: discord.Interaction, _: ui.Button[Self]) -> None:
        await self._ask(interaction, tr("The character"), self._boxes(*IDENTITY, "aliases"), self._change)

    @ui.button(label=mark("Story"), row=1)
    async def story(self, interaction: discord.Interaction, _: ui.Button[Self]) -> None:
        await self._ask(interaction, tr("Its story"), self._boxes("backstory", "scenario", "schedule"), self._change)

    @ui.button(label=mark("Traits"), row=1)
    async def traits(self, interaction: discord.Interaction, _: ui.Button[Self]) -> None:
        boxes = self._boxes("age", "emotions", "interests", "passions", "fears")
        await self._ask(interaction, tr("Its traits"), boxes, self._change)

    @ui.button(row=1)
    async def roleplay(self, interaction: discord.Interaction, _: ui.Button[Self]) -> None:
        switched = self._draft.model_copy(update={"roleplay": not self._draft.roleplay})
        await self._do(interaction, lambda: self._take(switched))

    @ui.button(label=mark("Import a card"), row=1)
    async def card(self, interaction: discord.Interaction, _: ui.Button[Self]) -> None:
        boxes = {"card": file_box(tr("Card"), tr("PNG, CHARX or JSON, or a persona file"), required=True)}
        await self._ask(interaction, tr("Import a card"), boxes, lambda given: self.import_card(given["card"]))

    @ui.button(label=mark("Try a line"), row=2, style=discord.ButtonStyle.primary)
    async def try_line(self, interaction: discord.Interaction, _: ui.Button[Self]) -> None:
        async def answer(sent: discord.Interaction, typed: dict[str, str]) -> None:
            said, draft = typed.get("line") or tr("hello"), self._draft
            await sent.response.defer(ephemeral=True, thinking=True)
            reply = await self._editor.try_line(draft, sent.user.id, sent.user.display_name, said)
            await tell(sent, f"> {quoted(said)}\n**{quoted(draft.name)}:** {reply}")

        boxes = {"line": text_box(tr("Your message"), tr("Only you see the answer"), "", 500)}
        await interaction.response.send_modal(Form(interaction, tr("Try a line"), boxes, answer))

    @ui.button(label=mark("Save"), row=2, style=discord.ButtonStyle.success)
    async def save(self, interaction: discord.Interaction, _: ui.Button[Self]) -> None:
        async def name_and_save(typed: dict[str, str]) -> str:
            await self._change(typed)
            self._unnamed = None
            return await self._save()

        if self._unnamed:
            await self._ask(interaction, tr("What is it called?"), self._boxes("name", "aliases"), name_and_save)
        else:
            await self._do(interaction, self._save)

    async def _save(self) -> str:
        """Saves this admin's changes on top of any that another has saved meanwhile."""
        saved, look = self._editor.saved, {"avatar": self._portrait} if self._portrait else {}
        draft, clashes = merged(self._base, self._draft, saved)
        await self._take(draft)
        news = "" if saved == self._base else "\n" + tr("Another admin's changes, made meanwhile, are kept too.")
        self._base = saved
        if clashes:
            fields = ", ".join(tr(BOXES[field].label) if field in BOXES else field for field in clashes)
            return tr(
                "Not saved, as another admin has just changed these too: {fields}. Open `/persona` again to read "
                "theirs, or press Save again to replace them with yours.",
                fields=fields,
            )
        if self._editor.saved != saved:  # during the check
            return await self._save()
        draft, nick = self._draft, self._nickname()
        await self._editor.save(draft)
        self._base, self._origin, self._portrait = draft, draft, None
        news += await self._follow(look, nick)
        return tr("Saved, for this server only. Members' memories, facts and friendships stay.") + news

    async def _follow(self, look: Mapping[str, bytes | None], nick: str | None) -> str:
        """Updates the nickname and picture to match the character. Returns a note on each change that was refused."""
        news = ""
        changes = {
            mark("My nickname stays as it was: {cause}"): {"nick": nick} if nick != self._me.nick else {},
            mark("My picture stays as it was: {cause}"): look,
        }
        for refusal, change in changes.items():
            try:
                await self._set_look(change)
            except UserError as error:
                news += "\n" + tr(refusal, cause=error)
        return news

    async def _set_look(self, look: Mapping[str, Any]) -> None:
        """Sets the server nickname and avatar atomically, in one request. Raises UserError if that is refused."""
        if "nick" in look and not self._me.guild_permissions.change_nickname:
            raise UserError(tr(NO_PERMISSION))
        try:
            if look:
                await self._me.edit(**look)
        except discord.RateLimited:
            raise UserError(tr("Discord limits how often I may change my look. Try again in ten minutes.")) from None
        except discord.HTTPException as error:
            raise UserError(tr("Discord refused it ({cause}).", cause=quoted(error.text) or error.status)) from None

    @ui.button(label=mark("Export"), row=2)
    async def export(self, interaction: discord.Interaction, _: ui.Button[Self]) -> None:
        await interaction.response.defer(ephemeral=True, thinking=True)
        file = discord.File(io.BytesIO((await asyncio.to_thread(as_file, self._draft)).encode()), "persona.yaml")
        await interaction.followup.send(
            tr("Import it with `/persona`, or put it in personas/."), file=file, ephemeral=True
        )

    @ui.button(label=mark("Start blank"), row=2)
    async def blank(self, interaction: discord.Interaction, _: ui.Button[Self]) -> None:
        name = self._draft.model_dump(include={"name", "answers_to_first_name"})
        await self._do(interaction, lambda: self._start_from(Persona(**name)))

    @ui.button(label=mark("Nickname and picture"), row=3)
    async def look(self, interaction: discord.Interaction, _: ui.Button[Self]) -> None:
        async def change(given: dict[str, Any]) -> str:
            if picture := given.get("avatar"):
                check_picture_size(picture.size)
                given["avatar"] = await asyncio.to_thread(profile_picture, await download(picture))
            await self._set_look(given)
            self._portrait = None if picture else self._portrait
            return tr("Changed my look in this server.") if given else ""

        boxes = {
            "nick": text_box(tr("Nickname"), tr("Empty for the account's name"), self._me.nick or "", LONGEST_NAME),
            "avatar": file_box(tr("Picture"), tr("PNG, JPEG, GIF or WebP, up to 10 MB"), required=False),
        }
        await self._ask(interaction, tr("My look in this server"), boxes, change)

    @ui.button(label=mark("House rules"), row=3)
    async def house_rules(self, interaction: discord.Interaction, _: ui.Button[Self]) -> None:
        shown = {channel: self._editor.house_rules(channel) for channel in (0, self._editor.channel)}

        async def change(typed: dict[str, str]) -> str:
            await self._editor.set_house_rules({int(channel): text for channel, text in typed.items()}, shown)
            return tr("Saved the house rules.")

        boxes = {
            str(channel): text_box(label, tr("One rule a line"), "\n".join(shown[channel]))
            for channel, label in ((0, tr("For the whole server")), (self._editor.channel, tr("For this channel")))
        }
        await self._ask(interaction, tr("House rules"), boxes, change)

    @ui.button(label=mark("Reset"), row=3, style=discord.ButtonStyle.danger)
    async def reset(self, interaction: discord.Interaction, _: ui.Button[Self]) -> None:
        async def erase() -> str:
            await self._editor.save(None)
            self._base = self._editor.saved
            await self._start_from(self._base)
            news = await self._follow({"avatar": None} if self._me.guild_avatar else {}, None)
            with suppress(discord.HTTPException):  # the admin has dismissed the panel
                await self.show(self._latest, "")
            return tr("I am {name} here again.", name=quoted(self._draft.name)) + news

        question = tr("Erase this server's character, nickname and picture? House rules, `/lore` and memories stay.")
        await confirm(interaction, question, erase)
