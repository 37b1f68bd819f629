"""The `Config` class, which is everything loaded from one config folder, and the schema of a cue file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated
from zoneinfo import ZoneInfo

from pydantic import Field

from bot.config.files import packaged_folder
from bot.config.mood import Mood
from bot.config.persona import Persona
from bot.config.settings import Section, Settings

ORDINARY = "ordinary"  # the shipped file of everyday lines, which is no cue
MOST_EXAMPLES = 200  # in each list; every one is encoded, and the fitting grows with their square
LONGEST_EXAMPLE = 300

Sentences = Annotated[tuple[Annotated[str, Field(max_length=LONGEST_EXAMPLE)], ...], Field(max_length=MOST_EXAMPLES)]


class CueFile(Section):
    """An admin's extra examples and threshold for the shipped cue of the same name."""

    for_: Sentences = Field((), alias="for")
    against: Sentences = ()
    threshold: Annotated[float, Field(gt=0, le=1)] | None = None


def shipped_cue_files() -> dict[str, Path]:
    return {path.stem: path for path in sorted((packaged_folder() / "cues").glob("*/*.yaml"), key=lambda p: p.stem)}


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
