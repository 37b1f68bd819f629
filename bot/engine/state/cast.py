"""Each persona's character and names in one server."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.config.persona import Persona, first_name
from bot.domain.place import Place
from bot.text.words import fold


@dataclass(slots=True)
class Custom:
    """A server's custom characters and house rules, set with /persona. Stored."""

    characters: dict[str, Persona] = field(default_factory=dict)  # by the persona that plays each
    house_rules: dict[int, tuple[str, ...]] = field(default_factory=dict)  # by channel; 0 is the whole server

    def rules_in(self, place: Place) -> tuple[str, ...]:
        return tuple(rule for id_ in (0, *reversed(place.lineage)) for rule in self.house_rules.get(id_, ()))


class Cast:
    def __init__(
        self, usual: Mapping[str, Persona], characters: Mapping[str, Persona], nicknames: Mapping[str, str]
    ) -> None:
        self.personas = {
            preset: played(persona, characters.get(preset, persona), nicknames.get(preset, ""))
            for preset, persona in usual.items()
        }
        self.names = tuple(name for persona in self.personas.values() for name in persona.names)
        self.any_name = re.compile("|".join(re.escape(fold(name)) for name in self.names))


def played(usual: Persona, character: Persona, nickname: str) -> Persona:
    """Returns the character with its nickname as an alias. It keeps `usual`'s friendship pace, which spans servers."""
    first = first_name(nickname) if character.answers_to_first_name else ""
    aliases = (*character.aliases, *filter(None, (nickname, first)))
    return character.model_copy(update={"aliases": aliases, "eagerness": usual.eagerness, "cadence": usual.cadence})
