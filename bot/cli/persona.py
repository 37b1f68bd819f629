"""`chimein persona new` and `chimein persona import`."""

import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from bot.base.errors import UserError
from bot.cli.options import ConfigOption

if TYPE_CHECKING:
    from bot.config.bundle import Config
    from bot.config.persona import Persona

ValueT = TypeVar("ValueT")
PresetOption = Annotated[
    str | None, typer.Option(metavar="NAME", help="What the file and the config call it. Default: its name.")
]

app = typer.Typer(help="Make a persona file, in personas/ beside the config.", no_args_is_help=True)


@app.command()
def new(
    name: Annotated[str, typer.Argument(help="What it is called.")],
    age: Annotated[str | None, typer.Option(metavar="YEARS", help="How old it comes across; 18 or more.")] = None,
    emotions: Annotated[list[str] | None, typer.Option(metavar="LIST", help="In percent: joy=80,anger=10")] = None,
    interests: Annotated[list[str] | None, typer.Option(metavar="LIST", help="Like: chess,baking")] = None,
    preset: PresetOption = None,
    config: ConfigOption = None,
) -> None:
    """Have the model write a persona from a few sliders. At a terminal, it asks for those left out."""
    import asyncio

    from bot.config.load import load_config
    from bot.config.persona import Persona
    from bot.personas import saving
    from bot.personas.draft import read_age, read_emotions, read_interests, read_name

    if not (age and emotions and interests) and not sys.stdin.isatty():
        raise UserError("give all three sliders, like: --age 30 --emotions joy=80,anger=10 --interests chess,baking")
    loaded, name = load_config(config), read_name(name)
    path = saving.free_path(loaded.folder, preset or name)
    sketch = Persona(
        name=name,
        age=read_age(age) if age else _ask("Age", read_age, "30"),
        emotions=read_emotions(",".join(emotions)) if emotions else _ask_emotions(),
        interests=read_interests(",".join(interests)) if interests else _ask("Interests, with commas", read_interests),
    )
    saving.save(asyncio.run(_invent(sketch, loaded)), path)
    _say_how_to_use(path, loaded)


@app.command("import")
def import_card(
    file: Annotated[Path, typer.Argument(help="A PNG, CHARX or JSON card, of up to 20 MB.")],
    name: Annotated[str | None, typer.Option(help="What members call it. Default: the card's name.")] = None,
    preset: PresetOption = None,
    config: ConfigOption = None,
) -> None:
    """Make a persona from a SillyTavern character card. Calls no model."""
    from bot.config.load import load_config
    from bot.personas import saving
    from bot.personas.card import named, needs_name, persona_from
    from bot.personas.card_file import read_card
    from bot.personas.draft import read_name

    loaded, card = load_config(config), read_card(file)
    is_unsure = not name and needs_name(card)
    if is_unsure and sys.stdin.isatty():
        name = _ask(f"The card is called {card.name[:100]!r}. What do members call the character", read_name)
    persona, notes = persona_from(named(card, read_name(name)) if name else card)
    if is_unsure and not name:
        notes.append(f"It answers only to '{persona.name}' in full. If that is a title, import it again with --name.")
    path = saving.free_path(loaded.folder, preset or persona.name)
    saving.save(persona, path)
    print(*notes, sep="\n")
    _say_how_to_use(path, loaded)


async def _invent(sketch: "Persona", config: "Config") -> "Persona":
    from bot.llm.standalone import open_metered_model
    from bot.personas.invent import invent

    async with open_metered_model(config) as model:
        return await invent(sketch, model, lambda field: print(f"Writing its {field}...", file=sys.stderr))


def _ask_emotions() -> dict[str, int]:
    from bot.personas.draft import USUAL_EMOTIONS, read_percent

    return {
        name: _ask(f"{name.capitalize()}, in percent", read_percent, str(usual))
        for name, usual in USUAL_EMOTIONS.items()
    }


def _ask(question: str, read: Callable[[str], ValueT], default: str | None = None) -> ValueT:
    while True:
        try:
            return read(typer.prompt(question, default=default))
        except UserError as error:
            print(f"  {error}", file=sys.stderr)


def _say_how_to_use(path: Path, config: "Config") -> None:
    preset = path.stem
    variable = f"{preset.upper()}_TOKEN" if re.fullmatch("[a-z]+", preset) else "SECOND_TOKEN"
    where = config.path or "config.yaml (`chimein init` writes one)"
    print(
        f"Wrote {path}. Read it, and edit what you like.\n"
        f"To use it, set `preset: {preset}` under `personas` in {where}, and try it with `chimein chat`.\n"
        f"To run it beside another, give it a bot account of its own and add: "
        f"- {{preset: {preset}, token_env: {variable}}}"
    )
