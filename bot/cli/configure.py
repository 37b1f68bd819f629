"""`chimein init`, `check`, `cues` and `model`: the commands that write or inspect the config."""

import io
import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from bot.base.errors import UserError
from bot.cli.options import ConfigOption, open_config
from bot.config.files import CONFIG_NAME, find_config, named_files, packaged_folder


def init(config: ConfigOption = None) -> None:
    """Write an editable config.yaml, moods and personas. Files that exist are kept."""
    target = config.expanduser() if config else find_config(Path()) or Path(CONFIG_NAME)
    if target.is_dir():
        raise UserError(f"{target} is a folder; name the file, as in --config {target / CONFIG_NAME}")
    _copy(packaged_folder() / CONFIG_NAME, target)
    for kind in ("moods", "personas"):
        own = named_files(target.parent / kind)
        for name, source in named_files(packaged_folder() / kind).items():
            _copy(source, own.get(name, target.parent / kind / source.name))
    print(f"Edit them, then try them with: chimein check{f' --config {config}' if config else ''}")


def _copy(source: Path, target: Path) -> None:
    try:
        if target.exists():
            print(f"kept   {target}")
            return
        target.parent.mkdir(parents=True, exist_ok=True)
        with target.open("xb") as file:
            file.write(source.read_bytes())
    except OSError as error:
        raise UserError(f"cannot write {target}: {error.strerror}. Choose another place with --config.") from None
    print(f"wrote  {target}")


def check(config: ConfigOption = None) -> None:
    """Validate the config, moods, personas and cues, offline. Exits with 0, or with 2 on a mistake."""
    from bot.config.secrets import read_secret
    from bot.docs.library import DocsSource

    loaded = open_config(config)
    settings = loaded.settings
    docs = [source for source in map(DocsSource, settings.all_docs()) if not source.is_address]
    for source in docs:
        try:
            source.read_files(loaded)
        except UserError as error:
            raise UserError(f"{source.name}: {error}") from None

    def secret_state(name: str) -> str:
        return f"{name} is {'set' if read_secret(loaded, name) else 'not set'}"

    models = []
    for llm in settings.llm.models:
        model = f"{llm.model} at {llm.base_url}" if llm.base_url else llm.gguf or llm.model or "built in"
        models.append(f"{model}; {secret_state(llm.api_key_env)}" if llm.api_key_env else model)
    modes = [
        channel.mode or "unchanged" for server in settings.servers.values() for channel in server.channels.values()
    ]
    rows = [
        *(
            ("persona", f"{loaded.personas[entry.preset].name}, {entry.mood}; {secret_state(entry.token_env)}")
            for entry in settings.personas
        ),
        ("moods", ", ".join(sorted(loaded.moods))),
        ("added cues", ", ".join(loaded.cues) or "none"),
        *(("fallback" if place else "model", model) for place, model in enumerate(models)),
        ("awake", f"{settings.waking_hours}, {settings.timezone or loaded.default_zone}"),
        ("language", settings.language or "not chosen"),
        ("banter", settings.banter),
        ("default mode", settings.default_mode),
        ("overrides", f"servers: {len(settings.servers)}, channels: {len(modes)}"),
        *(("channels", f"{mode}: {modes.count(mode)}") for mode in dict.fromkeys(modes)),
        *(("docs", f"{source.where}: {len(source.sections):,} sections") for source in docs),
        ("data", loaded.data_dir),
    ]
    print(f"{loaded.path} is valid." if loaded.path else "There is no config.yaml here, so the defaults apply.")
    for label, value in rows:
        print(f"  {label:<14}{value}")


def cues(
    config: ConfigOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one array of names for each line.")] = False,
) -> None:
    """Show the cues that it reads in each line on standard input."""
    from bot.config.load import load_config
    from bot.cues.reader import fit_cues, read_cues

    loaded = load_config(config)
    model = fit_cues(loaded.cues)
    if sys.stdin.isatty():
        print("Type a message and press Enter. Ctrl+C ends.", file=sys.stderr)
    for line in io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8-sig", errors="replace"):
        text = line.rstrip("\n")
        names = sorted(read_cues(model, [text], loaded.persona_names)[0])
        print(json.dumps(names) if as_json else f"{', '.join(names) or '-'}\t{text}", flush=True)


def model(config: ConfigOption = None) -> None:
    """Choose the language model, try it, and save the choice."""
    from bot.cli.choose_model import choose_model
    from bot.config.load import load_config

    choose_model(load_config(config))
    print("A bot that is running takes up another model when you restart it.")
