"""The walk-through of a first `chimein run`: choose a model and a time zone, create the bot, save its token."""

import asyncio
from zoneinfo import ZoneInfo

import typer

from bot.base.errors import UserError
from bot.cli.choose_model import choose_model
from bot.cli.config_edit import editing
from bot.config.bundle import Config
from bot.config.load import load_config
from bot.config.secrets import save_secret
from bot.config.settings import PersonaEntry
from bot.config.values import parse_zone
from cogs.application import PORTAL_URL, UNREACHABLE, read_application

CREATE_THE_BOT = """
There is no Discord token yet, so let's create the bot.

  1. Open {portal} and press New Application. Call it {name}.
  2. On its Bot page, under Privileged Gateway Intents, switch on all three and save.
     Message Content is needed; Presence and Server Members let it notice who is around.
  3. On the same page press Reset Token, and copy the token.
"""


def walk_through(config: Config) -> None:
    """Prompts for the model and time zone if unset, then the token. That is last, as having one ends the set-up."""
    entry, llm = config.settings.personas[0], config.settings.llm
    if not (llm.base_url or llm.gguf or llm.model):
        choose_model(config)
    if not config.settings.timezone and (zone := _ask_zone(config)):
        with editing(load_config(config.path), {"timezone": zone.key}):  # afresh, as the file may be new
            pass
    print(CREATE_THE_BOT.format(portal=PORTAL_URL, name=config.personas[entry.preset].name))
    print(f"Saved the token in {save_secret(config, entry.token_env, _ask_token(entry))}. Keep that file private.")
    print("\nOpen the invite link below, then use /setup in your server.\n")


def _ask_zone(config: Config) -> ZoneInfo | None:
    print(f"\nIt starts conversations only in its waking hours, {config.settings.waking_hours}.")
    question = f"Your members' time zone or its city (Enter for this machine's, {config.default_zone})"
    while typed := typer.prompt(question, default="", show_default=False).strip():
        try:
            return parse_zone(typed)
        except ValueError as error:
            print(error)
    return None


def _ask_token(entry: PersonaEntry) -> str:
    while True:
        token: str = typer.prompt("Paste the token (it stays hidden)", hide_input=True).strip().strip("\"'")
        try:
            asyncio.run(read_application(entry, token))
        except UserError:
            print("Discord refused that. The token is on the Bot page; it is not the client secret or the public key.")
            continue
        except UNREACHABLE:
            print("Discord cannot be reached just now, so the token is not checked.")
        return token
