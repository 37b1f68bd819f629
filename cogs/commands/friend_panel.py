"""What each choice on the /friend panel does, and what is shown next."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from bot.base.errors import UserError
from bot.config.friendship import LANGUAGES, Relationship
from bot.config.values import parse_zone
from bot.domain.member import Terms
from bot.domain.place import Place
from cogs.commands import friend_controls as controls
from cogs.commands.friend_controls import ControlKind, Controls, TermsDraft
from cogs.commands.friend_zones import REGIONS
from cogs.shared import Shared

T = TypeVar("T")
PanelPage = tuple[str, Controls]

NOT_OFFERED = "That is not one of the choices. Use `/friend` again."
ENDED_MEANWHILE = "That friendship has ended, so nothing was changed."
OTHER_ZONES = "-# If your time zone is not listed, use `/friend timezone:` and type a city."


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
        return self._page(TermsDraft(self.member), ENDED_MEANWHILE)  # only Start is an invitation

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
        raise UserError(NOT_OFFERED)

    def _page(self, draft: TermsDraft, news: str = "") -> PanelPage:
        friends, runner = self.shared.commands.friends, self.shared.runner
        text = f"{news}\n\n{friends.describe(self.place, self.persona, self.member)}".strip()
        cadence = partial(friends.cadence_words, self.persona)
        if (terms := friends.terms(self.persona, self.member)) is None:
            draft = replace(draft, where=draft.where or self._likely_zone())
            return f"{text}\n{OTHER_ZONES}", controls.invitation(draft, cadence, runner.clock.now())
        if draft.where:
            return f"{text}\n{OTHER_ZONES}", controls.zone_page(draft, runner.clock.now())
        paused = friends.is_paused(self.persona, self.member)
        return text, controls.friendship(draft, terms, cadence, self.place, paused)

    def _likely_zone(self) -> str:
        try:
            return parse_zone(self.shared.runner.engine.day_of(self.place, self.member).zone.key).key
        except ValueError:  # a host's zone may have no name
            return ""


def offered(value: str, choices: Iterable[T]) -> T:
    for choice in choices:
        if str(choice) == value:
            return choice
    raise UserError(NOT_OFFERED)


def _zone(typed: str) -> str:
    try:
        return parse_zone(typed).key
    except ValueError as problem:
        raise UserError(f"Nothing was changed: {problem}") from None
