"""Reads a member's request about a reminder: from a chat message, or from the fields of a command or a tool call."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.base.translation import mark
from bot.domain import member as requests
from bot.domain.day import Day
from bot.domain.events import Message
from bot.domain.member import Asker, ReminderRequest, SetReminder, TimeQuestion
from bot.domain.when import EVERY_DAY, MONTHLY, NO_SUCH_REPEAT, WEEKLY, Change, When
from bot.text.mentions import concealed, revealed
from bot.text.orders import POLITE, without_courtesies
from bot.text.times.changes import read_change, stated_zone
from bot.text.times.due import ASK_WHEN
from bot.text.times.other_languages import as_english, read_any_time
from bot.text.times.sentence import read_time, split_request
from bot.text.times.vocabulary import CLOCK, DAY_WORD, MONTH, NAMES_A_TIME, TIME_WORD, UNIT, respelt
from bot.text.words import fold, own_text, word_set, words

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

LONGEST_TEXT, LONGEST_TIME = 500, 100
REPEATS = {"hourly": "1h", "daily": EVERY_DAY, "weekly": WEEKLY, "monthly": MONTHLY}
UNREAD = mark("I can't read that as a time. Say it like `in 20m`, `tomorrow 9am`, `3 jan 18:30` or `every monday 9am`.")
_FILLERS = word_set("the one please pls thanks thx yes yeah ok okay oh um uh sorry i mean meant no actually then")
_BY_POSITION = {"first": 0, "former": 0, "earlier": 0, "this": 0, "second": -1, "latter": -1, "later": -1, "next": -1}
_POINTS = re.compile(r"\b(?:this|that|it)(?: message| one| post)?\b", re.IGNORECASE)
_BY_HALF = {"am": "morning", "pm": "evening"}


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


def reminder_from_fields(
    asker: Asker, day: Day, when: str, text: str, repeat: str | None = None, for_all: bool = False
) -> SetReminder:
    """Builds a SetReminder from a command's or tool's fields. `repeat` is a key of `REPEATS`; `text` is not parsed."""
    time = (read_any_time(when) if len(when) <= LONGEST_TIME else None) or When(doubt=UNREAD)
    if repeat and not time.every:
        time = replace(time, every=REPEATS[repeat]) if repeat in REPEATS else replace(time, doubt=NO_SUCH_REPEAT)
    return SetReminder(asker, text, time, day, for_all, asker.reply_to)


def read_reminder_request(
    message: Message, persona: str, names: Sequence[str], day: Day, question: TimeQuestion | None, has_recent: bool
) -> ReminderRequest | None:
    """Parses a chat message into a reminder request, or returns None.

    `question` is the open one that it may answer. `has_recent` is whether their reminder was lately set or sent here.
    """
    asker = Asker(persona, message.place, message.author, message.name, message.id, message.reply_to)
    text, closing = without_courtesies(message.text, [persona, *names])
    is_request = asks_for_reminder(text)
    if len(message.text) > LONGEST_TEXT + LONGEST_TIME:  # it will be refused, so its time is not read
        return SetReminder(asker, message.text, When(), day) if is_request else None
    said = text + "?" * ("?" in closing and not POLITE.search(text))
    if zone := stated_zone(said):
        name, rest = zone
        then = None
        if asks_for_reminder(rest) or (question and not question.is_offer):
            then = read_reminder_request(replace(message, text=rest), persona, names, day, question, has_recent)
        return requests.SetTimezone(asker, name, then)
    change = read_change(said)
    if question and not is_request:
        is_about_another = change and (change.shift or change.which is not None)
        if not (is_about_another or (change and change.cancels and question.is_offer)):
            return _answer(asker, question, text, change)
    if change and (has_recent or not is_request):
        return requests.ChangeReminder(asker, change, day, reminder=message.reminder)
    if not is_request:
        return None
    if asked := REQUEST.search(text):
        when, what = _time_and_text(asked, closing)
        # A reply to the persona is mostly just a way to address it.
        about = message.reply_to if not message.replied_persona or _POINTS.search(what) or not what else 0
        return SetReminder(
            asker, "" if about and _POINTS.fullmatch(what) else what, when, day, is_for_all(asked), about
        )
    if not lists_reminders(text) and (cancels := CANCELS.search(text)):
        return requests.CancelReminder(asker, " ".join(words(revealed(f"{cancels['before']} {cancels['after']}"))))
    return requests.ListReminders(asker)


def _answer(asker: Asker, question: TimeQuestion, text: str, change: Change | None) -> ReminderRequest:
    """Completes a request with the answer to its question. Words that give no time lead to the same question again."""
    asker, typed, text = replace(asker, language=question.request.asker.language), text, as_english(text)
    request = replace(question.request, asker=asker)
    said = [word for word in words(fold(text)) if word not in _FILLERS and word != "in"]
    if DECLINES.fullmatch(" ".join(words(fold(text)))):
        return requests.DropQuestion(asker, is_set=request.replaces is not None)
    if chosen := _chosen(question.choices, said, is_yes(text)):
        return replace(chosen, asker=asker)
    if len(said) == 1 and said[0] in _BY_HALF:
        text = _BY_HALF[said[0]]
    plain = " ".join(word for word in text.split() if fold(word).strip(",.!") not in _FILLERS)
    when = read_time(plain) or read_any_time(typed) or (change and change.when) or split_request("", text)[0]
    if when == When():
        return request if question.choices else replace(request, when=replace(request.when, doubt=ASK_WHEN))
    when = request.when.amended(when)
    if not (when.names_day or when.is_exact or when.every) and (day := DAY_WORD.search(respelt(request.text).text)):
        when = replace(when, left_over=day[0])  # "tomorrow after work", and then "6pm"
    return replace(request, when=when)


def _time_and_text(asked: re.Match[str], closing: str) -> tuple[When, str]:
    text = asked.string
    before, after = text[: asked.start()].rpartition("\n")[2], text[asked.end() :]
    when, what = split_request(before, f"{asked['length'] or ''} {after}")
    if (asked["thing"] or "").lower() == "timer" and len(when.minutes or ()) > 1:  # "1:30" may be how long
        return When(), after.strip()
    if what and text.endswith(what) and re.match(r" (?!pl)\w", closing, flags=re.IGNORECASE):  # "to tell her thanks"
        what += closing.rstrip(" ,.?!")
    return when, what


def _chosen(choices: dict[str, SetReminder], said: list[str], agrees: bool) -> SetReminder | None:
    offered = list(choices.values())
    if len(offered) == 1 and agrees:
        return offered[0]
    if len(offered) > 1 and len(said) == 1 and said[0] in _BY_POSITION:
        return offered[_BY_POSITION[said[0]]]
    named = [request for label, request in choices.items() if said and set(said) <= set(words(fold(label)))]
    return named[0] if len(named) == 1 else None
