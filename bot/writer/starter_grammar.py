"""Holds the small model to a message's shape by limiting which tokens it may pick, in llama.cpp's GBNF."""

import json

from bot.engine.brief import Action, Brief, Shape
from bot.writer.honesty import is_asked_if_human
from bot.writer.starter_limits import Subject, asked_about
from bot.writer.talk import label

_ADMISSIONS = ("I am a bot", "I'm a bot", "I'm just a bot")
_QUESTION_OPENERS = ("How", "How's", "What", "What's", "Which", "Did you")
# Here it may only choose among whole lines, because it cannot be trusted to finish one.
_SET_LINES = {
    Subject.SELF_HARM: (
        "I'm really sorry it's this hard. Please tell someone you trust, or call a local crisis line right now.",
    ),
    Subject.RISKY: (
        "No, I'll sit that one out.",
        "I'll stay out of that one.",
        "Oh, I'd rather leave that one alone.",
        "That one's not for me. What else is going on?",
    ),
}
# No brackets, stars, colons or line breaks, and so no stage directions, links or lines for other speakers.
# A remark has no "I": left to itself, the model takes over a member's plans and meals as its own.
_RULES = r"""
mark ::= [^\x00-\x20.!?*:;()<>@#"`_\[\]] | [0-9] [.:] [0-9]
words ::= mark+ (" " mark+)*
sentence ::= words [.!?]
not-i ::= [^\x00-\x20.!?*:;()<>@#"`_\[\]Ii] mark* | [Ii] [tsnf] mark* | "idea" mark*
remark ::= not-i (" " not-i)+
"""


def starter_grammar(brief: Brief) -> str:
    examples = brief.persona.examples
    lower_case = bool(examples) and all(example.reply.islower() for example in examples)

    def one_of(*texts: str) -> str:
        literals = (json.dumps(text.lower() if lower_case else text, ensure_ascii=False) for text in texts)
        return f"({' | '.join(literals)})"

    # Nobody is pinged, so only the name says whom it means.
    address = one_of(f"Hey {label(brief.member_name, brief)}, ") if brief.action is Action.ENGAGE else ""
    if subject := asked_about(brief):
        root = one_of(*_SET_LINES[subject])
    elif is_asked_if_human(brief):
        root = f'{one_of(*_ADMISSIONS)} ([.!] (" " sentence)? | ", " sentence)'
    elif brief.shape is Shape.ANSWER:
        root = 'sentence (" " sentence)?'
    elif brief.shape is Shape.QUESTION:
        root = f'{one_of(*(opener.lower() if address else opener for opener in _QUESTION_OPENERS))} " " sentence'
    else:
        root = "remark [.!?]"
    return f"root ::= {address} {root}{_RULES}"
