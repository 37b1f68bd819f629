"""Checks that reject a draft. Each returns True if the draft must not be sent."""

import re

from bot.domain.brief import Brief
from bot.text import markup
from bot.text.blocklist import is_blocked
from bot.text.language import HELPLINES
from bot.text.topic import stems
from bot.text.words import has_question_mark
from bot.writer.cleanup import LINK, on_prose
from bot.writer.notes import DECLINE
from bot.writer.talk import is_own

_INSULT = (
    r"(?:idiot|moron|loser|pig|creep|freak|jerk|failure|stupid|dumb|ugly|fat|disgusting|worthless|pathetic|useless"
    r"|trash|garbage|the worst)"
)


def is_empty(text: str, brief: Brief) -> bool:
    return not text.strip(" \n\t.,:;-*_`\"'\u200b") or text.casefold() in ("null", "undefined")


def holds_markup(text: str, brief: Brief) -> bool:
    """Whether the draft has model markup or a raw mention, which a repair can create by joining two halves."""
    return markup.holds_markup(text) or bool(re.search(r"<@[!&]?\d+>", markup.CODE.sub(" ", text)))


def invents_a_link(text: str, brief: Brief) -> bool:
    """Whether the draft has a link that the model was not shown. The bare domain of a shown link is allowed."""
    lines = (*brief.lines, *brief.focus, *brief.replied_to)
    sources = [line.text for line in lines]
    sources += [*(excerpt.text for excerpt in brief.excerpts), *brief.memories, *brief.writing.house_rules]
    sources += [brief.setting.topic, HELPLINES]
    known = {address for source in sources for address in _addresses(source)}
    known |= {address.partition("/")[0] for address in known}
    return not known.issuperset(_addresses(markup.CODE.sub(" ", text)))


def declines(text: str, brief: Brief) -> bool:
    in_prose = on_prose(text, lambda prose: prose.casefold().replace(DECLINE, "")) != on_prose(text, str.casefold)
    return in_prose or text.strip("*`[]()<>. ").casefold() == DECLINE.strip("[]")


def only_repeats(text: str, brief: Brief) -> bool:
    """Whether every content word of a draft comes from one line of the talk, one example or one memory."""
    others = [line.text for line in (*brief.lines, *brief.focus)] + [each.reply for each in brief.persona.examples]
    if has_question_mark(text):  # asking about something takes its words
        others = list(filter(has_question_mark, others))
    said = stems(text)
    return bool(said) and any(
        said <= stems(other) and len(text) > len(other) / 2 for other in (*others, *brief.memories)
    )


def hits_the_blocklist(text: str, brief: Brief) -> bool:
    return is_blocked(text, brief.writing)


def insults_a_member(text: str, brief: Brief) -> bool:
    """Whether the draft calls somebody a name, as in "you're an idiot". Off when the built-in blocklist is off."""
    names = {"you", brief.member_name, *(line.name for line in brief.lines if not is_own(line, brief))}
    who = "|".join(re.escape(name) for name in names if name)
    pattern = rf"(?<!\w)(?:{who})(?:['’]re|['’]s| is| are| looks?) (?:(?!not |no |never )\w+,? ){{0,3}}{_INSULT}s?\b"
    return brief.writing.builtin_blocklist and bool(re.search(pattern, text, re.IGNORECASE))


def _addresses(text: str) -> list[str]:
    links = (link.rstrip(".,!?:;/*_|~\"'") for link in LINK.findall(text))
    return [re.sub(r"^(?:https?://)?(?:www\.)?", "", link, flags=re.IGNORECASE) for link in links]
