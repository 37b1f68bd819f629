"""Tells a server's admins, once, of a cap that is reached or a failure that lasts."""

import logging
import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from bot.base.clock import Clock
from bot.base.durations import MINUTE_S
from bot.base.tasks import Tasks
from bot.base.translation import ENGLISH, in_language, mark, tr
from bot.domain.decision import Reason
from bot.domain.events import SendFault
from bot.domain.place import Place, channel_key
from bot.domain.requests import Report
from bot.domain.transport import SendError, Transport
from bot.engine.engine import Engine
from bot.llm.completion import Call, Priority
from bot.llm.errors import AccountError, ModelError, OverloadError
from bot.llm.spending import PERCENT, CapError, Scope, is_failure, utc_day
from bot.store.alerts import DISK, SentAlerts

# Alerts are read by the admins of any server, so they name no host, no path and no figure of another server.
SERVER_CAP_ALERT = mark("This server has used {percent}% of its daily cap on the AI model.")
OVERALL_CAP_ALERT = mark("I have used {percent}% of my overall daily cap on the AI model.")
CAP_ADVICE = mark(
    "I stop chiming in at {unprompted}%, put off my notes at {notes}%, and stop answering at 100%, "
    "until midnight UTC. Whoever runs me can raise `{setting}` in config.yaml."
)
MODEL_ALERT = mark(
    "My language model has been failing for some minutes, so I can't answer or chime in. Whoever runs "
    "me should check that it is up; my log and `chimein doctor` name the cause."
)
ACCOUNT_ALERT = mark(
    "My language model's provider refuses my key, or the account is out of credit, so I can't answer "
    "or chime in. Whoever runs me should add credit, or put a valid key in `.env` and restart me."
)
DISK_ALERT = mark(
    "I have not been able to save anything for some minutes. I still answer, but start nothing, and a "
    "restart would lose recent changes. Whoever runs me should free some disk space; my log names the "
    "cause."
)
CONFIG_ALERT = mark(
    "My settings files were just saved with a mistake in them, so I am keeping my old settings. "
    "Whoever runs me should mend that; my log names the cause."
)
SENDING_ALERT = mark(
    "I can't post in <#{channel}>, where I am set to take part. Check my permissions there and the "
    "AutoMod rules, or switch me off there. `/setup` lists every channel where I lack a permission."
)

log = logging.getLogger(__name__)

LASTING_S = 5 * MINUTE_S
CALM_S = 10 * MINUTE_S  # without a dropped call, after which an overload is a new one
MODEL, CONFIG, SENDING = "model", "config", "sending:"


@dataclass(slots=True)
class Outage:
    since: float
    servers: set[int] = field(default_factory=set)  # that it has hit
    logged: bool = False


class Alerts:
    def __init__(self, engine: Engine, transport: Transport, told: SentAlerts, clock: Clock) -> None:
        self.tasks = Tasks()
        self.told = told
        self._engine = engine
        self._transport = transport
        self._clock = clock
        self._outages: dict[str, Outage] = {}
        self._caps_logged: dict[tuple[int, str, int], str] = {}
        self._dropped_at = -math.inf

    def call_ended(self, call: Call, error: ModelError | None) -> None:
        if error is None:
            self._recovered(MODEL)
        elif isinstance(error, CapError):
            self._capped(call.server, error)
        elif isinstance(error, OverloadError):
            if self._clock.now() - self._dropped_at > CALM_S:
                log.warning("%s", error)
            self._dropped_at = self._clock.now()
        elif is_failure(error):
            text = ACCOUNT_ALERT if isinstance(error, AccountError) else MODEL_ALERT
            self._failed(MODEL, {call.server}, partial(tr, text))

    def saved(self) -> None:
        self._recovered(DISK)

    def not_saved(self, servers: set[int]) -> None:
        self._failed(DISK, servers, partial(tr, DISK_ALERT))

    def reloaded(self, *, failed: bool) -> None:
        if failed:
            self._failed(CONFIG, self._engine.server_ids(), partial(tr, CONFIG_ALERT), lasting_s=0)
        else:
            self._recovered(CONFIG)

    def sent(self, place: Place) -> None:
        self._recovered(f"{SENDING}{place.channel}")

    def not_sent(self, place: Place, fault: SendFault | None = None) -> None:
        archived = place.parent and not place.personas
        if fault is not SendFault.GONE and not archived and self._engine.policy_of(place).mode.takes_part:
            # After a refusal it tries no more, so there is nothing to wait for.
            lasting_s = 0 if fault is SendFault.FORBIDDEN else LASTING_S
            text = partial(tr, SENDING_ALERT, channel=str(place.channel))
            self._failed(f"{SENDING}{place.channel}", {place.server}, text, lasting_s)

    def decided(self, report: Report) -> None:
        """Counts a no-permission decision as a failed send, unless only that persona is kept out of the place."""
        place, decision = report.place, report.decision
        if decision.reason is Reason.NO_PERMISSION and (not place.personas or decision.persona in place.personas):
            self.not_sent(place)

    def _capped(self, server: int, error: CapError) -> None:
        stage = (server if error.scope is Scope.SERVER else 0, error.setting, error.percent)
        if self._caps_logged.get(stage) != self._today():
            self._caps_logged[stage] = self._today()
            log.warning("%s%s", f"Server {server}: " if stage[0] else "", error)
        matter = f"cap:{error.scope.name.lower()}"
        if error.scope is not Scope.SHARE and not self.told.has(server, matter, self._today()):
            self._tell(server, matter, partial(_cap_alert, error))

    def _failed(self, matter: str, servers: set[int], text: Callable[[], str], lasting_s: float = LASTING_S) -> None:
        outage = self._outages.setdefault(matter, Outage(self._clock.now()))
        outage.servers |= servers
        if self._clock.now() - outage.since < lasting_s:
            return
        if not outage.logged:
            outage.logged = True
            with in_language(ENGLISH):
                log.error("Alert: %s", text())
        for server in outage.servers:
            if self.told.has(server, matter):
                continue
            if matter.startswith(SENDING) and self.told.has_any(server, SENDING, self._today()):
                self.told.add(server, matter, self._today())  # one changed role can shut forty channels
            else:
                self._tell(server, matter, text)
        outage.servers.clear()

    def _recovered(self, matter: str) -> None:
        if (outage := self._outages.pop(matter, None)) and outage.logged:
            log.info("The trouble is over (%s).", matter)
        self.told.end(matter)
        if self.told.unsaved:
            self.tasks.start("saving alerts", self.told.save())

    def channel_of(self, server: int) -> tuple[str, Place] | None:
        """A server's alerts channel, with a persona that can post there. None if there is not both."""
        if not (server and (channel := self._engine.server_view(server).alerts_channel)):
            return None
        place = Place(channel_key(channel), frozenset(self._engine.config.personas), server, channel)
        persona = self._transport.messenger(self._engine.config.settings.personas[0].preset, place, anyone=True)
        return (persona, place) if persona else None

    def _tell(self, server: int, matter: str, text: Callable[[], str]) -> None:
        if found := self.channel_of(server):
            self.told.add(server, matter, self._today())  # first, so that an alert that fails is not tried again
            with in_language(self._engine.policy_of(found[1]).language):
                self.tasks.start("alerting", self._post(*found, text()))

    async def _post(self, persona: str, place: Place, text: str) -> None:
        await self.told.save()
        try:
            await self._transport.send(persona, place, text)
        except SendError as error:
            log.warning("Cannot post an alert in %s: %s. Choose another channel with /setup.", place.label, error)

    def _today(self) -> str:
        return str(utc_day(self._clock.now()))


def _cap_alert(error: CapError) -> str:
    state = tr(SERVER_CAP_ALERT if error.scope is Scope.SERVER else OVERALL_CAP_ALERT, percent=error.percent)
    percents = {"unprompted": PERCENT[Priority.UNPROMPTED], "notes": PERCENT[Priority.BACKGROUND]}
    return f"{state} {tr(CAP_ADVICE, setting=error.setting, **percents)}"
