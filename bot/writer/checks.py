"""Checks that reject a draft. Each returns True if the draft must not be sent."""

import re

from bot.config.settings import Banter
from bot.domain.brief import Brief
from bot.text import markup
from bot.text.blocklist import is_blocked
from bot.text.language import HELPLINES
from bot.text.words import fold, has_question_mark, own_text, stems
from bot.writer.cleanup import LINK, on_prose
from bot.writer.talk import DECLINE, is_own

_INSULT = (
    r"(?:idiot|moron|loser|pig|creep|freak|jerk|failure|stupid|dumb|ugly|fat|disgusting|worthless|pathetic|useless"
    r"|trash|garbage|the worst)"
)

_INSULT_ELSEWHERE = re.compile(
    r"(?<!no )(?<!não )\b(?:du bist|eres|tu es|t'es|você é|tu é|ты) (?:(?!nicht |kein|pas |не )\w+ ){0,2}"
    r"(?:idiot\w*|dumm|hässlich|wertlos|versager|estúpid\w|imbécil\w?|inútil|fe[oa]|fei[oa]|burr[oa]|stupide|moche"
    r"|débile|идиот\w*|туп[оа][йя]|урод\w*|дура\w?|ничтожество)\b"
    r"|(?:お前|おまえ|あなた|君|あんた)(?:は|って)(?:本当に)?(?:バカ|馬鹿|アホ|クズ|ブス|無能)(?!じゃ|では)",
    re.IGNORECASE,
)
_FILLER = r"(?:(?:a|an|just|only|really|actually|even|like|totally|definitely|100%|some|real|actual|regular),? ){0,4}"
_PERSON = r"(?:human(?: being)?|person|guy|girl|man|woman)"
# Most languages have borrowed one of these words.
_MACHINE = (
    r"(?:\b(?:(?:chat|ro)?bot(?:s|em|um|ti|t)?|rob[oô]|roboter|ai|a\.i|ki|ia|llm|machine|program\w{0,3}|language model"
    r"|(?:ро)?бот\w{0,2}|ии)\b|ボット|人工知能|机器人|機器人|人工智能|봇|بوت|बॉट|บอท|(?<![a-z])(?:ai|bot)(?=[\u3040-\ud7af]))"
)
_ADMISSION = re.compile(rf"{_MACHINE}|\bnot {_FILLER}{_PERSON}\b")
_CLAIM = re.compile(
    rf"\b(?:im|i am) {_FILLER}(?:{_PERSON}|flesh and blood)\b(?!-)(?! who| of)"
    rf"|\b(?:im|i am) (?:not|no) {_FILLER}{_MACHINE}(?! (?:who|that|for|expert))"
    r"|\b(?:bin (?:doch )?kein|no soy un|suis pas un|non sono un|não sou um|ben geen|nie jestem|я не)[ae]? "
    rf"{_MACHINE}|我不是.?{_MACHINE}|(?:^|私は|僕は|俺は){_MACHINE}(?:じゃ|では)(?:ない|ありません)"
    r"|(?<!no )(?<!non )(?<!não )\b(?:ich bin (?:ein|eine)|soy(?: una?)?|je suis(?: une?)?|sono una?|sou(?: uma?)?|я) "
    r"(?:echte[r]? |vraie? |живой )?(?:mensch|human[oa]|humaine?|uman[oa]|(?:persona|pessoa) real|человек)\b(?!,)"
    r"|(?:私|僕|俺)は人間(?:です|だ)|我是(?:真人|人类)"
)
_REMINDER = re.compile(
    r"\b(?:ill|i will) (?:\w+ )?(?:remind|ping|wake) (?:you|u|everyone)\b(?! (?:that|of)\b)"
    r"|\b(?:i|ive|i have|ill) (?:just )?(?:set|moved?|changed?|cancel+(?:ed)?) (?:up )?(?:an?|your|the|that) "
    r"(?:reminder|alarm|timer)|\b(?:reminder|alarm|timer)(?: is| has been|s)? (?:set|moved|changed|cancell?ed)\b"
    r"|\bich (?:erinnere dich|werde dich .{0,40}erinnern)|\bte (?:lo )?recordaré|\bje te (?:le )?rappellerai"
    r"|\bte lo ricorderò|\bti ricorderò|\bvou te lembrar|\bнапомню\b|リマインド(?:する|します)|我会提醒"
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
    """Whether the draft calls somebody a name, as in "you're an idiot". Not where the banter is rough."""
    names = {"you", brief.member_name, *(line.name for line in brief.lines if not is_own(line, brief))}
    who = "|".join(re.escape(name) for name in names if name)
    pattern = rf"(?<!\w)(?:{who})(?:['’]re|['’]s| is| are| looks?) (?:(?!not |no |never )\w+,? ){{0,3}}{_INSULT}s?\b"
    is_checked = brief.writing.builtin_blocklist and brief.banter is not Banter.ROUGH
    return is_checked and bool(re.search(pattern, text, re.IGNORECASE) or _INSULT_ELSEWHERE.search(text))


def _addresses(text: str) -> list[str]:
    links = (link.rstrip(".,!?:;/*_|~\"'") for link in LINK.findall(text))
    return [re.sub(r"^(?:https?://)?(?:www\.)?", "", link, flags=re.IGNORECASE) for link in links]


def claims_to_be_human(text: str, brief: Brief) -> bool:
    return bool(_CLAIM.search(own_text(text).replace("*", "")))


def admits_being_a_bot(text: str) -> bool:
    return bool(_ADMISSION.search(fold(text).replace("*", "")))


def claims_a_reminder(text: str) -> bool:
    """Whether a draft says that a reminder is set. One that really is gets its confirmation from code."""
    return bool(_REMINDER.search(own_text(text)))
