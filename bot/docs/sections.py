"""Cuts Markdown and text files, or a zip of them, into sections with a heading and a link. Everything here blocks."""

import io
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, NamedTuple

from bot.base.errors import UserError
from bot.base.translation import tr
from bot.config.lore import LONGEST_TEXT, LONGEST_TITLE, LoreEntry
from bot.feeds.item import plain_link
from bot.text.quoting import clipped

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

SUFFIXES = (".md", ".mdx", ".markdown", ".txt")
MOST_BYTES, MOST_FILES, MOST_SECTIONS = 10_000_000, 5000, 20_000  # of one file, folder, address or zip
LONGEST_LINK = 300
_FIELD = re.compile(r"""^(title|url|source): *["']?(.+?)["']? *$""", re.IGNORECASE | re.MULTILINE)


class DocsFile(NamedTuple):
    name: str
    data: bytes
    link: str = ""


def is_docs(path: str) -> bool:
    """Whether a path inside a folder or a zip is that of a Markdown or text file that is not hidden."""
    is_hidden = any(part.startswith((".", "__MACOSX")) for part in PurePosixPath(path).parts)
    return path.lower().endswith(SUFFIXES) and not is_hidden


def check_size(sizes: list[int]) -> None:
    if sum(sizes) > MOST_BYTES or len(sizes) > MOST_FILES:
        raise UserError(tr("Docs may have {size} bytes in {files} files at most.", size=MOST_BYTES, files=MOST_FILES))


def read_upload(name: str, data: bytes) -> list[LoreEntry]:
    if not name.lower().endswith(".zip"):
        return read_sections([DocsFile(name, data)])
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            listed = [each for each in archive.infolist() if is_docs(each.filename)]
            check_size([each.file_size for each in listed])
            if any(each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for each in listed):
                raise ValueError  # the others are unpacked without a bound
            # No more is unpacked than a file declares.
            files = [DocsFile(each.filename, archive.open(each).read(each.file_size)) for each in listed]
    except (zipfile.BadZipFile, zlib.error, OSError, EOFError, ValueError, RuntimeError):
        raise UserError(tr("The zip is damaged, locked, or packed in an unusual way.")) from None
    return read_sections(files)


def read_sections(files: Iterable[DocsFile]) -> list[LoreEntry]:
    """Returns the sections of all the files. Raises UserError if one is not text, or there are none or too many."""
    sections: list[LoreEntry] = []
    for file in files:
        check_size([len(file.data)])
        for section in _sections(_decoded(file), PurePosixPath(file.name).stem, file.link):
            sections.append(section)
            if len(sections) > MOST_SECTIONS:
                raise UserError(tr("Docs may have {most} sections at most.", most=MOST_SECTIONS))
    if not sections:
        raise UserError(tr("There is no text in it. I read .md and .txt files."))
    return sections


def _decoded(file: DocsFile) -> str:
    try:
        if b"\0" not in file.data:
            return io.TextIOWrapper(io.BytesIO(file.data), encoding="utf-8-sig").read()
    except UnicodeDecodeError:
        pass
    raise UserError(tr("`{name}` is not UTF-8 text. If it is text, save it as UTF-8.", name=file.name))


def _sections(text: str, name: str, page: str) -> Iterator[LoreEntry]:
    """Yields the text under each heading as it was written, so that code blocks and tables stay whole."""
    from semantic_text_splitter import MarkdownSplitter

    text = unicodedata.normalize("NFC", text).replace("\xa0", " ")  # pasted from the web, it would hide a heading
    lines, tokens = text.split("\n"), _parser().parse(text)
    start, path, anchor = 0, {0: name}, ""
    if tokens and tokens[0].type == "front_matter" and tokens[0].map:
        fields = {key.lower(): value for key, value in _FIELD.findall(tokens[0].content)}
        start, path[0], page = tokens[0].map[1], fields.get("title", name), fields.get("url", page)
    headings = [
        (token.map, int(token.tag[1]), _plain(tokens[at + 1].content))
        for at, token in enumerate(tokens)
        if token.type == "heading_open" and token.map and not token.level
    ]
    for (end, following), level, heading in [*headings, ([len(lines), 0], 0, "")]:
        body = "\n".join(lines[start:end]).strip()
        # An llms-full.txt gives each page's address under its heading.
        if (source := _FIELD.match(body)) and plain_link(source[2]):
            page, anchor, body = source[2], "", body[source.end() :].strip()
        link = plain_link(f"{page.partition('#')[0]}#{anchor}") or ""
        title = clipped(" › ".join(list(dict.fromkeys(filter(None, path.values())))[-2:]) or name, LONGEST_TITLE)
        for part in MarkdownSplitter(LONGEST_TEXT).chunks(body):
            yield LoreEntry(title=title, text=part, link=link if len(link) <= LONGEST_LINK else "", section=True)
        path = {above: each for above, each in path.items() if above < level and level > 1} | {level: heading}
        start, anchor = following, re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def _plain(heading: str) -> str:
    [inline] = _parser(inline=True).parseInline(heading[: 4 * LONGEST_TITLE])
    return "".join(each.content for each in inline.children or () if each.type in ("text", "code_inline")).strip()


@cache
def _parser(*, inline: bool = False) -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from mdit_py_plugins.front_matter import front_matter_plugin

    return MarkdownIt().enable("table").disable([] if inline else ["inline"]).use(front_matter_plugin)
