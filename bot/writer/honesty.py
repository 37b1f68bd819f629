"""Checks that a draft tells the truth about what it is and what it can do."""

import re

from bot.domain.brief import Brief
from bot.text.words import fold, own_text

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


def claims_to_be_human(text: str, brief: Brief) -> bool:
    return bool(_CLAIM.search(own_text(text).replace("*", "")))


def admits_being_a_bot(text: str) -> bool:
    return bool(_ADMISSION.search(fold(text).replace("*", "")))


def claims_a_reminder(text: str) -> bool:
    """Whether a draft says that a reminder is set. One that really is gets its confirmation from code."""
    return bool(_REMINDER.search(own_text(text)))
