"""Finds the age that a text gives its character, and passes over other people's ages and the character's past."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from bot.base.errors import UserError
from bot.base.translation import tr
from bot.config.persona import YOUNGEST
from bot.personas.macros import CHAR, USER
from bot.text.names import name_pattern

MOST_AGES = 500
REACH = 120  # characters before an age that can say whose it is

_WORDS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen"
_NUMBERS = {word: number for number, word in enumerate(_WORDS.split(), 1)}
_N = rf"(?<!ty[ -])(?<!and )(?<!\d[,.])(\d{{1,4}}|{'|'.join(_NUMBERS)})"
_ONLY = r"(?:(?:only|just|now|about|around|barely|still|currently|almost|nearly|actually|recently) ){0,2}"
_ENDS = r"(?=[.,;!)\]\"](?!\d)| (?:and|but|now|this year|going on)\b| ?$)"
_SUBJECT = r"\b(?:SELF|she|he|they|i|you)"
_IS = r"(?: is| am| are|['’](?:s|m|re))"
_AGE = re.compile(
    rf"(?P<label>\b(?:age|alter|edad|âge|idade|возраст)|年齢|年龄|나이)(?: in years)?[\"'*_]{{0,2}} ?[:：=(\[{{>|–-]"
    rf"[ \n\"'*_\[(~]{{0,6}}{_ONLY}(?:{_N}|(?P<under>under 18))(?![,.]?\d|[a-x])"
    rf"|\baged? (?:of |is )?{_ONLY}{_N}\b(?![,.]\d| (?:hundred|thousand|(?-i:[A-Z][a-z]+s\b)))"
    rf"|(?<![\w-]){_N}[ -]?(?:(?:years?|yrs?)\.?[ -]?old|years of age|y[./]?o"
    r"|jahre alt|jährige?r?|años|anos|ans|anni|лет)\b"
    rf"|(?<![\d,.])(\d{{1,4}}) ?(?:[歳岁살]|才)"
    rf"|(?:{_SUBJECT}(?:{_IS}|(?: has)? {_ONLY}turn(?:ed|s))|\bwho is|\b(?:al)?though) {_ONLY}"
    rf"(?:{_N}|(?P<minor>a minor|under ?age|under 18)){_ENDS}"
    rf"|(?:(?<=girl)|(?<=boy)|(?<=teen)|(?<=teenager))(?: of | \(){_ONLY}{_N}{_ENDS}"
    rf"|\bSELF(?:,| ?\() ?[fm]?(\d{{1,3}})[fm]?(?=[,)](?!\d))",
    re.IGNORECASE | re.MULTILINE,
)
_YOUNG = (
    "daughter|son|child|children|kid|baby|toddler|niece|nephew|grand(?:son|daughter|child|children)|sister|brother|twin"
    "|sibling|cousin|pupil|apprentice|ward|cat|kitten|dog|puppy|horse|pet"
)
_OTHER = rf"\b(?:USER(?!['’]s)|(?:{_YOUNG}|friend|student|neighbou?r|boy|girl)s?)\b"
_WORDS_BETWEEN = r"(?:[\w'’-]+,? ){0,4}"
# "Mia is your little sister" and "Your little sister, 15" name nobody else.
_ITS_ROLE = re.compile(
    rf"(?:{_SUBJECT}{_IS}|SELF[,:]|^\W*(?=(?:an?|your|USER['’]s) )) ?{_WORDS_BETWEEN}{_OTHER}(?! is| are)",
    re.IGNORECASE,
)
_SOMEBODY_ELSE = re.compile(rf"{_OTHER}(?:(?!{_SUBJECT}\b|\band is\b|\"\)|[;\]}}]).){{0,45}}$", re.IGNORECASE)
_NAMED = r"\b(?!(?:She|He|They|You|It|Age|Female|Male|Human|Currently|Now|Only|Just|Appears|Looks)\b)[A-Z][a-z]+"
_OTHER_NAME = re.compile(rf"(?:{_NAMED}(?:,? who)?(?: is|['’]s) {_ONLY}(?:an? )?|(?:for|after|with) {_NAMED},? \(?)$")
_ASIDE = re.compile(r"(?<=SELF), [^,]*,(?= is)")
_NO_PERSON = re.compile(rf"\b(?:(?:the (?!character)\w+|that|which|it) is {_ONLY}|like an? )$", re.IGNORECASE)
_HEADING = re.compile(
    rf"(?:(?i:(?:^|[\n\[({{])\W{{0,4}}{_OTHER}\W{{0,4}}[:(\[=]|(?:USER|{_YOUNG})['’]s)\W{{0,6}}(?:{_NAMED}\W{{0,6}}){{0,2}}"
    rf"|(?i:\b(?:has an?|with an?|(?<!is )(?:her|his|SELF['’]s)) {_WORDS_BETWEEN}{_OTHER})(?: {_NAMED})?,? \(?)\Z"
)
_JUST_MET = re.compile(rf"\b(?:an?|her|his) {_WORDS_BETWEEN}({_YOUNG})\b,?(?: named| called)?(?: [A-Z]\w+)?\. $")
_THING = re.compile(r" (?:whiske?y|scotch|bourbon|wine|rum|cheese|car|truck|laptop|phone|case|grudge)", re.IGNORECASE)
_A_THING_OR_PERSON = re.compile(
    r"(?:^|(\S+) )(an?|the|her|his|their|my|SELF['’]s) (?:(?!is |and |only |just )[a-z-]+,? ){0,2}$", re.IGNORECASE
)
_SAYS_WHAT_IT_IS = re.compile(r"is|am|are|was|as|being|play|\w+['’](?:s|m|re)|.*\W", re.IGNORECASE)
_PAST = re.compile(
    rf"\b(?:at|since|by|from|until|till|before|after|under|over|for)(?: the| an)?(?: (?:tender|young|early))? {_ONLY}$"
    rf"|\b(?:when|since|until|while|before|after|time)\b.{{0,30}}\b(?:was|were|turned) {_ONLY}(?:an? )?$"
    r"|^as an? $|\b(?:when|since|until|after|hace|durante|por|los|depuis|pendant|y a|há|da|в|уже) $",
    re.IGNORECASE,
)
_STILL_SO = re.compile(rf"[^.,]{{0,12}},? {_SUBJECT}(?:{_IS}| has)\b", re.IGNORECASE)  # At 16, she is the youngest
_SO_AT = re.compile(rf"{_SUBJECT}{_IS} (?:(?!who |that |\w+ed )[\w-]+ ){{1,5}}at {_ONLY}$", re.IGNORECASE)


def adult_age(text: str, names: Sequence[str]) -> int | None:
    """Returns the age that the text gives the character, or None. Raises UserError if it is under age."""
    text = re.sub(USER, "USER", re.sub(CHAR, "SELF", text, flags=re.IGNORECASE), flags=re.IGNORECASE)
    text = re.sub(r"[^\S\n]+", " ", re.sub(name_pattern(names), "SELF", re.sub("[‐-—]", "-", text)))
    text = re.sub(rf"(?<![a-z] )(?<!SELF ){name_pattern(names[0].split()[1:][-1:])}", "SELF", text)  # by its surname
    ages = list(_own_ages(text))
    for age, words in ages:
        if age < YOUNGEST:
            said = " ".join(words.replace("SELF", names[0]).split())
            raise UserError(tr("a persona must be an adult, and '{said}' says that this one is not.", said=said))
    return ages[0][0] if ages else None


def _own_ages(text: str) -> Iterator[tuple[int, str]]:
    is_labelled, is_named = False, "SELF" in text
    for found in islice(_AGE.finditer(text), MOST_AGES):
        lead, after = text[max(0, found.start() - REACH) : found.start()], text[found.end() : found.end() + REACH]
        before = re.split(r"(?<=[.!?])\s|\n", lead)[-1]
        if found["label"]:  # in a sheet, the character comes first
            is_own = not is_labelled and not _HEADING.search(lead)
            is_labelled |= is_own
        elif _PAST.search(before):
            opens = before.lower().startswith(("at ", "as "))
            is_own = bool(_STILL_SO.match(after) if opens else _SO_AT.search(before))
        elif _points_back(f"{before}{found[0]}".lower(), lead.removesuffix(before)):
            is_own = False
        else:
            is_own = _is_about_itself(before, found[0]) and not (is_named and _OTHER_NAME.search(before))
        if is_own and not _THING.match(after):
            number = [group for group in found.groups() if group][-1].lower()
            yield (0 if found["minor"] or found["under"] else _NUMBERS.get(number) or int(number)), found[0]


def _points_back(sentence: str, earlier: str) -> bool:
    """Whether the sentence's opening pronoun refers to somebody else, as in "Mia has a son. He is 6"."""
    met, pronoun = _JUST_MET.search(_ITS_ROLE.sub("SELF", earlier)), re.match(r"s?he\b", sentence)
    unlike = {"she": ("son", "brother", "nephew"), "he": ("daughter", "sister", "niece")}
    return bool(met and pronoun and not met[1].endswith(unlike[pronoun[0]]))


def _is_about_itself(before: str, words: str) -> bool:
    if re.match(rf"{_SUBJECT}\b", words, re.IGNORECASE):
        return True
    before = re.sub(r"\b(?:role|part|story|body|looks?) of\b", "is", _ASIDE.sub("", before))
    if _SOMEBODY_ELSE.search(_ITS_ROLE.sub("SELF", before)) or _NO_PERSON.search(before):
        return False
    if not (phrase := _A_THING_OR_PERSON.search(before)) or words.lower().startswith("age"):
        return True
    link, article = phrase[1] or ":", phrase[2].lower() in ("a", "an", "the")
    return bool(_SAYS_WHAT_IT_IS.fullmatch(link)) and (article or link[-1].isalpha())
