"""What /me, /remember and /forget do. Each returns the text to show."""

import json
import re
from dataclasses import asdict
from datetime import UTC, datetime

from bot.base.errors import UserError
from bot.base.translation import local_duration, tr
from bot.domain.events import EraseMember, ForgetRoom, SetOptOut
from bot.domain.member import Asker, Remember
from bot.domain.notices import Notice, code_span, timestamp
from bot.domain.place import Place, dm_persona
from bot.memory.items import StoredItem
from bot.runtime.runner import Runner

SHOWN_CHARACTERS = 900  # of a message's 2,000; the notice takes the rest
LONGEST_ADDRESS = 200


class Privacy:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._memory = runner.services.memory

    async def show(self, place: Place, member: int) -> str:
        if self._runner.engine.is_opted_out(member):
            kept = [tr("You have opted out: I don't read or answer your messages. `/me optin` undoes that.")]
        else:
            kept = _listed(await self._memory.about(member))
        return "\n".join([*kept, "", *self._notice(place)])

    async def export(self, member: int) -> bytes:
        await self._runner.flush()
        records = await self._runner.services.state.about(member)
        memories = await self._memory.about(member)
        everything = {
            "member": str(member),
            "opted_out": self._runner.engine.is_opted_out(member),
            "memories": [asdict(kept) | {"at": datetime.fromtimestamp(kept.at, UTC)} for kept in memories],
            "names": await self._memory.directory.names_of(member),
            "phrases": [asdict(phrase) for phrase in await self._runner.services.practice.about(member)],
            **asdict(await self._runner.services.reminders.about(member)),
            "state": [{"kind": record.kind, **(record.data or {})} for record in records],
        }
        return json.dumps(everything, indent=2, ensure_ascii=False, default=str).encode()

    async def erase(self, member: int) -> str:
        await self._runner.apply(EraseMember(member))
        return tr("Done. I have erased all that I kept about you, and I won't read your earlier messages again.")

    async def opt_out(self, member: int) -> str:
        await self._runner.apply(SetOptOut(member, opted_out=True))
        return tr(
            "You have opted out, everywhere. Your messages now reach no model, so I won't answer them, and "
            "what I remembered from them is erased, as is any friendship. `/me optin` lets me read you again."
        )

    async def opt_in(self, member: int) -> str:
        await self._runner.apply(SetOptOut(member, opted_out=False))
        return tr("I'll read and answer your messages from now on.")

    async def remember(self, place: Place, member: int, name: str, text: str) -> Notice:
        if not self._runner.reads(place):
            raise UserError(tr("I'm switched off here. Ask me in a channel where I talk, or in a DM."))
        return await self._runner.favours.handle(
            Remember(Asker(dm_persona(place), place, member, name), text, as_typed=True)
        )

    async def labels(self, member: int, typed: str) -> dict[str, str]:
        """Maps "#id" to text for the member's own memories that contain every typed word."""
        own = await self._memory.own(member, most=-1)
        fitting = (kept for kept in own if all(word in kept.text.casefold() for word in typed.casefold().split()))
        return {f"#{kept.id}": kept.text for kept in fitting}

    async def forget_item(self, member: int, which: str) -> str:
        """Erases one of the member's memories. `which` is an "#id" from `labels`, or words that match only one."""
        fitting = [which] if re.fullmatch("#[0-9]{1,18}", which) else list(await self.labels(member, which))
        if len(fitting) > 1:
            raise UserError(
                tr(
                    "That fits {count} of your items. Pick one from the list that appears as you type.",
                    count=len(fitting),
                )
            )
        if not (fitting and (kept := await self._memory.forget_item(member, int(fitting[0][1:])))):
            raise UserError(tr("I found no such item of yours. `/me show` lists what I keep."))
        return tr("Done, I've forgotten {items}.", items=code_span(kept.text))

    async def forget(self, place: Place) -> str:
        await self._runner.apply(ForgetRoom(place))
        return tr(
            "Done. I have erased my memories of this channel and its threads. That includes the pins: pin "
            "again any that I should still know."
        )

    def _notice(self, place: Place) -> list[str]:
        settings = self._runner.config.settings
        keep = local_duration(self._runner.engine.policy_of(place).rules.memory.keep)
        contact = (settings.contact or "")[:LONGEST_ADDRESS]
        notice = [
            tr("I'm an AI bot. When I speak, recent messages go to a language model run by another service.")
            if any(llm.base_url for llm in settings.llm.models)
            else tr("I'm an AI bot. When I speak, recent messages go to a language model on my host."),
            tr(
                "Where I chime in, in bot channels and in DMs, I keep short notes on conversations for {keep}, "
                "encrypted. I store neither your messages nor your presence.",
                keep=keep,
            ),
            tr(
                "`/me export` gives you all of it, `/me forget` erases one item, `/me erase` all, and `/me optout` "
                "keeps your messages from me."
            ),
            tr("To report a problem, contact {contact}.", contact=contact)
            if contact
            else tr("To report a problem, contact a moderator of the server."),
        ]
        if settings.privacy_url:
            notice.append(tr("Privacy policy: <{privacy_url}>", privacy_url=settings.privacy_url[:LONGEST_ADDRESS]))
        return notice


def _listed(memories: list[StoredItem]) -> list[str]:
    if not memories:
        return [tr("I have no memories of you.")]
    lines, room = [], SHOWN_CHARACTERS
    for kept in sorted(memories, key=lambda kept: (not kept.is_fact, -kept.at)):
        line = f"- {timestamp(kept.at, 'd')} {code_span(kept.text)}"
        if (room := room - len(line) - 1) < 0:
            break
        lines.append(line)
    more = [tr("…and {count} more.", count=len(memories) - len(lines))] if len(lines) < len(memories) else []
    return [tr("**What I remember from you**"), *lines, *more]
