"""Translates Discord's errors into the `SendError` faults that the runner handles."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord

from bot.domain.events import SendFault
from bot.domain.transport import SendError
from cogs.application import UNREACHABLE

DEADLINE_S = 45  # for one call, with all its retries and rate-limit waits

UNKNOWN_CHANNEL, UNKNOWN_MESSAGE = 10003, 10008
_REFUSALS = {
    UNKNOWN_CHANNEL: (SendFault.GONE, "the channel is gone"),
    10004: (SendFault.GONE, "the server is gone"),
    UNKNOWN_MESSAGE: (SendFault.TRANSIENT, "the message is gone"),  # which says nothing about its channel
    50001: (SendFault.FORBIDDEN, "it cannot see the channel; give it View Channel"),
    50007: (SendFault.FORBIDDEN, "the member's DMs are closed"),
    50013: (SendFault.FORBIDDEN, "it lacks a permission there; /setup shows which"),
    50083: (SendFault.FORBIDDEN, "the thread is archived"),
    160005: (SendFault.FORBIDDEN, "the thread is locked"),
    200000: (SendFault.BLOCKED, "AutoMod blocked the message"),
    200001: (SendFault.BLOCKED, "AutoMod blocked the message"),
    240000: (SendFault.BLOCKED, "Discord's link filter blocked the message"),
}
_FAULT_BY_STATUS = {401: SendFault.FORBIDDEN, 403: SendFault.FORBIDDEN, 404: SendFault.GONE}


@asynccontextmanager
async def as_send_error() -> AsyncIterator[None]:
    """Applies a timeout, and turns Discord's errors into SendError, without their text, which can quote the message."""
    try:
        async with asyncio.timeout(DEADLINE_S):
            yield
    except discord.HTTPException as error:
        other = _FAULT_BY_STATUS.get(error.status, SendFault.TRANSIENT), "Discord did not accept it"
        fault, cause = _REFUSALS.get(error.code, other)
        raise SendError(fault, f"{cause} (HTTP {error.status}, code {error.code})") from None
    except discord.RateLimited as error:
        raise SendError(SendFault.TRANSIENT, f"rate limited for {error.retry_after:.0f} s") from None
    except UNREACHABLE as error:
        raise SendError(SendFault.TRANSIENT, f"Discord cannot be reached ({type(error).__name__})") from None
