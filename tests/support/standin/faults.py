"""Failures on request. Each applies to the next `times` calls whose method matches and whose path has the pattern."""

import asyncio
import json
import math
import re
from dataclasses import dataclass, field

from aiohttp import web

from tests.support.waiting import until

ALWAYS = math.inf


def json_response(body, status=200, headers=None):
    """discord.py reads JSON only under a Content-Type with no charset."""
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers, content_type="application/json")


class Refusal(Exception):
    def __init__(self, status, code=0, **body):
        super().__init__(status, code)
        self.status = status
        self.body = {"code": code, "message": "refused", **body}

    def response(self):
        return json_response(self.body, self.status, {"Via": "1.1 google"})  # a 429 without it is taken for a ban


@dataclass
class Fault:
    method: str
    pattern: str
    times: float
    refusal: Refusal | None = None  # None holds the real response back
    accepted: bool = False
    hits: int = 0
    released: asyncio.Event = field(default_factory=asyncio.Event)

    async def reached(self):
        await until(lambda: self.hits, f"a call to {self.pattern}")

    def lift(self):
        self.times = 0
        self.released.set()


class Faults:
    def __init__(self):
        self._faults = []

    def fail(self, method, pattern, status, *, code=0, times=1, accepted=False):
        """With `accepted`, the call takes effect and only its response is lost."""
        return self._add(Fault(method, pattern, times, Refusal(status, code), accepted))

    def rate_limit(self, method, pattern, retry_after_s, *, times=1):
        return self._add(Fault(method, pattern, times, Refusal(429, retry_after=retry_after_s)))

    def hold(self, method, pattern, *, times=1):
        """The call takes effect, and its response waits for `lift()`."""
        return self._add(Fault(method, pattern, times, accepted=True))

    def lift_all(self):
        for fault in self._faults:
            fault.lift()

    async def around(self, method, path, handle):
        matching = (fault for fault in self._faults if fault.method == method and re.search(fault.pattern, path))
        fault = next((fault for fault in matching if fault.times > 0), None)
        if fault is None:
            return await handle()
        fault.times -= 1
        response = await handle() if fault.accepted else None
        fault.hits += 1
        if fault.refusal:
            raise fault.refusal
        await fault.released.wait()
        return response

    def _add(self, fault):
        self._faults.append(fault)
        return fault
