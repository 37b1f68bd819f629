"""What /lore does. Each returns the text to show."""

from collections.abc import Iterable, Sequence

from bot.base.errors import UserError
from bot.base.translation import tr, trn
from bot.config.lore import LONGEST_TEXT, LONGEST_TITLE, MOST_CHARACTERS, MOST_ENTRIES, LoreEntry, numbered
from bot.domain.events import SetLore
from bot.domain.place import Place
from bot.runtime.runner import Runner
from bot.text.quoting import quoted

PAGE = 12
LISTED_CHARACTERS = 130
BOOK = "book: "  # marks a book's name, which one of its entries may have as its title
LONGEST_BOOK = 60  # characters of its name


class ServerLore:
    """Adds, lists and removes a server's lore. Titles are case-insensitive, and duplicates are shown numbered."""

    def __init__(self, runner: Runner) -> None:
        self._runner = runner

    def entries(self, server: int) -> dict[str, tuple[str, LoreEntry]]:
        """Maps each casefolded display title to that title as shown and its entry."""
        entries: dict[str, tuple[str, LoreEntry]] = {}
        for entry in self._stored(server):
            shown = numbered(entry.title, entries)
            entries[shown.casefold()] = shown, entry
        return entries

    def names(self, server: int) -> list[str]:
        """Lists the autocomplete choices of `/lore remove`: book names, then entry titles."""
        titles = [shown for shown, _ in self.entries(server).values()]
        return [*(BOOK + book for book in self._books(server) if book), *titles]

    def book_named(self, server: int, name: str) -> str:
        """Returns the stored name of the imported book that matches `name`, or ""."""
        return next((book for book in self._books(server) if _key(name) in (_key(book), _key(BOOK + book))), "")

    def has_title(self, server: int, title: str) -> bool:
        return _key(title) in self.entries(server)

    async def add(self, server: int, title: str, text: str, keywords: str) -> str:
        title, text = " ".join(title.split()), text.strip()
        if not (0 < len(title) <= LONGEST_TITLE and 0 < len(text) <= LONGEST_TEXT):
            raise UserError(
                tr(
                    "Give a title of 1 to {longest_title} characters, and a text of 1 to {longest_text}.",
                    longest_title=LONGEST_TITLE,
                    longest_text=LONGEST_TEXT,
                )
            )
        entry = LoreEntry(title=title, text=text, keywords=tuple(filter(None, map(str.strip, keywords.split(",")))))
        old = self.entries(server)
        await self._save(server, (each for _, each in (old | {_key(title): (title, entry)}).values()))
        if _key(title) in old:
            return tr("Replaced **{title}**. I may tell it to anyone in this server.", title=quoted(title))
        return tr("Added **{title}**. I may tell it to anyone in this server.", title=quoted(title))

    async def add_book(self, server: int, filename: str, entries: Sequence[LoreEntry], notes: Sequence[str]) -> str:
        """Imports a lorebook, replacing any earlier import of the same book."""
        name, books = " ".join((entries[0].book or filename)[:LONGEST_BOOK].split()), self._books(server)
        earlier = next((book for book, old in books.items() if book and _is_version(old, name, entries)), None)
        book = earlier or numbered(name, set(map(_key, books)))
        # An entry of no book, word for word the same, was imported before books were told apart.
        same = {("", entry.title, entry.text) for entry in entries}
        stored = self._stored(server)
        kept = [old for old in stored if old.book != book and (old.book, old.title, old.text) not in same]
        await self._save(server, [*kept, *(entry.model_copy(update={"book": book}) for entry in entries)])
        lines = [
            trn(
                "Imported {count} entry as **{book}**. I may tell it to anyone in this server.",
                "Imported {count} entries as **{book}**. I may tell them to anyone in this server.",
                len(entries),
                book=quoted(book),
            )
        ]
        if replaced := len(stored) - len(kept):
            lines.append(
                trn(
                    "Replaced {count} entry from an earlier import.",
                    "Replaced {count} entries from an earlier import.",
                    replaced,
                )
            )
        if shared := len({_key(old.title) for old in kept} & {_key(entry.title) for entry in entries}):
            lines.append(
                tr(
                    "Titles that other lore has too: {shared}. Both are kept; `/lore remove` takes a whole book.",
                    shared=shared,
                )
            )
        return "\n".join([*lines, *notes])

    def listing(self, place: Place, persona: str, page: int) -> str:
        entries = list(self.entries(place.server).values())
        pages = max(1, -(-len(entries) // PAGE))
        page = min(page, pages)
        lines = [
            trn(
                "This server has {count} entry, of {most} at most.",
                "This server has {count} entries, of {most} at most.",
                len(entries),
                most=MOST_ENTRIES,
            )
        ]
        for shown, entry in entries[(page - 1) * PAGE : page * PAGE]:
            label = f"{entry.book} › {shown}" if entry.book else shown
            lines.append(f"- {quoted(f'{label}: {entry.text}', LISTED_CHARACTERS)}")
        if pages > 1:
            lines.append(tr("Page {page} of {pages}. Give `page` for another.", page=page, pages=pages))
        if others := len(self._runner.engine.lore_for(place, persona)) - len(entries):
            lines.append(
                trn(
                    "The config, the character and corrections add {count} entry here.",
                    "The config, the character and corrections add {count} entries here.",
                    others,
                )
            )
        return "\n".join(lines)

    async def remove(self, server: int, title: str) -> str:
        entries = self.entries(server)
        if not (removed := entries.pop(_key(title), None)):
            raise UserError(tr("This server has no entry or book of that title. `/lore list` shows them."))
        await self._save(server, (entry for _, entry in entries.values()))
        return tr("Removed **{title}**.", title=quoted(removed[0]))

    async def remove_book(self, server: int, book: str) -> str:
        await self._save(server, (entry for entry in self._stored(server) if entry.book != book))
        return tr("Removed the book **{book}**.", book=quoted(book))

    async def clear(self, server: int) -> str:
        await self._save(server, ())
        return tr("Removed all the lore that was added with `/lore`.")

    def _stored(self, server: int) -> tuple[LoreEntry, ...]:
        return self._runner.engine.server_view(server).lore

    def _books(self, server: int) -> dict[str, list[LoreEntry]]:
        books: dict[str, list[LoreEntry]] = {}
        for entry in self._stored(server):
            books.setdefault(entry.book, []).append(entry)
        return books

    async def _save(self, server: int, new: Iterable[LoreEntry]) -> None:
        """Replaces the server's lore with `new`. Raises UserError, and stores nothing, if that exceeds a limit."""
        entries = tuple(new)
        if len(entries) > MOST_ENTRIES or sum(entry.size for entry in entries) > MOST_CHARACTERS:
            raise UserError(
                tr(
                    "Nothing was added, as a server may have {most_entries} entries and {most_characters} characters "
                    "of lore at most. Use `/lore remove`, or add less.",
                    most_entries=MOST_ENTRIES,
                    most_characters=MOST_CHARACTERS,
                )
            )
        await self._runner.apply(SetLore(server, entries))
        self._runner.services.gatherer.lookup.lore.refresh()


def _is_version(old: Sequence[LoreEntry], name: str, new: Sequence[LoreEntry]) -> bool:
    """Whether `new` is a re-import of the book `old`. Compares entries too, as some programs name all exports alike."""
    texts, titles = {entry.text for entry in new}, {_key(entry.title) for entry in new}
    unchanged = sum(entry.text in texts for entry in old)
    if old[0].section and old[0].book == name:  # docs go by their file's name
        return True
    if old[0].book != name and not old[0].book.startswith(f"{name} ("):
        return unchanged == len(old) == len(new)
    return 2 * unchanged >= len(old) or all(_key(entry.title) in titles for entry in old)


def _key(title: str) -> str:
    return " ".join(title.split()).casefold()
