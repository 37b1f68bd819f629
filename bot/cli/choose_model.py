"""Asks which model to use, for the first run and `chimein model`. Nothing is saved until the model has answered."""

import asyncio
import os
import re
import sys
from contextlib import AbstractContextManager
from itertools import chain, count
from pathlib import Path

import prompt_toolkit
import rich
import typer
from prompt_toolkit.completion import WordCompleter
from rich.columns import Columns
from rich.text import Text

from bot.base.clock import Clock
from bot.cli.config_edit import editing
from bot.config.bundle import Config
from bot.config.problems import ConfigError, suggest
from bot.config.secrets import save_secret
from bot.config.settings import LlmSettings
from bot.doctor.finding import failure, ok, warning
from bot.doctor.model import alone, hello_with_tools, with_its_words
from bot.llm.client import list_models
from bot.llm.completion import HELLO, Priority
from bot.llm.errors import ModelError
from bot.llm.model import open_model
from bot.llm.standalone import CommandMeter
from bot.text.markup import without_reasoning

KEY_VARIABLE = "LLM_API_KEY"
LOCAL = {"Ollama": "http://localhost:11434/v1", "LM Studio": "http://localhost:1234/v1"}
HOSTED = {
    "OpenAI": "https://api.openai.com/v1",
    "Anthropic": "https://api.anthropic.com/v1",
    "Google Gemini": "https://generativelanguage.googleapis.com/v1beta/openai",
    "OpenRouter": "https://openrouter.ai/api/v1",
}
BUILT_IN, FILE = "Built-in", "GGUF file"
MODEL_KEYS = ("base_url", "model", "api_key_env", "gguf")  # a new choice replaces these
CHOICES = {
    BUILT_IN: "no account; runs here after a download of 2 GB or more; answers and reacts, but cannot join talk",
    **dict.fromkeys(LOCAL, "free; a model that you run yourself"),
    **dict.fromkeys(HOSTED, "hosted; needs an API key"),
    "Other": "any OpenAI-compatible endpoint, such as vLLM or llama.cpp",
    FILE: "a larger model that runs here; from 7B on it counts as capable",
}


def choose_model(config: Config) -> None:
    print("Which model should write its messages?\n")
    for number, (name, what) in enumerate(CHOICES.items(), 1):
        print(f"  {number}. {name:<15}{what}")
    print("\nA hosted service is sent members' messages. Discord forbids one that trains on them, as free plans may.")
    choice = BUILT_IN
    while True:
        choice = typer.prompt("\nIts number or name", default=choice, value_proc=_read_choice)
        try:
            return _set_local(config, choice) if choice in (BUILT_IN, FILE) else _set_endpoint(config, choice)
        except ConfigError as error:
            print("Nothing was saved:", re.sub(r"(?m)^.*?, line \d+: ", "", str(error)))  # the lines of a trial file
        except ModelError as error:
            print(failure("nothing was saved", with_its_words(error)))


def _read_choice(typed: str) -> str:
    for number, name in enumerate(CHOICES, 1):
        if typed.strip(" .").lower() in (str(number), name.lower(), *name.lower().split()):
            return name
    raise typer.BadParameter(f"type a number from 1 to {len(CHOICES)}")


def _set_local(config: Config, choice: str) -> None:
    llm = config.settings.llm
    if choice == BUILT_IN and not (llm.base_url or llm.gguf):
        return _try(config, {})
    question = "Its path, or owner/repo/file.gguf on Hugging Face"
    typed = typer.prompt(question).strip().strip("\"'") if choice == FILE else ""
    gguf = str(path.resolve()) if (path := Path(typed).expanduser()).is_file() else typed
    with _choosing(config, {"gguf": gguf} if gguf else {}) as changed:
        return _try(changed, {})


def _set_endpoint(config: Config, choice: str) -> None:
    url, key = HOSTED.get(choice) or typer.prompt("Its address", default=LOCAL.get(choice)).strip(), ""
    if choice in HOSTED:
        key = typer.prompt("Its API key (it stays hidden)", hide_input=True)
    elif choice not in LOCAL or config.settings.llm.api_key_env:
        key = typer.prompt("Its API key (hidden; Enter for none)", default="", show_default=False, hide_input=True)
    key, variable = key.strip().strip("\"'"), _key_variable(config.settings.llm)
    if key and os.environ.get(variable, "").strip() not in ("", key):
        raise ModelError(f"{variable} holds another key in the environment, which the bot would send. Unset it first.")
    llm = {"base_url": url, "model": _pick(asyncio.run(list_models(url, key)))}
    with _choosing(config, llm | ({"api_key_env": variable} if key else {})) as changed:
        _try(changed, {variable: key})
        if key:
            print(f"Saved the key in {save_secret(config, variable, key)}.")


def _key_variable(llm: LlmSettings) -> str:
    """Picks the environment variable for a new API key. Never a fallback's, which would then get the wrong key."""
    names = chain([llm.api_key_env or KEY_VARIABLE], (f"{KEY_VARIABLE}_{number}" for number in count(2)))
    return next(name for name in names if all(name != other.api_key_env for other in llm.fallback))


def _choosing(config: Config, values: dict[str, str]) -> AbstractContextManager[Config]:
    """A config edit that replaces the current model with `values`, dropping the old one's size and parameters."""
    llm = config.settings.llm
    stale = [key for key, is_set in (("size", llm.size != "auto"), ("parameters", llm.parameters)) if is_set]
    return editing(config, values, "llm", without=[*MODEL_KEYS, *(stale if llm.base_url or llm.gguf else ())])


def _pick(names: list[str]) -> str:
    if names:
        print("It has these. Type any part of a name, and Tab completes it.")
        rich.print(Columns(map(Text, names), padding=(0, 2), column_first=True))
    name = _ask_name(names, names[0] if len(names) == 1 else "")
    if names and name not in names:
        print(f"It lists no such model; {suggest(name, names, cutoff=0)}")
        name = _ask_name(names, name)  # an alias may work though it is not listed
    return name


def _ask_name(names: list[str], default: str) -> str:
    if not (names and sys.stdin.isatty()):
        return str(typer.prompt("The model's name", default=default or None)).strip()
    completer = WordCompleter(names, ignore_case=True, match_middle=True, sentence=True)
    return prompt_toolkit.prompt("The model's name: ", completer=completer, default=default).strip()


def _try(config: Config, keys: dict[str, str]) -> None:
    async def greet() -> str:
        llm = alone(config, config.settings.llm).settings.llm
        async with open_model(llm, keys, CommandMeter(config, Clock())) as model:
            if model.takes_tools:
                await model.complete(hello_with_tools(), Priority.REPLY, server=0)
            for refusal in model.tool_warnings:
                print(warning("tools", refusal))
            return without_reasoning((await model.complete(HELLO, Priority.REPLY, server=0)).text).strip()

    print("Trying it...")
    if not (said := asyncio.run(greet())):
        raise ModelError("It answered with no text. Choose a chat model, or one whose thinking can be switched off.")
    print(ok("it said", said[:200]))
