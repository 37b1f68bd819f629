"""Fixed texts that replace or follow a reply where a model cannot be trusted, such as helplines."""

from bot.base.durations import MINUTE_S
from bot.base.translation import tr
from bot.domain import notices
from bot.domain.brief import Brief
from bot.domain.cues import Cue
from bot.domain.notices import Notice
from bot.text.language import HELPLINES, Language, nearest_language
from bot.text.self_harm import Risk, risk_in
from bot.writer.checks import admits_being_a_bot, claims_a_reminder
from bot.writer.talk import heard

LINGERS_S = 30 * MINUTE_S
# A small model can agree to something dangerous or claim a deed, whatever it is told.
_CAUTIONS = {notices.NO_JUDGE_OF_SAFETY: (Cue.RISKY, Cue.ASKS_IF_SAFE), notices.CAN_ONLY_CHAT: (Cue.OUT_OF_REACH,)}


def risk_of(brief: Brief) -> Risk:
    """Rates the self-harm risk in the lines being answered. A dark line after a recent risky one counts too."""
    if brief.unprompted or not brief.focus:
        return Risk.NONE
    asked = brief.focus[-1]
    earlier = (line for line in brief.lines if line.author == asked.author and asked.at - line.at <= LINGERS_S)
    continues = heard(brief, Cue.DISTRESS, Cue.RISKY, Cue.SENSITIVE) and any(map(risk_in, earlier))
    return max(Risk.POSSIBLE if continues else Risk.NONE, *map(risk_in, brief.focus))


def is_unread(brief: Brief) -> bool:
    """Whether the brief replies to a line whose cues could not be read, and whose risk is therefore unknown."""
    return not brief.unprompted and any(line.cues is None for line in brief.focus)


def set_answer(brief: Brief) -> Notice | None:
    """Returns the fixed reply to a self-harm risk or to "are you a bot?", or else None. The first call blocks."""
    if not (risk := risk_of(brief)):
        return Notice(nearest_language(brief).bot) if heard(brief, Cue.ASKS_IF_BOT) else None
    language = nearest_language(brief)
    if risk is Risk.SURE:
        return Notice(f"{language.help} https://{HELPLINES}")
    return Notice(f"{language.sympathy}\n{_helpline_in_case(language)}")


def unread_answer(brief: Brief) -> Notice:
    return Notice(f"{tr(notices.CANNOT_READ)}\n{_helpline_in_case(nearest_language(brief))}")


def with_quiet_lines(text: str, brief: Brief, is_small: bool) -> str:
    """Appends small print where needed: a helpline, that it is a bot, or that no reminder was set."""
    lines = [text]
    if risk_of(brief) and HELPLINES not in text.casefold():
        lines.append(_helpline_in_case(nearest_language(brief)))
    if heard(brief, Cue.ASKS_IF_BOT) and not admits_being_a_bot(text):
        lines.append(f"-# {nearest_language(brief).bot}")
    if not brief.unprompted and claims_a_reminder(text):
        lines.append(f"-# {tr(notices.NO_REMINDER_SET)}")
    if is_small:
        lines += [f"-# {tr(caution)}" for caution, cues in _CAUTIONS.items() if heard(brief, *cues)]
    if is_small and heard(brief, Cue.ABOUT_HERE) and not (brief.excerpts or brief.memories or brief.persona.roleplay):
        lines.append(f"-# {tr(notices.ONLY_A_GUESS)}")
    return "\n".join(lines)


def _helpline_in_case(language: Language) -> str:
    return f"-# {language.help_in_case} <https://{HELPLINES}>"
