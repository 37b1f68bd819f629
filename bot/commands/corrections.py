"""What `Correct this` does, and its undoing. Each returns the text to show."""

from bot.base.errors import UserError
from bot.base.translation import in_language, tr
from bot.config.lore import LONGEST_TITLE, Correction
from bot.domain.events import SetCorrections
from bot.domain.place import Place
from bot.domain.transport import SendError
from bot.runtime.runner import Runner
from bot.text.prompt_safe import one_line
from bot.text.quoting import clipped, quoted

LONGEST_CORRECTION = 400  # characters
MOST_CORRECTIONS = 100


async def correct(runner: Runner, persona: str, place: Place, message: int, fact: str, rule: str) -> str:
    """Keeps what is right as lore, and what not to do as a house rule. Then edits the message, or removes it."""
    fact, rule = (one_line(text, 4 * LONGEST_CORRECTION) for text in (fact, rule))
    old = runner.engine.custom_of(place.server).corrections
    new = [
        Correction(title=clipped(text, LONGEST_TITLE), text=text, message=message, is_rule=is_rule)
        for text, is_rule in ((fact, False), (rule, True))
        if text
    ]
    if not new or max(len(fact), len(rule)) > LONGEST_CORRECTION:
        raise UserError(tr("Fill in one of the boxes, in {most} characters at most.", most=LONGEST_CORRECTION))
    if len(kept := tuple(dict.fromkeys([*old, *new]))) > MOST_CORRECTIONS:
        refusal = tr("Nothing was changed: I keep {most} corrections at most. `/review` undoes one.", most=len(old))
        raise UserError("\n".join([refusal, *(f"> {quoted(each.text, LONGEST_CORRECTION)}" for each in new)]))
    await runner.apply(SetCorrections(place, kept, message))
    runner.services.gatherer.lookup.lore.refresh()
    lines = [tr("I will go by that from now on, and may tell it to anyone in this server.")] if fact else []
    lines += [tr("That is now a house rule in this server.")] if rule else []
    if any(each.message == message for each in old):
        lines.append(tr("That message had been corrected already. I keep both corrections."))
    facts = [each.text for each in kept if each.message == message and not each.is_rule]
    lines.append(await _put_right(runner, persona, place, message, facts[-1] if facts else ""))
    return "\n".join([*lines, tr("`/review` lists the corrections, and can undo one.")])


async def undo(runner: Runner, place: Place, correction: Correction) -> str:
    kept = tuple(each for each in runner.engine.custom_of(place.server).corrections if each != correction)
    await runner.apply(SetCorrections(place, kept))
    return tr("I no longer go by this: {text}", text=quoted(correction.text))


async def _put_right(runner: Runner, persona: str, place: Place, message: int, fact: str) -> str:
    post, transport = runner.engine.post_of(place, message), runner.services.transport
    with in_language(runner.engine.policy_of(place).language):
        shown = tr("A moderator corrected this: {text}", text=fact) if fact else ""
    try:
        await transport.edit(persona, place, message, shown)
        for other in (bubble for bubble in (post.ids if post else ()) if bubble != message):
            await transport.edit(persona, place, other, "")
    except SendError:
        return tr("I could not change the message itself. It may have been deleted.")
    return tr("The message now says so.") if fact else tr("The message is removed.")
