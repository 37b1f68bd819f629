"""The schema of a cue file, and the paths of the shipped ones."""

from pathlib import Path
from typing import Annotated

from pydantic import Field

from bot.config.files import packaged_folder
from bot.config.settings import Section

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
