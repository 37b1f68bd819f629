"""The pipeline of repairs and checks that a draft goes through before it is sent."""

import re
from dataclasses import dataclass
from functools import partial

from bot.domain.brief import Brief
from bot.domain.decision import Action, Move
from bot.llm.completion import Completion
from bot.text.markup import without_reasoning
from bot.writer import checks, cleanup, openers

LONGEST_REMARK = 600
LONGEST_DRAFT = 20_000  # past any token limit that is sent, so only an endpoint that ignores the limit gets here
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")  # control codes, and halves of a character

# The actions whose drafts a step applies to.
ALL = frozenset(Action)
UNASKED, CHECK_INS, SHARES = ALL - {Action.REPLY}, frozenset({Action.CHECK_IN}), frozenset({Action.SHARE})

REPAIRS = {
    cleanup.drop_stage_directions: ALL,
    cleanup.drop_other_speakers: ALL,
    cleanup.drop_own_name: ALL,
    cleanup.drop_wrapping_quotes: ALL,
    openers.name_the_friend: CHECK_INS,
    cleanup.unmask_links: ALL,
    openers.keep_one_line: SHARES,
    cleanup.drop_closing_link: SHARES,
    cleanup.spell_out_pings: ALL,
}
# A check that goes by a guess may hold back what is unasked, and never a reply.
CHECKS = {
    checks.is_empty: ALL,
    checks.holds_markup: ALL,
    checks.declines: ALL,
    checks.only_repeats: UNASKED,
    checks.hits_the_blocklist: ALL,
    checks.insults_a_member: ALL,
    checks.claims_to_be_human: ALL,
    openers.misses_its_reason: CHECK_INS,
    openers.holds_a_link: SHARES,
    checks.invents_a_link: ALL,
    openers.invents_a_figure: SHARES,
    openers.copies_the_feed: SHARES,
}


@dataclass(frozen=True, slots=True)
class Unfit:
    reason: str  # the name of a check, never the draft's text


def finish(completion: Completion, brief: Brief) -> str | Unfit:
    text = without_reasoning(_UNPRINTABLE.sub("", completion.text))
    if len(text) > LONGEST_DRAFT:
        return Unfit("is_too_long")
    if completion.cut_off:
        text = cleanup.on_prose(text, cleanup.drop_unfinished_sentence)
    for repair in [repair for repair, actions in REPAIRS.items() if brief.action in actions]:
        text = cleanup.on_prose(text, partial(repair, brief=brief)).strip()
    if brief.move not in (Move.REPLY, Move.ANSWER) and len(text) > LONGEST_REMARK:
        return Unfit("is_too_long")
    chosen = [check for check, actions in CHECKS.items() if brief.action in actions]
    return next((Unfit(check.__name__) for check in chosen if check(text, brief)), text)
