"""Mood files for tests that compare what was sent with what the model wrote."""

import yaml

from bot.config.files import packaged_folder


def write_moods_without_typos(folder):
    """Every shipped mood, as any of them can be drifted into. One that the test has written stays."""
    (folder / "moods").mkdir(exist_ok=True)
    for shipped in (packaged_folder() / "moods").glob("*.yaml"):
        mood = yaml.safe_load(shipped.read_bytes())
        mood["delivery"]["typo_chance"] = 0
        if not (own := folder / "moods" / shipped.name).exists():
            own.write_text(yaml.safe_dump(mood))
