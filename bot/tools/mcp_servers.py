"""Keeps a connection to an MCP server that the host named, and offers the tools that they allowed."""

import asyncio
import json
import logging
import os
import re
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

from bot.base.errors import UserError
from bot.config.bundle import Config
from bot.text.prompt_safe import one_line
from bot.tools.tool import Effect, Result, Tool, ToolError

if TYPE_CHECKING:
    import mcp

log = logging.getLogger(__name__)

START_S = 60  # a launcher may have to fetch the server first
FIRST_WAIT_S, LONGEST_WAIT_S = 1, 300
DESCRIPTION_TOKENS = 150
FAILED = "The call failed. Do not say that it worked. The tool said: {}"


class McpConnection:
    def __init__(self, name: str, config: Config) -> None:
        self.name = name
        self.tools: dict[str, Tool] = {}  # by the server's names for them; none while it is down
        self._settings = config.settings.mcp_servers[name]
        self._config = config
        self._listed: list[str] = []
        self._in_doubt = asyncio.Event()

    @property
    def mistake(self) -> str | None:
        """An error message if the `tools` setting is empty or names a tool that the connected server lacks."""
        has = ", ".join(self._listed)
        if not self._settings.tools:
            return f"no tool of it is allowed. Add `tools: [{has}]` to it, with only those that members may use."
        missing = " or ".join(name for name in self._settings.tools if name not in self.tools)
        return f"it has no tool {missing}. Correct `tools`; it has {has}." if missing else None

    async def keep_connected(self) -> None:
        """Stays connected, retrying with exponential backoff. An outage is logged once, here or by a reply."""
        wait_s = FIRST_WAIT_S
        while True:
            try:
                with Path(os.devnull).open("w") as nowhere:  # noqa: ASYNC230 (a server may log what it is asked)
                    async with self.connect(nowhere) as client:
                        if self.mistake:
                            log.warning("The MCP server %s: %s", self.name, self.mistake)
                        wait_s = FIRST_WAIT_S
                        await self._watch(client)
            except UserError as error:
                if not self._in_doubt.is_set():
                    log.warning("Going without the MCP server %s: %s `chimein doctor` tests it.", self.name, error)
                self._in_doubt.set()
            await asyncio.sleep(wait_s)
            wait_s = min(2 * wait_s, LONGEST_WAIT_S)

    async def _watch(self, client: "mcp.Client") -> None:
        """Health-checks the server after each failed call, and raises if that check fails too."""
        while True:
            self._in_doubt.clear()
            await self._in_doubt.wait()
            async with asyncio.timeout(START_S):
                await client.list_tools(cache_mode="bypass")

    @asynccontextmanager
    async def connect(self, errors: TextIO) -> AsyncIterator["mcp.Client"]:
        """Connects, fills `tools` and yields the client. Raises UserError. `errors` takes the subprocess's stderr."""
        await asyncio.to_thread(import_module, "bot.tools.mcp_transports")  # slow, so only once a server is named
        for library in ("mcp", "httpx2"):  # they quote what they cannot read, and addresses
            logging.getLogger(library).setLevel(logging.CRITICAL)
        try:
            async with asyncio.timeout(START_S) as starting, AsyncExitStack() as stack:
                client = await self._client(stack, errors)
                page = await client.list_tools()
                listed = [*page.tools]
                while page.next_cursor:
                    page = await client.list_tools(cursor=page.next_cursor)
                    listed += page.tools
                starting.reschedule(None)
                self._listed = [one_line(each.name, DESCRIPTION_TOKENS) for each in listed]
                self.tools = {
                    each.name: self._tool(client, each) for each in listed if each.name in self._settings.tools
                }
                stack.callback(self.tools.clear)
                yield client
        except UserError:
            raise
        except Exception as error:  # those of a process, of HTTP and of the protocol share no base
            to_check = "url and headers" if self._settings.url else "command, args and env"
            raise UserError(f"it cannot be reached ({_kind(error)}). Check its {to_check}.") from None

    async def _client(self, stack: AsyncExitStack, errors: TextIO) -> "mcp.Client":
        from mcp import Client

        from bot.tools.mcp_transports import transports

        *others, last = transports(self._settings, self._config, errors)
        for transport in others:
            with suppress(Exception):
                return await stack.enter_async_context(Client(transport))
        return await stack.enter_async_context(Client(last))

    def _tool(self, client: "mcp.Client", listed: "mcp.Tool") -> Tool:
        reads = self._settings.read_only or (listed.annotations and listed.annotations.read_only_hint)
        return Tool(
            re.sub(r"[^A-Za-z0-9_-]", "_", f"{self.name}_{listed.name}")[:64],  # all that endpoints take
            one_line(listed.description or "", DESCRIPTION_TOKENS),
            listed.input_schema,
            Effect.READS if reads else Effect.ACTS_OUTSIDE,
            partial(self._call, client, listed.name),
        )

    async def _call(self, client: "mcp.Client", tool: str, arguments: Mapping[str, Any]) -> Result:
        from mcp import MCPError

        try:
            async with asyncio.timeout(self._settings.timeout):
                result = await client.call_tool(tool, dict(arguments))
        except Exception as error:
            self._in_doubt.set()
            if type(error) is MCPError:  # the server's own answer; its subclasses are faults of the connection
                return Result(FAILED.format(error.message))
            raise ToolError(f"the MCP server {self.name} did not answer {tool} ({_kind(error)})") from None
        parts = (getattr(getattr(part, "resource", part), "text", "") for part in result.content)
        text = "\n".join(filter(None, parts)) or json.dumps(result.structured_content or "No text came back.")
        return Result(FAILED.format(text) if result.is_error else text)


def _kind(error: BaseException) -> str:
    """The exception's type name. Its message is left out, as it could hold a secret or what was asked."""
    return _kind(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else type(error).__name__
