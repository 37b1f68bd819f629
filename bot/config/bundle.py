"""The `Config` class: everything loaded from one config folder."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from zoneinfo import ZoneInfo

from bot.config.cue_file import CueFile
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
    folder: Path  # where .env, moods/, personas/ and cues/ are looked for
    data_dir: Path
    cues: Mapping[str, CueFile] = field(default_factory=dict)  # added to the shipped ones

    @property
    def persona_names(self) -> tuple[str, ...]:
        return tuple(name for persona in self.personas.values() for name in persona.names)
