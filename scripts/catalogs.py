"""Brings the .po files in bot/locale in step with the source, and starts one for each language that is named.

python -m scripts.catalogs [LANGUAGE ...]
"""

import ast
import re
import sys
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from unittest.mock import Mock

import discord
import yaml
from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po
from discord import app_commands

from bot.base.translation import CATALOGS
from bot.config.persona import Persona
from cogs.connection import build_tree

CHECKOUT = Path(__file__).parents[1]
KEYWORDS = {"tr": 1, "mark": 1, "trn": 2}  # how many of their arguments are texts
LIMIT = "at most {} characters"
LONGEST_LABEL = 80  # on a button; menus allow more
# Discord's limits on the arguments of what builds a form.
ARGUMENT_LIMITS = dict.fromkeys(("text_box", "file_box", "FieldBox"), (45, 100))
ARGUMENT_LIMITS |= dict.fromkeys(("Form", "self._ask"), (0, 45))
UNUSED_HEADERS = re.compile(rb'^"(Project-Id|Report-Msgid|POT?-|Last-Translator|Language-Team|Generated-By).*\n', re.M)
HEADER = "# What members of a Discord server read. Model-written: no native speaker has checked it."


def template() -> Catalog:
    """Collects every marked sentence, the names and descriptions of the commands, and the presets' texts."""
    catalog = Catalog()
    for path in sorted([*CHECKOUT.glob("bot/**/*.py"), *CHECKOUT.glob("cogs/**/*.py")]):
        for text, longest in _marked_in(path):
            notes = [LIMIT.format(longest)] if longest else []
            catalog.add(text, locations=[(path.relative_to(CHECKOUT).as_posix(), None)], auto_comments=notes)
    for command in build_tree(discord.Client(intents=discord.Intents.none()), "", Mock()).get_commands():
        for text, context, where in _texts_of(command):
            catalog.add(text, context=context, auto_comments=[where, LIMIT.format(32 if context else 100)])
    for path in sorted(CHECKOUT.glob("personas/*.yaml")):
        preset = Persona.model_validate(yaml.safe_load(path.read_bytes()))
        texts = [preset.description, preset.voice, preset.backstory, *preset.interests, *preset.passions, *preset.fears]
        texts += [*preset.emotions, *(each.doing for each in preset.schedule)]
        for text in (*texts, *(line for each in preset.examples for line in (each.member, each.reply))):
            catalog.add(text, context="preset", locations=[(f"personas/{path.name}", None)])
    return catalog


def _marked_in(path: Path) -> Iterator[tuple[str | tuple[str, ...], int]]:
    """Yields each marked text, with its limit if it has one. Babel's own extractor misses calls inside f-strings."""
    calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
    limits = {}
    for call in calls:
        limits |= zip(call.args, ARGUMENT_LIMITS.get(ast.unparse(call.func), ()), strict=False)
    for call in sorted(calls, key=lambda node: (node.lineno, node.col_offset)):
        arguments = call.args[: KEYWORDS.get(ast.unparse(call.func), 0)]
        if texts := tuple(each.value for each in arguments if isinstance(each, ast.Constant)):
            is_label = len(texts[0]) <= 50 and texts[0][-1].isalpha()
            yield texts if len(texts) > 1 else texts[0], limits.get(call, LONGEST_LABEL * is_label)


def _texts_of(command) -> Iterator[tuple[str, str | None, str]]:
    if isinstance(command, app_commands.ContextMenu):
        yield command.name, "name", "a command in a message's menu"
        return
    path = f"/{command.qualified_name}"
    yield command.name, "name", path
    yield command.description, None, f"describes {path}"
    for child in getattr(command, "commands", ()):
        yield from _texts_of(child)
    for option in getattr(command, "parameters", ()):
        yield option.display_name, "name", f"an option of {path}"
        yield option.description, None, f"describes {option.display_name} of {path}"
        yield from ((choice.name, None, f"a choice of {path}") for choice in option.choices)


def update(language: str, source: Catalog) -> int:
    """Updates one language's file, and returns how many of its entries are still empty."""
    path = CATALOGS / f"{language}.po"
    catalog = Catalog(language, header_comment=HEADER, project="chimein", fuzzy=False)
    if path.exists():
        with path.open("rb") as file:
            catalog = read_po(file)
    catalog.update(source, no_fuzzy_matching=True, update_creation_date=False)
    for message in catalog:
        message.flags.clear()
    write_po(written := BytesIO(), catalog, width=0, ignore_obsolete=True)
    path.write_bytes(UNUSED_HEADERS.sub(b"", written.getvalue()))
    return sum(not all(each.string if each.pluralizable else [each.string]) for each in catalog if each.id)


if __name__ == "__main__":
    found = template()
    for name in sorted({*sys.argv[1:], *(path.stem for path in CATALOGS.glob("*.po"))}):
        print(f"{name}: {update(name, found)} left to translate")
