"""Follows the files, folders and addresses under `docs` in the config, and holds their sections."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from bot.base.errors import UserError
from bot.config.bundle import Config
from bot.config.crosscheck import beside
from bot.config.lore import LoreEntry
from bot.docs.sections import MOST_BYTES, DocsFile, check_size, is_docs, read_sections
from bot.feeds.fetch import Conditions, FeedError, fetch
from bot.feeds.source import POLL_S

log = logging.getLogger(__name__)

LOOK_S = 5  # at files, and at the config
RETRY_S = POLL_S / 6


@dataclass(slots=True)
class DocsSource:
    where: str = field(repr=False)
    sections: list[LoreEntry] = field(default_factory=list)
    problem: str = ""
    due_at: float = 0
    _conditions: Conditions = ()
    _stamp: object = None

    @property
    def is_address(self) -> bool:
        return "://" in self.where

    @property
    def name(self) -> str:
        """A label for logs. Of an address it has only the host, as the rest may be a secret."""
        return f"The docs at {urlsplit(self.where).hostname if self.is_address else self.where}"

    async def read(self, config: Config) -> None:
        """Brings `sections` up to date. Raises UserError, and leaves them as they were."""
        await (self._fetch() if self.is_address else asyncio.to_thread(self.read_files, config))

    async def _fetch(self) -> None:
        try:
            page = await fetch(self.where, self._conditions, MOST_BYTES)
        except FeedError as error:
            raise UserError(f"{error}.") from None
        if page and "html" in page.content_type:
            raise UserError("it is a web page. Give the address of the raw Markdown or text file.")
        if page:
            parts = urlsplit(self.where)
            link = "" if parts.query or parts.username else self.where  # members must not be shown a key
            file = DocsFile(parts.path.rpartition("/")[2] or "docs", page.body, link)
            self.sections, self._conditions = await asyncio.to_thread(read_sections, [file]), page.conditions

    def read_files(self, config: Config) -> None:
        try:
            stats = {path: path.stat() for path in _files_in(beside(config.folder, self.where), config.data_dir)}
            check_size([stat.st_size for stat in stats.values()])
            if (stamp := {path: (stat.st_size, stat.st_ctime_ns) for path, stat in stats.items()}) != self._stamp:
                self.sections = read_sections(DocsFile(path.name, path.read_bytes()) for path in stats)
                self._stamp = stamp
        except OSError as error:
            raise UserError(
                f"{error.filename} cannot be read: {error.strerror}. An address starts with https://."
            ) from None


def _files_in(named: Path, data_dir: Path) -> list[Path]:
    """Lists the docs at a path. A link that leads out of a folder is not followed, as it may lead to a secret."""
    root = named.resolve(strict=True)
    if root.is_relative_to(data_dir.resolve()):
        raise UserError("it is in the data folder, which is private. Move it elsewhere.")
    if not (root.is_dir() or is_docs(root.name)):
        raise UserError("only .md and .txt files are read, and no hidden ones.")
    found = (path.resolve() for path in root.rglob("*") if is_docs(path.relative_to(root).as_posix()))
    inside = {path for path in found if path.is_relative_to(root) and is_docs(path.relative_to(root).as_posix())}
    return sorted(filter(Path.is_file, inside)) if root.is_dir() else [root]


class Library:
    def __init__(self) -> None:
        self._sources: dict[str, DocsSource] = {}

    def sections(self, named: Iterable[str]) -> list[LoreEntry]:
        return [section for each in named if each in self._sources for section in self._sources[each].sections]

    async def follow(self, config: Callable[[], Config], changed: Callable[[], None]) -> None:
        """Reads each source when it is due, and calls `changed` if its sections are new. Runs until cancelled."""
        while True:
            named = config().settings.all_docs()
            self._sources = {each: self._sources.get(each) or DocsSource(each) for each in named}
            await asyncio.gather(*(self._refresh(each, config(), changed) for each in self._sources.values()))
            await asyncio.sleep(LOOK_S)

    async def _refresh(self, source: DocsSource, config: Config, changed: Callable[[], None]) -> None:
        now, before = asyncio.get_running_loop().time(), source.sections
        if source.due_at > now:
            return
        try:
            await source.read(config)
            source.problem = ""
        except UserError as error:
            if str(error) != source.problem:
                log.warning("%s stay as they were (%d sections): %s", source.name, len(before), error)
            source.problem = str(error)
        source.due_at = now + source.is_address * (RETRY_S if source.problem else POLL_S)
        if source.sections is not before:
            log.info("%s have %d sections.", source.name, len(source.sections))
            changed()
