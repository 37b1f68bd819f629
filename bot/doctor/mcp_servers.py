"""Connects to each MCP server, and looks for the tools that are allowed."""

import sys
from collections.abc import AsyncIterator

from bot.base.errors import UserError
from bot.config.bundle import Config
from bot.doctor.finding import Finding, failure, ok, warning
from bot.tools.mcp_servers import McpConnection
from bot.tools.tool import Tool


async def check_mcp_servers(config: Config, found: list[Tool]) -> AsyncIterator[Finding]:
    """Connects to each configured MCP server, reports the result, and appends its tools to `found`."""
    if config.settings.mcp_servers and not any(llm.uses_tools for llm in config.settings.llm.models):
        yield warning("MCP servers", "none is used. Tools need llm.base_url, llm.tools, and llm.size other than small.")
    for name in config.settings.mcp_servers:
        server, subject = McpConnection(name, config), f"MCP server {name}"
        try:
            async with server.connect(sys.stderr):
                found += server.tools.values()
                finding = failure(subject, server.mistake) if server.mistake else ok(subject, ", ".join(server.tools))
        except UserError as error:
            yield failure(subject, error)
        else:
            yield finding
