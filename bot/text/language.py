"""Identifies the language that a member writes in."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from bot.domain.brief import Brief
from bot.text.names import without_names
from bot.text.words import own_text

HELPLINES = "findahelpline.com"
# Short English lines often look like another language, so that one must also be this many times as likely as English.
SURE, SURE_ODDS = 0.7, 50
LIKELY, LIKELY_ODDS = 0.5, 10
SAMPLE_CHARACTERS = 600


@dataclass(frozen=True, slots=True)
class Language:
    name: str
    help: str
    sympathy: str
    help_in_case: str
    bot: str


def language_of(brief: Brief, *, must_choose: bool = False) -> Language | None:
    """Detects the language of the lines being answered, or else of the room. None if unsure. The first call blocks."""
    focus = [line.text for line in brief.focus]
    room = [line.text for line in reversed(brief.lines) if not line.persona and line not in brief.focus]
    for texts in (focus, [*focus, *room]):
        sample = without_names(" ".join(texts)[:SAMPLE_CHARACTERS], brief.persona.names, "")
        ranking = identifier().rank(f" {own_text(sample)} ".encode(errors="replace"))
        (code, chance), english = ranking[0], dict(ranking)["en"]
        if chance >= (SURE if code == "en" else max(LIKELY, SURE_ODDS * english)):
            return _languages()[code]
    return _languages()[code] if must_choose and (chance > LIKELY or chance >= LIKELY_ODDS * english) else None


def nearest_language(brief: Brief) -> Language:
    """Returns the likeliest supported language, falling back to the place's. The first call blocks."""
    own = _languages().get(brief.language.partition("_")[0], _languages()["en"])
    return language_of(brief, must_choose=brief.language == "en") or own


@cache
def _languages() -> dict[str, Language]:
    listed = yaml.safe_load(Path(__file__).with_name("languages.yaml").read_bytes())
    return {code: Language(**fields) for code, fields in listed.items()}


@cache
def identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    loaded = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    loaded.set_languages(list(_languages()))
    return loaded
