"""Reads a config file, with the moods, personas and cues beside it, into one `Config`."""

from collections.abc import Callable, Iterable
from pathlib import Path
from zoneinfo import ZoneInfo

import platformdirs
import tzlocal

from bot.base.errors import UserError
from bot.config.bundle import ORDINARY, Config, CueFile, shipped_cue_files
from bot.config.crosscheck import beside, check_llm, check_mcp_servers, check_personas, local_gguf
from bot.config.files import CONFIG_NAME, find_config, named_files, packaged_folder
from bot.config.mood import Mood
from bot.config.persona import Persona
from bot.config.problems import ConfigError, Problem, suggest
from bot.config.reader import read_document, read_yaml
from bot.config.settings import Settings
from bot.config.shape import Location

# A check that needs a higher layer: it gives each place in config.yaml that is wrong, and why.
ConfigCheck = Callable[[Config], Iterable[tuple[Location, str]]]


def no_check(_: Config) -> tuple[()]:
    return ()


def load_config(
    path: Path | None = None, *, default_zone: ZoneInfo | None = None, check: ConfigCheck = no_check
) -> Config:
    """Loads and validates the config. Defaults: ./config.yaml (else the packaged one) and the host's time zone."""
    if path is None:
        return load_folder(Path.cwd(), find_config(Path.cwd()), default_zone, check)
    path = beside(Path.cwd(), path)
    if not path.exists():
        raise UserError(f"{path} does not exist. Check the path, or create it with: chimein init --config {path}")
    return load_folder(path.parent, path, default_zone, check)


def load_folder(
    folder: Path, path: Path | None, default_zone: ZoneInfo | None, check: ConfigCheck = no_check
) -> Config:
    source = path or packaged_folder() / CONFIG_NAME
    document = read_document(source, Settings)
    moods, presets = read_moods(folder), read_personas(folder)
    if problems := [
        *check_personas(document, presets, moods),
        *check_llm(document, folder),
        *check_mcp_servers(document),
    ]:
        raise ConfigError(str(source), problems)
    settings = document.value
    if settings.llm.gguf and (gguf := local_gguf(settings.llm.gguf, folder)):
        settings = settings.model_copy(update={"llm": settings.llm.model_copy(update={"gguf": str(gguf)})})
    config = Config(
        settings=settings,
        moods=moods,
        personas={entry.preset: presets[entry.preset] for entry in settings.personas},
        default_zone=default_zone or _host_zone(settings),
        path=path,
        folder=folder,
        data_dir=beside(folder, settings.data_dir) if settings.data_dir else _default_data_dir(),
        cues=read_cue_files(folder),
    )
    if problems := [Problem(document.line_of(*where), cause) for where, cause in check(config)]:
        raise ConfigError(str(source), problems)
    return config


def read_moods(folder: Path) -> dict[str, Mood]:
    files = _with_packaged(folder, "moods")
    if "auto" in files:
        raise UserError(f"{files['auto']}: '/mood auto' lets the mood drift, so no mood can have that name; rename it")
    return {name: read_yaml(path, Mood) for name, path in files.items()}


def read_personas(folder: Path) -> dict[str, Persona]:
    """Loads every persona preset, packaged or in `folder`, whether in use or not."""
    return {name: read_yaml(path, Persona) for name, path in _with_packaged(folder, "personas").items()}


def read_cue_files(folder: Path) -> dict[str, CueFile]:
    files, known = named_files(folder / "cues"), shipped_cue_files().keys() - {ORDINARY}
    for name, path in files.items():
        if name not in known:
            hint = suggest(name, sorted(known), cutoff=0.75)
            raise UserError(f"{path}: a cue file is named after the cue that it adds to; {hint}")
    return {name: read_yaml(path, CueFile) for name, path in files.items()}


def _with_packaged(folder: Path, kind: str) -> dict[str, Path]:
    return named_files(packaged_folder() / kind) | named_files(folder / kind)


def _default_data_dir() -> Path:
    # A subfolder: on macOS and Windows the data and config folders are one, and the key must stay outside the data.
    return platformdirs.user_data_path("chimein", appauthor=False) / "data"


def _host_zone(settings: Settings) -> ZoneInfo:
    try:
        return tzlocal.get_localzone()
    except (LookupError, ValueError, OSError):
        if settings.timezone:
            return settings.timezone
        raise UserError("cannot tell this machine's time zone; set one in the config, like timezone: UTC") from None
