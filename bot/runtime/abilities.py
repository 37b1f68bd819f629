"""What the bot can do in a place. /help shows this, and the model is told it when somebody asks."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.config.settings import Mode
from bot.domain.brief import Excerpt
from bot.domain.place import Place
from bot.engine.gates.availability import State
from bot.engine.state.policy import Policy
from bot.engine.views import PersonaView

MOST_TOOLS = 8  # by name


class Ability(NamedTuple):
    words: str  # they follow "I can"
    command: str = ""  # that gets it without talking to the bot


class Abilities(NamedTuple):
    can: Sequence[Ability]
    cannot: str

    def as_excerpt(self) -> Excerpt:
        """Words the abilities for the prompt, in the first person as a small model copies it. The end is cut first."""
        can = "; ".join(ability.words for ability in self.can)
        return Excerpt("what you can do here, in your words", f"/help lists what I can do. {self.cannot} I can {can}.")


def abilities_in(
    place: Place, policy: Policy, persona: PersonaView, *, sees: bool, tools: Sequence[str] | None
) -> Abilities:
    """Lists what the bot can and cannot do in a place. `tools` names the MCP tools; None if tool use is off."""
    in_server = not place.is_dm and policy.mode is not Mode.OFF
    can = {
        Ability(_talk(place, policy, persona.state is State.SNOOZED)): True,
        Ability("set reminders", "/remind"): True,
        Ability("remember a fact about you", "/remember"): policy.mode is not Mode.OFF,
        Ability("keep short notes on what is said here"): policy.remembers,
        Ability("sum up what you missed", "/catchup"): in_server,
        Ability("look things up in this server's docs, pins, events and lore", "/ask"): in_server,
        Ability(f"read {'pictures and ' if sees else ''}text files that you attach"): True,
        Ability("roll dice"): tools is not None,
        Ability(f"use these tools: {', '.join((tools or ())[:MOST_TOOLS])}"): bool(tools),
        Ability("text you first, or practise a language with you", "/friend"): policy.rules.actions.check_in,
        Ability("say why I spoke or kept quiet", "/why"): True,
        Ability("show or erase what I keep about you", "/me"): True,
    }
    cannot = "join calls or play music" if tools else "browse the web, moderate, make pictures or play music"
    return Abilities([ability for ability, holds in can.items() if holds], f"I cannot {cannot}.")


def _talk(place: Place, policy: Policy, snoozed: bool) -> str:
    if place.is_dm or (policy.mode is Mode.CHAT and not snoozed):
        return "chat, and answer any message"
    if policy.mention_only:
        return "chat when you @mention me"
    chimes_in = policy.mode is Mode.ACTIVE and not snoozed
    return f"chat when you mention me or use my name{', and chime in now and then' if chimes_in else ''}"
