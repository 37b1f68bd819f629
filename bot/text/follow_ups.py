"""Detects a message that continues a conversation with a persona without naming it, by a points heuristic."""

import re
from collections.abc import Sequence

from bot.domain.brief import Line
from bot.text.names import calls_a_member
from bot.text.words import content_words, has_question_mark, own_text, speaks_to_the_room, words

RECENT_S = 600
POINTS_NEEDED = 4.5
FADE_S = 150  # a point is lost for each
LINES_PER_POINT = 2  # and for each so many lines by others in between
LONG_WORDS = 15  # a long message tends to open a subject
SMALL_ROOM_VOICES = 4
BUSY_ROOM_VOICES = 7
LINES_FOR_SUBJECT = 3
LINES_FOR_PAIR = 4

_ANSWER_OPENING = re.compile(
    r"(?:y(?:es|ea|eah|ep|up|a)|no|nope|nah|not|ok|okay|k|oh+|ah+|thanks?|thx|ty|cool|nice|sure|right|true|lol|lmao|np"
    r"|(?:ha)+h?|hehe?|hm+|well|but|because|it|its|that|thats|why|really|same|exactly|agreed|maybe|probably|me|mine"
    r"|i (?:did|do|have|know|see|dont|didnt|havent|tried|will|am|think|guess|agree))\b"
)
_YOU = frozenset({"you", "u", "your", "youre"})


def follows_up(lines: Sequence[Line], message: Line, persona: str) -> bool:
    """Whether `message` continues a conversation with the persona. `lines` are those before it, oldest first."""
    own = [index for index, line in enumerate(lines) if line.persona == persona and line.text]
    if not own or message.at - lines[own[-1]].at > RECENT_S or not message.text:
        return False
    if _has_turned_away(lines, own[-1], message, persona):
        return False
    points = _for_turn(lines, own, message) + _for_words(lines, own, message)
    return points >= POINTS_NEEDED and not calls_a_member(lines, message)


def _has_turned_away(lines: Sequence[Line], last: int, message: Line, persona: str) -> bool:
    if speaks_to_the_room(message.text):
        return True
    for line in (*lines[last + 1 :], message):
        if line.author == message.author and (line.addressees or line.to_personas - {persona}):
            return True
        if line.persona not in (None, persona) and message.author in line.addressees:
            return True
    return False


def _for_turn(lines: Sequence[Line], own: list[int], message: Line) -> float:
    """Returns the points for turn-taking: who spoke to whom, and how recently."""
    member, last, since = message.author, lines[own[-1]], lines[own[-1] + 1 :]
    between = [line for line in since if line.author != member]
    points = -(message.at - last.at) / FADE_S - len(between) / LINES_PER_POINT
    if to_member := [index for index in own if member in lines[index].addressees]:
        points += 3  # it has been talking to them
        if all(line.author != member for line in lines[to_member[-1] :]):
            points += 5  # and they have yet to answer
    if last.addressees and member not in last.addressees:
        points -= 2
    elif not since:
        points += 3  # straight after its line
    carries_on = len(between) < len(since)  # from a line of their own
    just_the_two = {line.author for line in lines[-LINES_FOR_PAIR:]} == {member, last.author} and not between
    if just_the_two and (not carries_on or has_question_mark(message.text)):
        points += 2
    elif carries_on:
        points -= 3
    if between and member in between[-1].addressees:
        points -= 8  # they owe somebody else an answer, and more freshly
    voices = len({line.author for line in lines if message.at - line.at <= RECENT_S})
    if voices > SMALL_ROOM_VOICES:
        points -= 3 if voices <= BUSY_ROOM_VOICES else 4.5  # a crowd has several conversations at once
    elif between and not between[-1].addressees:
        points -= 6  # a small room has one, and somebody else has its last word
    return points


def _for_words(lines: Sequence[Line], own: list[int], message: Line) -> int:
    said = words(own_text(message.text))
    subject = content_words(message.text)
    asked = has_question_mark(own_text(lines[own[-1]].text))
    points = 0
    if any(subject & content_words(lines[index].text) for index in own[-LINES_FOR_SUBJECT:]):
        points += 3
    if _ANSWER_OPENING.match(" ".join(said[:2])):
        points += 3 if asked and own[-1] == len(lines) - 1 else 2
    if not _YOU.isdisjoint(said):
        points += 1
    if asked:
        points += 2
    if len(said) > LONG_WORDS:
        points -= 2
    return points
