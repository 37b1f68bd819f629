"""Reads a SillyTavern character card, version 1, 2 or 3, or a Pygmalion one: from JSON, a PNG or a CHARX archive."""

import base64
import io
import json
import zipfile
import zlib
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from bot.base.errors import UserError
from bot.base.translation import tr

MAX_BYTES = 20_000_000
MAX_PIXELS = 25_000_000
_PNG = b"\x89PNG"
_ZIP = b"PK\x03\x04"
_OTHER_PICTURES = (b"RIFF", b"\xff\xd8\xff")  # WebP and JPEG
_PYGMALION = {
    "char_name": "name",
    "char_persona": "description",
    "world_scenario": "scenario",
    "char_greeting": "first_mes",
    "example_dialogue": "mes_example",
}


class Card(BaseModel):
    """A parsed character card. Unused fields are kept as extras, so that the import can report them as left out."""

    model_config = ConfigDict(extra="allow", coerce_numbers_to_str=True)

    name: str
    nickname: str = ""
    description: str = ""
    personality: str = ""
    scenario: str = ""
    first_mes: str = ""
    mes_example: str = ""
    character_book: Any = None


def read_card(path: Path) -> Card:
    try:
        with path.open("rb") as file:
            source = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror}. Check the path and its permissions.") from None
    return parse_card(source, str(path))


def parse_card(source: bytes, path: str) -> Card:
    fields = read_fields(source, path)
    if "entries" in fields:
        raise UserError(tr("{path} is a lorebook, not a character card. Import it with `/lore import`.", path=path))
    fields |= {ours: fields[theirs] for theirs, ours in _PYGMALION.items() if theirs in fields and not fields.get(ours)}
    try:
        return Card.model_validate({key: value for key, value in fields.items() if value is not None})
    except ValidationError as invalid:
        first = invalid.errors()[0]
        if first["type"] == "missing":
            raise UserError(tr("{path} is not a character card: it has no 'name'.", path=path)) from None
        raise UserError(tr("{path}: the card's '{field}' must be text.", path=path, field=first["loc"][0])) from None


def check_size(size: int, path: str) -> None:
    if size > MAX_BYTES:
        raise UserError(
            tr(
                "{path} is over the limit of {max_bytes} MB. Export it as JSON, with less in it.",
                path=path,
                max_bytes=MAX_BYTES // 1000000,
            )
        )


def _embedded(source: bytes, path: str) -> bytes:
    from PIL import PngImagePlugin

    try:
        with PngImagePlugin.PngImageFile(io.BytesIO(source)) as image:
            # Chunks may follow the pixels, and Pillow reaches those only by decoding them.
            if image.width * image.height > MAX_PIXELS:
                raise UserError(
                    tr(
                        "{path} is over the limit of {max_pixels} pixels. Export the card as JSON.",
                        path=path,
                        max_pixels=MAX_PIXELS,
                    )
                )
            chunks = {key.lower(): text for key, text in image.text.items()}
    except (OSError, SyntaxError, ValueError, EOFError):
        raise UserError(tr("{path} is a damaged PNG. Download it again, or use the card's JSON.", path=path)) from None
    encoded = chunks.get("ccv3") or chunks.get("chara") or chunks.get("naidata")  # the last is a NovelAI lorebook
    if not encoded:
        raise UserError(
            tr(
                "{path} is only a picture, with no card inside. Chat apps and image editors strip the card, so get "
                "the original file or its JSON.",
                path=path,
            )
        )
    try:
        return base64.b64decode(encoded + "==")  # some editors leave the padding out, and extra does no harm
    except ValueError:
        raise UserError(tr("the card inside {path} is not valid base64. Export it again.", path=path)) from None


def _archived(source: bytes, path: str) -> bytes:
    try:
        with zipfile.ZipFile(io.BytesIO(source)) as archive, archive.open("card.json") as file:
            card = file.read(MAX_BYTES + 1)
    except KeyError:
        raise UserError(
            tr("{path} is an archive with no card.json at its top, so it is not a CHARX card.", path=path)
        ) from None
    except (zipfile.BadZipFile, zlib.error, OSError, EOFError, ValueError, RuntimeError):
        raise UserError(tr("{path} is a damaged or locked CHARX file. Export the card again.", path=path)) from None
    check_size(len(card), path)
    return card


def read_fields(source: bytes, path: str) -> dict[str, Any]:
    """Extracts the JSON fields from a JSON, PNG or CHARX file. `path` only names it in errors."""
    check_size(len(source), path)
    if not source.strip():
        raise UserError(tr("{path} is empty. Export or download it again.", path=path))
    if source.startswith(_PNG):
        source = _embedded(source, path)
    elif source.startswith(_ZIP) or zipfile.is_zipfile(io.BytesIO(source)):  # RisuAI puts the archive after a JPEG
        source = _archived(source, path)
    elif source.startswith(_OTHER_PICTURES):
        raise UserError(tr("{path} is a WebP or JPEG picture. Export the card as PNG, CHARX or JSON.", path=path))
    try:
        card = json.loads(source, strict=False)  # hand-edited cards have real line breaks in their texts
    except json.JSONDecodeError as error:
        raise UserError(
            tr(
                "{path} is neither a PNG card nor valid JSON: see line {lineno}, column {colno}. JSON allows no "
                "comments, no code fence and no comma before a closing bracket.",
                path=path,
                lineno=error.lineno,
                colno=error.colno,
            )
        ) from None
    except UnicodeDecodeError:
        raise UserError(
            tr("{path} is neither a PNG card nor UTF-8 text. If it is JSON, save it as UTF-8.", path=path)
        ) from None
    except (RecursionError, ValueError):
        raise UserError(
            tr("{path} cannot be read: it is nested too deeply, or has a vast number.", path=path)
        ) from None
    if not isinstance(card, dict):
        raise UserError(tr("{path} is neither a card nor a lorebook: it should hold one JSON object.", path=path))
    # From version 2 on, the fields are under `data`; any beside it are stand-ins for older programs.
    return fields if isinstance(fields := card.get("data"), dict) else card
