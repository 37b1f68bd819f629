"""/friend: a private panel on which a member invites this persona to text first."""

import re
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

import discord
from discord import app_commands, ui

from bot.base.errors import UserError
from bot.base.translation import mark, tr
from bot.config.persona import LANGUAGES, Relationship
from bot.config.values import parse_zone
from bot.domain.member import Terms
from bot.domain.place import Place
from cogs.commands import friend_controls as controls
from cogs.commands.answers import ShortText, fit, offered, place_of, report, suggest_zones, unchanged
from cogs.commands.friend_controls import ID_PATTERN, REGIONS, ControlKind, Controls, TermsDraft
from cogs.shared import Shared

PanelPage = tuple[str, Controls]

NOT_OFFERED = mark("That is not one of the choices. Use `/friend` again.")
ENDED_MEANWHILE = mark("That friendship has ended, so nothing was changed.")
OTHER_ZONES = mark("-# If your time zone is not listed, use `/friend timezone:` and type a city.")


@dataclass(frozen=True, slots=True)
class FriendPanel:
    """One member's /friend panel. Choices are a draft until Start; after that, each takes effect at once."""

    shared: Shared
    persona: str
    place: Place
    member: int

    async def open(self, typed_zone: str | None) -> PanelPage:
        if typed_zone is None:
            return self._page(TermsDraft(self.member))
        return await self.choose(TermsDraft(self.member), ControlKind.ZONE, typed_zone)

    async def choose(self, draft: TermsDraft, action: ControlKind, value: str) -> PanelPage:
        friends = self.shared.commands.friends
        terms = friends.terms(self.persona, self.member)
        if action is ControlKind.END:
            return await friends.end(self.persona, self.member), []
        if action is ControlKind.REGION:
            return self._page(replace(draft, where=offered(value, REGIONS)))
        if action is ControlKind.START:
            relationship, zone = offered(draft.relationship, Relationship), _zone(draft.where)
            terms = replace(terms or Terms(relationship, zone), relationship=relationship, timezone=zone, slowness=1)
        elif terms is None:
            return self._drafted(draft, action, value)
        elif action in (ControlKind.SHOW_ZONES, ControlKind.BACK):
            return self._page(TermsDraft(self.member, where=terms.timezone if action is ControlKind.SHOW_ZONES else ""))
        else:
            terms = self._changed(terms, action, value)
        return self._page(TermsDraft(self.member), await friends.set(self.persona, self.member, terms))

    def _drafted(self, draft: TermsDraft, action: ControlKind, value: str) -> PanelPage:
        if action is ControlKind.RELATIONSHIP:
            return self._page(replace(draft, relationship=offered(value, Relationship)))
        if action is ControlKind.ZONE:
            return self._page(replace(draft, where=_zone(value)))
        return self._page(TermsDraft(self.member), tr(ENDED_MEANWHILE))  # only Start is an invitation

    def _changed(self, terms: Terms, action: ControlKind, value: str) -> Terms:
        match action:
            case ControlKind.RELATIONSHIP:
                return replace(terms, relationship=offered(value, Relationship), slowness=1)
            case ControlKind.ZONE:
                return replace(terms, timezone=_zone(value))
            case ControlKind.HOURS:
                return replace(terms, waking_hours=offered(value, controls.HOURS), texting_hours=None)
            case ControlKind.POLICY:
                return replace(terms, policy=offered(value, controls.POLICIES))
            case ControlKind.LANGUAGE:
                return replace(terms, language="" if value == controls.NO_LANGUAGE else offered(value, LANGUAGES))
            case ControlKind.ADD_ROOM if not self.place.is_dm:
                return replace(terms, rooms=terms.rooms | {self.place.key})
            case ControlKind.RESUME:
                return terms
            case ControlKind.DROP_ROOM:
                return replace(terms, rooms=terms.rooms - {self.place.key})
        raise UserError(tr(NOT_OFFERED))

    def _page(self, draft: TermsDraft, news: str = "") -> PanelPage:
        friends, runner = self.shared.commands.friends, self.shared.runner
        text = f"{news}\n\n{friends.describe(self.place, self.persona, self.member)}".strip()
        cadence = partial(friends.cadence_words, self.persona)
        if (terms := friends.terms(self.persona, self.member)) is None:
            draft = replace(draft, where=draft.where or self._likely_zone())
            return f"{text}\n{tr(OTHER_ZONES)}", controls.invitation(draft, cadence, runner.clock.now())
        if draft.where:
            return f"{text}\n{tr(OTHER_ZONES)}", controls.zone_page(draft, runner.clock.now())
        paused = friends.is_paused(self.persona, self.member)
        return text, controls.friendship(draft, terms, cadence, self.place, paused)

    def _likely_zone(self) -> str:
        try:
            return parse_zone(self.shared.runner.engine.day_of(self.place, self.member).zone.key).key
        except ValueError:  # a host's zone may have no name
            return ""


def _zone(typed: str) -> str:
    with unchanged(ValueError):
        return parse_zone(typed).key


def register(tree: app_commands.CommandTree, persona: str, shared: Shared) -> None:
    def panel_for(interaction: discord.Interaction) -> FriendPanel:
        return FriendPanel(shared, persona, place_of(interaction, persona, shared), interaction.user.id)

    async def show(interaction: discord.Interaction, page: PanelPage) -> None:
        text, controls = page
        view = ui.View(timeout=None)  # a view that times out unregisters its kind of item, for every member
        for control in controls:
            view.add_item(Control(control))
        await interaction.edit_original_response(content=fit(text), view=view)

    class Control(ui.DynamicItem[ui.Item[Any]], template=ID_PATTERN):
        @classmethod
        async def from_custom_id(cls, _: discord.Interaction, item: ui.Item[Any], __: re.Match[str], /) -> Self:
            return cls(item)

        async def callback(self, interaction: discord.Interaction) -> None:
            _, member, action, relationship, where = self.custom_id.split(":")
            value = "".join(self.item.values) if isinstance(self.item, ui.Select) else ""
            try:
                if int(member) != interaction.user.id:
                    raise UserError(tr("This panel is someone else's. Use `/friend` for your own."))
                panel, draft = panel_for(interaction), TermsDraft(interaction.user.id, relationship, where)
                await interaction.response.defer()
                await show(interaction, await panel.choose(draft, offered(action, ControlKind), value))
            except Exception as error:  # discord.py has no error hook for these items
                await report(interaction, error)

    tree.client.add_dynamic_items(Control)

    @tree.command(description="Invite me to text you first now and then, or change or end that")
    @app_commands.describe(timezone="Your time zone, if the menu lacks it: type a city")
    async def friend(interaction: discord.Interaction, timezone: ShortText | None = None) -> None:
        panel = panel_for(interaction)
        await interaction.response.defer(ephemeral=True)
        await show(interaction, await panel.open(timezone))

    @friend.autocomplete("timezone")
    async def zones(_: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return suggest_zones(typed)
