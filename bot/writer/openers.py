"""Extra repairs and checks for the drafts of check-ins and shares."""

import re

from bot.domain.brief import Brief
from bot.text.names import names
from bot.text.words import gist, runs_of, stems
from bot.writer.notes import friend_name, thread_of

COPIED_WORDS = 8  # in a row from a feed item

# Wider than what is removed from other drafts, and inside code too. Node.js and its kin are names.
_ANY_LINK = re.compile(r"://|\bmailto:|<[#/]|\w[.。](?!js\b)[^\W\d_]{2,}|\b\d+(?:\.\d+){3}\b", re.IGNORECASE)
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


def name_the_friend(text: str, brief: Brief) -> str:
    """Prefixes a check-in in a channel with the friend's name if it lacks it, since nobody is pinged."""
    name = friend_name(brief) if brief.server else ""
    if not (name and text) or names(text, name) or name in text.split():
        return text
    keeps_capital = re.match(r"I\b", text) or text.split()[0].rstrip(",.!?") in thread_of(brief).text
    return f"{name}, {text if keeps_capital else text[0].lower() + text[1:]}"


def keep_one_line(text: str, brief: Brief) -> str:
    return text.partition("\n")[0]


def misses_its_reason(text: str, brief: Brief) -> bool:
    if brief.thread:
        return (stems(thread_of(brief).matter) - stems(brief.member_name)).isdisjoint(stems(text))
    # A phrase may come back in another person or tense, so half of its words will do.
    phrases = map(gist, brief.friendship.phrases if brief.friendship else ())
    return not any(
        phrase in gist(text) or 2 * len(stems(phrase) & stems(gist(text))) >= max(len(stems(phrase)), 1)
        for phrase in phrases
    )


def holds_a_link(text: str, brief: Brief) -> bool:
    return bool(_ANY_LINK.search(re.sub(r"[*_~|`\\\u200b]", "", text)))


def invents_a_figure(text: str, brief: Brief) -> bool:
    known = " ".join([brief.detail, *(f"{line.name} {line.text}" for line in brief.lines)])
    return not set(_NUMBER.findall(text)) <= set(_NUMBER.findall(known))


def copies_the_feed(text: str, brief: Brief) -> bool:
    """Whether the draft copies a run of words from the feed item, whose author must not dictate what the bot says."""
    said = gist(text).split()
    length = min(len(said), COPIED_WORDS)
    if length < 3:
        return False
    return not runs_of(said, length).isdisjoint(runs_of(gist(brief.detail).split(), length))
