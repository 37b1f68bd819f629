"""The example sentences that define each cue: the shipped ones, and what an admin adds."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import yaml

from bot.config.cue_file import ORDINARY, CueFile, shipped_cue_files

USUAL = 0.5  # halfway between the examples for and against


@dataclass
class Examples:
    positive: list[str]
    negative: list[str]
    threshold: float
    ordinary: list[str] = field(default_factory=list)  # the ordinary lines that do not fit this cue


def load_examples(added: Mapping[str, CueFile]) -> dict[str, Examples]:
    """Loads the shipped examples for each cue and merges in an admin's, which win any conflict."""
    # The base loader leaves `no` and `42` as text.
    files = {name: yaml.load(path.read_bytes(), yaml.CBaseLoader) for name, path in shipped_cue_files().items()}
    groups = files.pop(ORDINARY)
    cues = {
        name: Examples(file["for"], file["against"], float(file.get("threshold", USUAL)))
        for name, file in files.items()
    }
    for group in groups:
        for name, cue in cues.items():
            (cue.positive if name in group["fits"] else cue.ordinary).extend(group["lines"])
    for name, file in added.items():
        cue, overruled = cues[name], {text.lower() for text in file.against}
        cue.positive = [*(text for text in cue.positive if text.lower() not in overruled), *file.for_]
        cue.negative += file.against
        cue.threshold = file.threshold or cue.threshold
    return cues
