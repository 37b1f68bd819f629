"""`chimein doctor`."""

from collections import Counter
from typing import TYPE_CHECKING

import typer

from bot.base.errors import UserError
from bot.cli.options import ConfigOption, open_config
from bot.doctor.finding import Finding, Verdict, failure

if TYPE_CHECKING:
    from collections.abc import AsyncIterator

    from bot.config.bundle import Config
    from bot.tools.tool import Tool


def doctor(config: ConfigOption = None) -> None:
    """Test the tokens, intents, permissions, models, feeds and database for real. Exits with 1 on a failure."""
    import asyncio

    from bot.base.logs import start_logging

    start_logging()
    verdicts = asyncio.run(_examine(open_config(config)))
    print(f"Failures: {verdicts[Verdict.FAILURE]}. Warnings: {verdicts[Verdict.WARNING]}.")
    raise typer.Exit(1 if verdicts[Verdict.FAILURE] else 0)


async def _examine(config: "Config") -> Counter[Verdict]:
    from bot.doctor.connections import check_docs, check_feeds, check_mcp_servers
    from bot.doctor.database import Stored, check_database, check_disk
    from bot.doctor.model import check_encoder, check_fallback, check_model
    from cogs.doctor import check_discord

    stored, fallbacks = Stored(), range(1, len(config.settings.llm.models))
    tools: list[Tool] = []
    # One at a time, so that the model is timed on an idle process. Earlier checks fill in `stored` and `tools`.
    checks = {
        "database": check_database(config, stored),
        "disk": check_disk(config),
        "Discord": check_discord(config, stored.servers),
        "MCP servers": check_mcp_servers(config, tools),
        "model": check_model(config, stored, tools),
        **{f"fallback {at}": check_fallback(config, stored, at, tools) for at in fallbacks},
        "embeddings": check_encoder(config),
        "feeds": check_feeds(config.settings),
        "docs": check_docs(config),
    }
    verdicts: Counter[Verdict] = Counter()
    for subject, check in checks.items():
        async for finding in _contained(subject, check):
            verdicts[finding.verdict] += 1
            print(finding, flush=True)
    return verdicts


async def _contained(subject: str, check: "AsyncIterator[Finding]") -> "AsyncIterator[Finding]":
    """Yields a check's findings, and turns an exception into a failure so that the other checks still run."""
    try:
        async for finding in check:
            yield finding
    except UserError as error:
        yield failure(subject, error)
    except OSError as error:
        yield failure(subject, f"cannot use {error.filename}: {error.strerror}. Run this as the bot's user.")
    except Exception as error:  # its text could hold a secret
        yield failure(subject, f"the check broke off ({type(error).__name__}). Please report that as a bug.")
