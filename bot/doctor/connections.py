"""Checks the outside services that the config names: feeds, docs and MCP servers."""

import asyncio
import sys
from collections import defaultdict
from collections.abc import AsyncIterator

from bot.base.errors import UserError
from bot.config.bundle import Config
from bot.config.settings import Settings
from bot.docs.library import DocsSource
from bot.doctor.finding import Finding, failure, ok, warning
from bot.feeds.fetch import FeedError
from bot.feeds.source import FeedSource, Host, host_name
from bot.tools.mcp_servers import McpConnection
from bot.tools.tool import Tool

LONGEST_WAIT_S = 5
_REMEDY = "Open its address in a browser, then correct it or take it out of `feeds`."
_PACED = "not checked, as its host allows few requests. The bot spaces them out, and logs a feed that fails."


async def check_feeds(settings: Settings) -> AsyncIterator[Finding]:
    by_host: dict[str, list[FeedSource]] = defaultdict(list)
    for position, address in enumerate(settings.all_feeds(), 1):
        by_host[host_name(address)].append(FeedSource(address, position))
    for findings in await asyncio.gather(*(_check_host(Host(name), each) for name, each in by_host.items())):
        for finding in findings:
            yield finding


async def _check_host(host: Host, sources: list[FeedSource]) -> list[Finding]:
    findings = []
    for source in sources:
        if host.free_at > LONGEST_WAIT_S:
            findings.append(warning(source.name, _PACED))
            continue
        await asyncio.sleep(host.free_at)
        error = await source.read(0)
        host.note_request(0, error)  # so that `free_at` counts from now
        findings.append(_finding(source, error))
    return findings


def _finding(source: FeedSource, error: FeedError | None) -> Finding:
    if error:
        return warning(source.name, _PACED) if error.too_many else failure(source.name, f"{error}. {_REMEDY}")
    if not source.items:
        return warning(source.name, f"it has no item with a title and a link. {_REMEDY}")
    return ok(source.name, f"items: {len(source.items)}")


async def check_docs(config: Config) -> AsyncIterator[Finding]:
    for source in map(DocsSource, config.settings.all_docs()):
        try:
            await source.read(config)
        except UserError as error:
            yield failure(source.name, error)
        else:
            yield ok(source.name, f"sections: {len(source.sections):,}")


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
