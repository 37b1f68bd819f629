"""The built-in tools: reminders, memory, dice and search. Member and place come from the message, never the model."""

import re
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from bot.domain.day import Day
from bot.domain.decision import Move
from bot.domain.member import Asker, CancelReminder, ChangeReminder, Forget, MemberRequest, Remember
from bot.domain.notices import Notice
from bot.domain.requests import Write
from bot.lookup.lookup import Lookup
from bot.lookup.reach import Deadline
from bot.text.times.changes import as_change
from bot.text.times.requests import reminder_from_fields
from bot.tools.tool import Effect, Result, Tool, ToolError

_DICE = re.compile(r"([1-9]|1[0-9]|20)?d([1-9][0-9]{0,5})([+-][0-9]{1,6})?")
_WHEN = "In English, like: in 20m, tomorrow 9am, friday 6pm, 3 march 10am, every monday 8am"
_WHICH = "Words from it, or its #number. Omit if they name none"
_FOR_ALL = "True if it is for the group (us, everyone), and not only for them"
_SWITCHES = ("for_all",)  # all other arguments are texts
# By name: what it does, what it needs, and what it can do without. Every reply pays for these words.
_Descriptions = dict[str, tuple[str, dict[str, str], dict[str, str]]]
_TOOLS: _Descriptions = {
    "set_reminder": (
        "Remind, tell, call or wake them at a later time",
        {"when": _WHEN},
        {"text": "Of what, in their language", "for_all": _FOR_ALL},
    ),
    "change_reminder": ("Move their reminder", {"when": "The new time, in English"}, {"which": _WHICH}),
    "cancel_reminder": ("Cancel their reminder", {}, {"which": _WHICH}),
    "remember": ("Keep a fact, if they ask you to", {"text": "The fact, in their words"}, {}),
    "forget": ("Erase a fact about them, if they ask you to", {"text": "The fact"}, {}),
    "roll_dice": ("Roll dice", {"dice": "Like d20 or 2d6+3"}, {}),
    "search_chat": ("Search this server's old messages, pins, events, lore and docs", {"query": "A few key words"}, {}),
}


def offers() -> list[dict[str, object]]:
    """The built-in tools' definitions as a reply sends them, for testing an endpoint."""
    return [{"name": name, "description": _TOOLS[name][0], "parameters": _schema(name)} for name in _TOOLS]


def favours(asker: Asker, day: Day, handle: Callable[[MemberRequest], Awaitable[Notice]]) -> list[Tool]:
    """Builds the reminder and memory tools. Each passes a `MemberRequest` to `handle`, and returns its answer."""
    requests: dict[str, Callable[..., MemberRequest]] = {
        "set_reminder": partial(reminder_from_fields, asker, day),
        "change_reminder": lambda when, which: ChangeReminder(asker, replace(as_change(when), which=which), day),
        "cancel_reminder": lambda which: CancelReminder(asker, which.strip() or "last"),
        "remember": partial(Remember, asker),
        "forget": partial(Forget, asker),
    }

    async def carry_out(name: str, **arguments: str | bool) -> Result:
        done = await handle(requests[name](**arguments))
        return Result(done.text, buttons=done.buttons)

    return [_tool(name, Effect.ACTS, partial(carry_out, name)) for name in requests]


def dice(rng: Random) -> Tool:
    return _tool("roll_dice", Effect.READS, partial(_roll, rng))


def search(lookup: Lookup, write: Write) -> Tool:
    return _tool("search_chat", Effect.READS, partial(_search, lookup, write))


async def _roll(rng: Random, dice: str) -> Result:
    if not (found := _DICE.fullmatch("".join(dice.lower().split()))):
        raise ToolError("the model asked for dice that cannot be rolled")
    rolls = [rng.randint(1, int(found[2])) for _ in range(int(found[1] or 1))]
    each = f" ({', '.join(map(str, rolls))})" if len(rolls) > 1 or found[3] else ""
    line = f"🎲 {found[0]}: **{sum(rolls) + int(found[3] or 0)}**{each}"
    return Result(f"They are shown: {line}", shown=line)


async def _search(lookup: Lookup, write: Write, query: str) -> Result:
    """Runs `search_chat` as if the member had asked the query, so that the same access rules apply."""
    brief = write.brief
    asked = replace(write, brief=replace(brief, move=Move.ANSWER, focus=(replace(brief.focus[-1], text=query),)))
    reach = await lookup.reach(write, deadline := Deadline(write.place))
    findings = await lookup.find(asked, await lookup.query(asked), deadline, reads_history=reach.reads_history)
    passages = tuple(lookup.usable(findings.passages, write.place))
    lines = [f"You cannot search {what} yet, as {cause}." for what, cause in deadline.missed.items()]
    if not (reach.reads_history or lines):
        lines.append("This channel was not searched, as they may not read its history.")
    text = "\n".join([*lines, *(f"{passage.tag} {passage.source}: {passage.text}" for passage in passages)])
    return Result(text or "Nothing was found.", findings=replace(findings, passages=passages))


def _tool(name: str, effect: Effect, do: Callable[..., Awaitable[Result]]) -> Tool:
    schema = _schema(name)

    async def run(arguments: Mapping[str, Any]) -> Result:
        texts = {key: str(arguments.get(key) or "") for key in schema["properties"]}
        return await do(**{key: text.lower() == "true" if key in _SWITCHES else text for key, text in texts.items()})

    return Tool(name, _TOOLS[name][0], schema, effect, run)


def _schema(name: str) -> dict[str, Any]:
    _, required, optional = _TOOLS[name]
    properties = {
        key: {"type": "boolean" if key in _SWITCHES else "string", "description": text}
        for key, text in (required | optional).items()
    }
    return {"type": "object", "properties": properties, "required": [*required]}
