"""Describes a friendship for a prompt: its tone, and any language practice."""

from bot.config.friendship import Relationship
from bot.domain.brief import Brief, Recollection, Warmth
from bot.text.prompt_safe import one_line
from bot.writer.talk import label

PHRASE_TOKENS = 70

_RELATIONSHIPS = {
    Relationship.INSEPARABLE: "You two talk all the time, so skip the formalities.",
    Relationship.CLOSE_FRIEND: "You two are close friends.",
    Relationship.FRIEND: "You two are friends.",
    Relationship.JUST_MET: "You two have only just met, so presume nothing.",
}
_WARMTHS = {
    Warmth.RESERVED: "Keep it light and undemanding.",
    Warmth.EASY: "Be relaxed and friendly.",
    Warmth.FOND: "You are fond of them, and it shows, but never as romance or need.",
}


def tone(brief: Brief) -> str:
    friendship = brief.friendship
    return f"{_RELATIONSHIPS[friendship.relationship]} {_WARMTHS[friendship.warmth]}" if friendship else ""


def phrases_of(brief: Brief) -> list[str]:
    """Returns the friend's practice phrases, cleaned for a prompt. Empty outside DMs, since they come from a DM."""
    phrases = brief.friendship.phrases if brief.friendship and not brief.server else ()
    return [one_line(phrase.replace('"', "").replace("\\", ""), PHRASE_TOKENS) for phrase in phrases]


def practice_note(brief: Brief) -> str:
    if not (brief.friendship and (language := brief.friendship.language)):
        return ""
    parts = [f"They are learning {language}: mix in a few easy words of it."]
    if phrases := phrases_of(brief):
        listing = " or ".join(f'"{phrase}"' for phrase in phrases)
        parts.append(f"Use {listing} as part of what you say{', if it fits' if not brief.unprompted else ''}.")
    return " ".join([*parts, "Never quiz them or point out a mistake unless they ask."])


def thread_of(brief: Brief) -> Recollection:
    return brief.thread or Recollection("")


def friend_name(brief: Brief) -> str:
    """Returns the friend's speaker label. Falls back to the memory's teller, as a restart loses the transcript."""
    name = brief.member_name or thread_of(brief).teller
    return label(name, brief) if name else ""
