"""Reloads the config, moods, personas and cues when they are saved.

It polls those few files instead of subscribing to folder events. That also sees saves by rename, symlinks, folders
made later and container mounts, and it never hears of the database's writes.
"""

import asyncio
import logging
from collections.abc import AsyncIterator
from dataclasses import replace

from bot.base.errors import UserError
from bot.config.bundle import Config
from bot.config.files import find_config, named_files
from bot.config.load import ConfigCheck, load_folder, no_check, read_personas

log = logging.getLogger(__name__)

POLL_S = 0.5
SETTLE_S = 0.2


async def watch_config(config: Config, check: ConfigCheck = no_check) -> AsyncIterator[Config | None]:
    """Yields a new `Config` after each good save. A bad one is logged and yields None: the last good one stays."""
    seen = None
    while True:
        stamp = await asyncio.to_thread(_stamp, config)
        if stamp == seen:
            await asyncio.sleep(POLL_S)
            continue
        # Many editors empty a file before they write it, and an empty config is valid: it would reset everything.
        await asyncio.sleep(SETTLE_S)
        if stamp != await asyncio.to_thread(_stamp, config):
            continue
        first_look, seen = seen is None, stamp
        try:
            fresh = await asyncio.to_thread(_reload, config, check)
        except UserError as error:
            if stamp == await asyncio.to_thread(_stamp, config):  # or else it read a save that was under way
                log.error("Keeping the old settings. %s", error)
                yield None
            continue
        if stamp != await asyncio.to_thread(_stamp, config):
            continue
        # The first look is only there to catch a save made while the bot was starting.
        if not first_look or fresh != config:
            config = fresh
            log.info("Reloaded the settings.")
            yield config


def _stamp(config: Config) -> object:
    """A fingerprint of the watched files (inode, size and times) that changes on any save."""
    try:
        paths = [config.path or find_config(config.folder)]
        for kind in ("moods", "personas", "cues"):
            paths += named_files(config.folder / kind).values()
        stats = {path: path.stat() for path in paths if path}
    except (UserError, OSError) as error:
        return str(error)  # the reload that follows reports it, once
    return {path: (stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns) for path, stat in stats.items()}


def _reload(old: Config, check: ConfigCheck) -> Config:
    new = load_folder(old.folder, old.path or find_config(old.folder), old.default_zone, check)
    unchanged = {
        "data_dir": new.data_dir.resolve() == old.data_dir.resolve(),
        "llm": new.settings.llm == old.settings.llm,
        "mcp_servers": new.settings.mcp_servers == old.settings.mcp_servers,
        "monitoring": new.settings.monitoring == old.settings.monitoring,
        "personas": _accounts(new) == _accounts(old),
    }
    if waiting := [key for key, same in unchanged.items() if not same]:
        log.warning("The change to %s takes effect after a restart.", " and ".join(waiting))

    resting = {entry.preset: entry.mood for entry in new.settings.personas}
    entries = tuple(
        entry.model_copy(update={"mood": resting.get(entry.preset, entry.mood)}) for entry in old.settings.personas
    )
    # A persona that was taken out runs on until the restart, so it keeps its files even if they are gone.
    presets = new.personas if unchanged["personas"] else read_personas(old.folder)
    orphaned_moods = {entry.mood: old.moods[entry.mood] for entry in entries if entry.mood not in new.moods}
    kept = {"data_dir": old.settings.data_dir, "llm": old.settings.llm, "personas": entries}
    running = replace(
        new,
        settings=new.settings.model_copy(update=kept),
        moods={**new.moods, **orphaned_moods},
        personas={preset: presets.get(preset, persona) for preset, persona in old.personas.items()},
        data_dir=old.data_dir,
    )
    if not (unchanged["llm"] and unchanged["personas"]):
        for _, cause in check(running):
            raise UserError(f"Until a restart, {cause}.")
    return running


def _accounts(config: Config) -> list[tuple[str, str]]:
    return [(entry.preset, entry.token_env) for entry in config.settings.personas]
