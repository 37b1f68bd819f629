"""What the bot can do in a place. /help shows this, and the model is told it when somebody asks."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.base.translation import tr
from bot.config.settings import Mode
from bot.domain.brief import Excerpt
from bot.domain.place import Place
from bot.engine.gates.availability import State
from bot.engine.state.policy import Policy
from bot.engine.views import PersonaView

MOST_TOOLS = 8  # by name


class Ability(NamedTuple):
    words: str  # a sentence
    command: str = ""  # that gets it without talking to the bot


class Abilities(NamedTuple):
    can: Sequence[Ability]
    cannot: str

    def as_excerpt(self) -> Excerpt:
        """Words the abilities for the prompt, in the first person as a small model copies it. The end is cut first."""
        text = " ".join([tr("/help lists what I can do."), self.cannot, *(ability.words for ability in self.can)])
        return Excerpt("what you can do here, in your words", text)


def abilities_in(
    place: Place, policy: Policy, persona: PersonaView, *, sees: bool, tools: Sequence[str] | None
) -> Abilities:
    """Lists what the bot can and cannot do in a place. `tools` names the MCP tools; None if tool use is off."""
    in_server = not place.is_dm and policy.mode is not Mode.OFF
    can = {
        Ability(_talk(place, policy, persona.state is State.SNOOZED)): True,
        Ability(tr("I set reminders."), "/remind"): True,
        Ability(tr("I remember a fact about you, if you ask."), "/remember"): policy.mode is not Mode.OFF,
        Ability(tr("I keep short notes on what is said here.")): policy.remembers,
        Ability(tr("I sum up what you missed."), "/catchup"): in_server,
        Ability(tr("I look things up in this server's docs, pins, events and lore."), "/ask"): in_server,
        Ability(tr("I read text files that you attach.")): True,
        Ability(tr("I see pictures that you attach.")): sees,
        Ability(tr("I roll dice.")): tools is not None,
        Ability(tr("I use these tools: {tools}.", tools=", ".join((tools or ())[:MOST_TOOLS]))): bool(tools),
        Ability(tr("I can text you first, or practise a language with you."), "/friend"): policy.rules.actions.check_in,
        Ability(tr("I can say why I spoke or kept quiet."), "/why"): True,
        Ability(tr("I show or erase what I keep about you."), "/me"): True,
    }
    cannot = (
        tr("I cannot join calls or play music.")
        if tools
        else tr("I cannot browse the web, moderate, make pictures or play music.")
    )
    return Abilities([ability for ability, holds in can.items() if holds], cannot)


def _talk(place: Place, policy: Policy, snoozed: bool) -> str:
    if place.is_dm or (policy.mode is Mode.CHAT and not snoozed):
        return tr("I chat, and answer any message.")
    if policy.mention_only:
        return tr("I chat when you @mention me.")
    if policy.mode is Mode.ACTIVE and not snoozed:
        return tr("I chat when you mention me or use my name, and chime in now and then.")
    return tr("I chat when you mention me or use my name.")
