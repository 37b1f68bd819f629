"""Detects a message that asks for a reminder, or answers "when?". It does not parse the time itself."""

import re

from bot.text.mentions import concealed
from bot.text.times.vocabulary import CLOCK, MONTH, NAMES_A_TIME, TIME_WORD, UNIT, respelt
from bot.text.words import own_text, word_set, words

LONGEST_ANSWER_WORDS = 10

REQUEST = re.compile(
    r"\b(?:(?:remind|remid|remnd|rmind|reming|remidn|remine|reminde)"
    r"(?: ?me|(?P<group> (?:us(?: all| both)?|all of us|@?every(?:one|body)(?: here)?|@here|y'?all"
    r"|(?:the|this) (?:group|channel|chat|server))))(?: again| please| pls)?"
    r"|(?:set|add|create|make|start|put)(?: me| up| on)? (?:an? )?(?P<length>(?:[\w.-]{1,12} ){1,2}?(?=timer))?"
    r"(?P<thing>reminder|timer|alarm)(?: for (?:me|(?P<all>us|everyone)))?(?: for)?"
    r"|(?:don'?t|don’t|do not) let (?:me|(?P<us>us)) forget"
    r"|(?P<nudge>(?:ping|nudge|poke|alert|notify|wake) me(?: up)?))\b",
    re.IGNORECASE,
)
CANCELS = re.compile(
    r"\b(?:cancel|delete|remove|clear|stop) (?P<before>(?:\S+ ){0,4}?)remind(?:ers?|ing (?:me|us))\b(?P<after>.*)",
    re.IGNORECASE,
)
DECLINES = re.compile(
    r"(?:no|nope|nah|neither|never ?mind|nvm|cancel|forget|keep|leave|thats fine|its fine)"
    r"(?: (?:it|that|as|is|thanks|thx|keep|leave|thats|its|fine))*"
)

_LISTS = re.compile(
    r"\b(?:list|show|what are|whats on|see) (?:me |all |of )*(?:my |our )?reminders\b|\breminders do i have\b"
)
_AGREES = re.compile(r"(?:y|yes|yeah|yea|yep|yup|sure|please|do it|do that|go ahead)(?: (?:please|pls|do|it|thanks))*")
_POLITE = re.compile(
    r"\b(?:can|could|would|will|wanna|need|want|like) (?:you|u|ya)(?: to)? (?:\w+ )?$"
    r"|\b(?:dont forget|remember|want|like) to $"
)
# Somebody else does it, or did, or should not.
_NOT_AN_ORDER = re.compile(
    r"\b(?:i|me|you|u|s?he|we|they|these|those|that|which|who|to|not|never|dont|didnt|doesnt|wont|cant|ill|will"
    r"|would|should|does|do|did|someone|somebody|anyone) "
    r"(?:(?:always|really|just|kinda|still|all|both|ever|even|also) )?$"
)
_WANTS_A_FACT = re.compile(
    r"\W*(?:(?:of|about) )?(?:what|whats|who|whos|how|why|which|where|when(?! its [0-9])|whether|if)\b"
)
_WANTS_A_NUDGE = re.compile(r"\W*(?:to|about|abt|that|not to|(?:in|at|on)(?! wh))\b")
_SOME_TIME_TO = re.compile(r"\W*(?=\w)(?!(?:of|the|your|my|his|her|their|our)\b)(?:\S+ ){1,5}to \w")
_OPENS_A_TIME = re.compile(r"\W*(?:(?:in|at|on|the|this|next) ){0,2}")
_PRONOUN_ALONE = re.compile(r"\W*about (?:it|that|this|him|her|them)\W*")
_ANSWER_WORD = re.compile(rf"[0-9]\w*|[ap]m?|(?=..){UNIT}|{MONTH}|former|latter|this|next|mid|t|[fdr]")
_GLUE = word_set(
    "m ish at in on of a an and the every half quarter past to oclock around about from now change time couple "
    "please pls thanks thx yes yeah no ok okay oh um uh sorry i mean meant actually then make move it lets say do "
    "how maybe"
)


def asks_for_reminder(text: str) -> bool:
    """Whether the text asks to set a reminder, or to list or cancel the author's own."""
    if "remind" not in text.lower() and not REQUEST.search(text):
        return False
    said = own_text(text := concealed(text))
    if asked := REQUEST.search(said):
        return _is_order(said[: asked.start()]) and _wants_one(asked)
    cancels = CANCELS.search(said)
    return lists_reminders(text) or bool(cancels and _is_order(said[: cancels.start()]) and _is_theirs(cancels))


def is_for_all(asked: re.Match[str]) -> bool:
    return any(asked.group("group", "all", "us"))


def lists_reminders(text: str) -> bool:
    return bool(_LISTS.search(own_text(text)))


def reads_as_time(text: str) -> bool:
    """Whether the text looks like a short answer to a question about a reminder's time, including yes or no."""
    said = re.sub(r"(?<!\S)@[^\W0-9]\S*", " ", own_text(concealed(text).replace("`", "")))
    found = words(said := respelt(said).text)
    if len(found) > LONGEST_ANSWER_WORDS:
        return False
    if is_yes(said) or DECLINES.fullmatch(" ".join(found)):
        return True
    rest = [word for word in found if word not in _GLUE]
    others = sum(not (_ANSWER_WORD.fullmatch(word) or TIME_WORD.fullmatch(word)) for word in rest)
    return others < len(rest) and others <= (2 if re.search(CLOCK, said) else 0)  # such as a name or a zone


def answers_an_offer(text: str) -> bool:
    """Whether the text clearly answers an offer to move a reminder. Strict, so "night!" or "1 sec" does not."""
    said = " ".join(words(own_text(text)))
    plain = (
        is_yes(text)
        or DECLINES.fullmatch(said)
        or re.search(rf"(?:the|in|to|tomorrow) morning|morning (?:please|pls|is)|^yes|{CLOCK}", own_text(text))
    )
    return bool(plain) and reads_as_time(text)


def is_yes(text: str) -> bool:
    return bool(_AGREES.fullmatch(" ".join(words(own_text(text)))))


def _wants_one(asked: re.Match[str]) -> bool:
    rest = respelt(asked.string[asked.end() :]).text
    if _WANTS_A_FACT.match(rest):
        return False
    lead = _OPENS_A_TIME.match(rest)
    starts = range(lead.end() + 1 if lead else 0)
    opens_with_time = any(TIME_WORD.match(rest, at) for at in starts)
    if asked["nudge"]:  # "ping me when you are on" and "wake me up inside" are talk
        return opens_with_time
    names_time = opens_with_time or bool(NAMES_A_TIME.search(respelt(asked.string).text))
    if asked["thing"] in ("timer", "alarm"):  # "make a timer" is as likely about code
        return asked[0].startswith(("set", "start", "put")) and (names_time or not re.search("[a-z]", rest))
    if asked["thing"] or names_time:
        return True
    return bool(_WANTS_A_NUDGE.match(rest) or _SOME_TIME_TO.match(rest) or re.match(r"\W*[0-9]", rest))


def _is_order(before: str) -> bool:
    before = before[-60:]
    return bool(_POLITE.search(before)) or not _NOT_AN_ORDER.search(before)


def _is_theirs(cancels: re.Match[str]) -> bool:
    """Whether a `CANCELS` match means a real reminder, unlike "stop reminding me of my ex" or "…about it"."""
    names_it = _WANTS_A_NUDGE.match(cancels["after"]) and not _PRONOUN_ALONE.fullmatch(cancels["after"])
    return "reminder" in cancels[0] or bool(names_it)
