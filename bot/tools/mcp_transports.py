"""Builds the transports (stdio, streamable HTTP, SSE) for an MCP server from its settings and secrets."""

import os
import re
import shutil
import sysconfig
from collections.abc import AsyncIterator, Collection, Mapping
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TextIO

import httpx2
from mcp import StdioServerParameters, stdio_client
from mcp.client.sse import sse_client
from mcp.client.streamable_http import streamable_http_client

from bot.base.durations import DAY_S
from bot.base.errors import UserError
from bot.config.bundle import Config
from bot.config.crosscheck import beside
from bot.config.secrets import read_secret
from bot.config.settings import McpServer
from bot.config.values import VARIABLE_REFERENCE

McpTransport = AbstractAsyncContextManager[Any]


def transports(server: McpServer, config: Config, errors: TextIO) -> list[McpTransport]:
    """The server's transports, in the order to try them. Raises UserError. `errors` takes the subprocess's stderr."""
    if server.url:
        url = _filled(server.url, config)
        bearer = {"Authorization": f"Bearer ${{{server.token_env}}}"} if server.token_env else {}
        headers = {name: _filled(value, config) for name, value in (server.headers | bearer).items()}
        # The protocol has a client try the older transport, SSE, where the newer is refused.
        return [_streamable_http(url, headers), sse_client(url, headers, sse_read_timeout=DAY_S)]
    env = {name: _path(_filled(value, config), config.folder, value) for name, value in server.env.items()}
    # A program fills in the variables that it is given, which keeps them out of the list of processes.
    args = [_path(_filled(each, config, leave=env), config.folder, each) for each in server.args]
    return [_stdio(program, args, env, errors) for program in _programs(server.command or "", config.folder)]


@asynccontextmanager
async def _streamable_http(url: str, headers: Mapping[str, str]) -> AsyncIterator[Any]:
    async with (
        httpx2.AsyncClient(headers=headers, timeout=None) as http,  # each call has a deadline of its own
        streamable_http_client(url, http_client=http, keep_open_on_network_error=True) as streams,
    ):
        yield streams


@asynccontextmanager
async def _stdio(program: str, args: list[str], env: dict[str, str], errors: TextIO) -> AsyncIterator[Any]:
    """Runs the server as a subprocess in an empty folder. It gets only `env`, plus PATH, HOME and the like."""
    with TemporaryDirectory() as empty:  # many servers load any .env that they find where they run
        parameters = StdioServerParameters(command=program, args=args, env=env, cwd=empty)
        async with stdio_client(parameters, errors) as streams:
            yield streams


def _programs(command: str, folder: Path) -> list[str]:
    """Finds the command on the PATH, and in the bot's own virtual environment, which a service does not activate."""
    name = command if Path(command).name == command else str(beside(folder, command).absolute())
    found = (shutil.which(name, path=path) for path in (None, sysconfig.get_path("scripts")))
    if not (programs := [*dict.fromkeys(filter(None, found))]):
        raise UserError(f"there is no program {command}. Install it, or give its path as `command`, without arguments.")
    return programs


def _path(text: str, folder: Path, as_written: str) -> str:
    """Resolves text that looks like a path against the config's folder, unless the result is or contains its .env."""
    path = beside(folder, text)
    is_path = as_written.startswith(("./", "../", "~/")) or (text == as_written and os.path.isfile(path))  # noqa: PTH113
    return str(path.absolute()) if is_path and not (folder / ".env").resolve().is_relative_to(path.resolve()) else text


def _filled(text: str, config: Config, leave: Collection[str] = ()) -> str:
    def value(reference: re.Match[str]) -> str:
        name = reference["name"]
        found = reference[0] if name in leave else read_secret(config, name) or reference["default"]
        if found is None:
            raise UserError(f"{name} is not set. Put {name}=… in {config.folder / '.env'}.")
        return found

    return VARIABLE_REFERENCE.sub(value, text)
