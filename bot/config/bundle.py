"""Everything that was read from one config folder."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from zoneinfo import ZoneInfo

from bot.config.mood import Mood
from bot.config.persona import Persona
from bot.config.settings import Settings


@dataclass(frozen=True, slots=True)
class Config:
    settings: Settings
    moods: Mapping[str, Mood]
    personas: Mapping[str, Persona]  # those in `settings.personas`, by preset, in that order
    default_zone: ZoneInfo  # for places where no `timezone` is set
    path: Path | None  # None when the packaged config is in use
    folder: Path  # where .env, moods/ and personas/ are looked for
    data_dir: Path
