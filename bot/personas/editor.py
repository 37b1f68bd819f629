"""What /persona does: a server's own character and house rules are checked, tried and saved."""

import asyncio
import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from bot.base.errors import UserError
from bot.base.translation import tr
from bot.config.persona import Persona
from bot.config.reader import parse_yaml, read_yaml
from bot.domain.brief import Line
from bot.domain.events import SetCharacter, SetHouseRules
from bot.domain.notices import code_span
from bot.domain.place import Place
from bot.engine.state.server import played
from bot.llm.completion import Call, Priority
from bot.llm.errors import ModelError
from bot.llm.spending import CapError
from bot.lookup.lookup import Findings, for_small_model
from bot.personas.age import adult_age
from bot.personas.card import needs_name, persona_from
from bot.personas.card_file import Card, parse_card
from bot.personas.macros import plain
from bot.personas.saving import preset_files
from bot.runtime.runner import Runner
from bot.search.query import query_for
from bot.text.prompt_safe import estimate_tokens
from bot.writer.fit import answering, fits
from bot.writer.sources import as_excerpt, quotation
from bot.writer.writer import text_of, write_message

log = logging.getLogger(__name__)

MOST_CHARACTERS = 20_000  # without its lore; every answer reads them
MOST_ALIASES = 10
LONGEST_RULES = 4000  # characters, as a box holds


def read_character(source: bytes, filename: str) -> tuple[Persona, list[str], Card | None]:
    """Reads a card or a persona file. Also returns notes, and the card if its name must be asked for. Blocks."""
    if filename.lower().endswith((".yaml", ".yml")):
        return parse_yaml(source, code_span(filename), Persona), [], None
    card = parse_card(source, code_span(filename))
    return *persona_from(card), card if needs_name(card) else None


@dataclass(frozen=True, slots=True)
class Editor:
    runner: Runner
    persona: str
    place: Place

    @property
    def usual(self) -> Persona:
        return self.runner.config.personas[self.persona]

    @property
    def saved(self) -> Persona:
        return self.runner.engine.custom_of(self.place.server).characters.get(self.persona, self.usual)

    @property
    def channel(self) -> int:
        """The id of the channel whose house rules apply here: for a thread, its parent."""
        return self.place.parent or self.place.channel

    def house_rules(self, channel: int) -> tuple[str, ...]:
        return self.runner.engine.custom_of(self.place.server).house_rules.get(channel, ())

    def rules_from_config(self) -> set[str]:
        engine = self.runner.engine
        own = engine.custom_of(self.place.server).rules_in(self.place)
        return set(engine.policy_of(self.place).rules.writing.house_rules).difference(own)

    def names(self, character: Persona, nickname: str) -> tuple[str, ...]:
        return played(self.usual, character, nickname).names

    def presets(self) -> list[str]:
        return sorted(preset_files(self.runner.config.folder))

    async def preset(self, name: str) -> Persona:
        try:
            return await asyncio.to_thread(read_yaml, preset_files(self.runner.config.folder)[name], Persona)
        except (KeyError, UserError) as error:
            log.error("Cannot read a preset: %s", error)  # it names the host's files
            raise UserError(tr("that preset's file is gone or has a mistake. The cause is in the bot's log.")) from None

    async def checked(self, character: Persona) -> Persona:
        if character == self.usual:
            return character
        character = await asyncio.to_thread(_vetted, character)
        self._require_room([character], {})
        return character

    async def save(self, character: Persona | None) -> None:
        """Saves the server's own character. None, or one equal to the persona file, removes the override."""
        if character := None if character == self.usual else character:
            self._require_room([character], {})  # the rules may have grown meanwhile
        await self.runner.apply(SetCharacter(self.place.server, self.persona, character))
        self.runner.services.gatherer.lookup.lore.refresh()

    async def set_house_rules(self, typed: Mapping[int, str], shown: Mapping[int, Sequence[str]]) -> None:
        """Saves house rules, one a line, by channel (0 is the whole server). Merges others' edits since `shown`."""
        engine, server = self.runner.engine, self.place.server
        rules = {id_: _merged_rules(shown[id_], text, self.house_rules(id_)) for id_, text in typed.items()}
        if any(not set(new).issubset(self.house_rules(channel)) for channel, new in rules.items()):
            self._require_room([engine.persona_in(each, server) for each in engine.config.personas], rules)
        await self.runner.apply(SetHouseRules(server, rules))

    def require_room_for(self, rule: str) -> None:
        """Raises UserError if one more house rule for the whole server would crowd the chat out of the prompt."""
        engine = self.runner.engine
        characters = [engine.persona_in(each, self.place.server) for each in engine.config.personas]
        self._require_room(characters, {0: (*self.house_rules(0), rule)})

    async def try_line(self, character: Persona, member: int, name: str, text: str) -> str:
        """Returns the character's test reply to `text`. Spending caps apply; chat history and memory are not used."""
        engine, services, now = self.runner.engine, self.runner.services, self.runner.clock.now()
        [cues] = await services.reader.read([text], character.names, urgent=True) or [None]
        mood = engine.room_view(self.place, now).personas[self.persona].temperament.mood
        writing, server = engine.policy_of(self.place).rules.writing, self.place.server
        brief = answering(Line(1, now, member, name, text, cues=cues), character, mood, writing, server)
        brief = replace(brief, language=engine.policy_of(self.place).language)
        lore, query = services.gatherer.lookup.lore, await query_for(brief)
        entries = lore.entries_for(self.place, self.persona, character)
        found = await lore.find(entries, query, keywords_only=not query.terms)
        findings = for_small_model(brief, query, found) if services.model.small else Findings(query, tuple(found))
        if findings.to_quote:
            return quotation(findings.passages)
        brief = replace(brief, excerpts=tuple(as_excerpt(each, tagged=False) for each in findings.passages))
        try:
            answer = await services.model.with_turn(Call(Priority.REPLY, server, member), partial(write_message, brief))
        except CapError:
            raise UserError(tr("Today's cap on model calls is reached, so I cannot try it.")) from None
        except ModelError as error:
            log.error("%s", error)
            raise UserError(
                tr("The model is busy or did not answer. Try again; the cause is in the bot's log.")
            ) from None
        return text_of(answer) or tr("(It wrote nothing fit to send, and would keep quiet.)")

    def _require_room(self, characters: Sequence[Persona], new: Mapping[int, tuple[str, ...]]) -> None:
        """Raises UserError unless each character fits every model's context with the longest rules, given `new`."""
        engine, server = self.runner.engine, self.place.server
        custom, written = engine.custom_of(server), engine.config.settings.servers.get(server)
        named = {0, *custom.house_rules, *(written.channels if written else ())}
        places = [self.place, *engine.places_in(server), *(Place("", frozenset(), server, id_) for id_ in named)]
        proposed, rule_sets = replace(custom, house_rules={**custom.house_rules, **new}), set()
        for place in places:
            kept = set(engine.policy_of(place).rules.writing.house_rules).difference(custom.rules_in(place))
            rule_sets.add((*kept, *proposed.rules_in(place)))
        longest = max(rule_sets, key=lambda rules: estimate_tokens(" - ".join(rules)))
        for llm in engine.config.settings.llm.models:
            if not all(fits(engine.config, llm, character, longest) for character in characters):
                raise UserError(
                    tr(
                        "the character's description and voice and the house rules leave no room for the chat in the "
                        "{context_tokens} tokens that the model reads. Shorten them.",
                        context_tokens=llm.context_tokens,
                    )
                )


def _merged_rules(shown: Sequence[str], typed: str, now: Sequence[str]) -> tuple[str, ...]:
    ours = filter(None, (plain(line).removeprefix("- ") for line in typed.splitlines()))
    kept = [rule for rule in ours if rule in now or rule not in shown]
    rules = tuple(dict.fromkeys([*kept, *(rule for rule in now if rule not in shown)]))
    if len("\n".join(rules)) > LONGEST_RULES:
        raise UserError(
            tr(
                "with those that another admin has just added, the rules pass {longest_rules} characters.",
                longest_rules=LONGEST_RULES,
            )
        )
    return rules


def _vetted(character: Persona) -> Persona:
    """Checks a character's size, name and age, and sanitises its text for prompts. Lore is quoted there instead."""
    if len(character.model_dump_json(exclude={"lore"})) > MOST_CHARACTERS or len(character.aliases) > MOST_ALIASES:
        raise UserError(
            tr(
                "a character may have {most_characters} characters of text, and {most_aliases} aliases.",
                most_characters=MOST_CHARACTERS,
                most_aliases=MOST_ALIASES,
            )
        )
    if not plain(character.name):
        raise UserError(tr("the character needs a name."))
    texts = [character.description, character.voice, character.backstory, character.scenario]
    texts += [*(each.reply for each in character.examples), *character.interests, *character.passions, *character.fears]
    adult_age("\n".join(texts), character.names)
    return Persona(**_plain(character.model_dump(mode="json", exclude={"lore"})), lore=character.lore)


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {_plain(key): _plain(each) for key, each in value.items()}
    if isinstance(value, list):
        return [each for each in map(_plain, value) if each]
    return plain(value) if isinstance(value, str) else value
