"""The prompt for the small built-in model, which imitates well and follows instructions badly.

So it is shown the part: example exchanges, then the talk, and last the one thing to respond to, in a member's voice.
A grammar, not an instruction, gives the message its shape.
"""

from bot.engine.brief import Brief, Cause, Line, Shape
from bot.llm.completion import Prompt
from bot.writer.talk import Said, alternate, is_own, label, newest_that_fit, one_line, recent_lines, tokens_left

ANSWER_TOKENS = 60
LINE_TOKENS = 80
TALK_TOKENS = 360  # reading takes a small CPU about a second for each 100

_PRESENCE = {
    Cause.CAME_BACK: "hi, I'm back!",
    Cause.STARTED_GAME: "I just started playing {detail}",
    Cause.SET_STATUS: "my news: {detail}",
}
_GRAMMAR = r"""
char ::= [^\x00-\x1f.!?*:;()<>@#"`_\[\]] | [0-9] [.:] [0-9]
statement ::= char+ [.!]
sentence ::= char+ [.!?]
question ::= ("What" | "How" | "Which" | "Who" | "Where" | "Did" | "Do" | "Is" | "Are" | "Any") [ '] char+ "?"
"""
_SHAPES = {
    Shape.ANSWER: 'sentence (" " sentence)?',
    Shape.FEW_WORDS: "statement",
    Shape.REMARK: "statement",
    Shape.QUESTION: "question",
    Shape.CALLBACK: "sentence",
}


def starter_prompt(brief: Brief, context_tokens: int) -> Prompt:
    persona = brief.persona
    system = " ".join(
        [
            f"You are {persona.name}, a bot in a group chat. {persona.description} {persona.voice}",
            "You reply with one short, friendly sentence.",
            *brief.writing.house_rules,
            brief.mood.voice,
            "You are sleepy." if brief.sleepy else "",
        ]
    ).strip()
    examples = []
    for example in persona.examples:
        examples += [Said(f"sam: {example.member}"), Said(example.reply, own=True)]
    left = tokens_left(context_tokens, ANSWER_TOKENS, [system, *(said.text for said in examples)])
    talk = [_said(line, brief) for line in recent_lines(brief) if line not in brief.focus]
    talk += [_said(line, brief) for line in brief.focus]
    if brief.cause in _PRESENCE:
        news = _PRESENCE[brief.cause].format(detail=one_line(brief.detail, 40))
        talk = [Said(f"{label(brief.member_name, brief)}: {news}")]
    talk = newest_that_fit(talk, min(left, TALK_TOKENS))
    while talk and talk[0].own:
        del talk[0]
    if not talk or talk[-1].own:
        talk.append(Said("sam: hi"))
    return Prompt(system, alternate([*examples, *talk]), ANSWER_TOKENS, f"root ::= {_SHAPES[brief.shape]}{_GRAMMAR}")


def _said(line: Line, brief: Brief) -> Said:
    text = one_line(line.text, LINE_TOKENS)
    return Said(text, own=True) if is_own(line, brief) else Said(f"{label(line.name, brief)}: {text}")
