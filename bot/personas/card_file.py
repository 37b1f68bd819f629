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
    fields = read_fields(source, path, "character card", "name")
    if "entries" in fields:
        raise UserError(f"{path} is a lorebook, not a character card. Import it with `/lore import`.")
    fields |= {ours: fields[theirs] for theirs, ours in _PYGMALION.items() if theirs in fields and not fields.get(ours)}
    try:
        return Card.model_validate({key: value for key, value in fields.items() if value is not None})
    except ValidationError as invalid:
        first = invalid.errors()[0]
        if first["type"] == "missing":
            raise UserError(f"{path} is not a character card: it has no 'name'.") from None
        raise UserError(f"{path}: the card's '{''.join(map(str, first['loc']))}' must be text.") from None


def check_size(size: int, path: str) -> None:
    if size > MAX_BYTES:
        raise UserError(f"{path} is over the limit of {MAX_BYTES // 1_000_000} MB. Export it as JSON, with less in it.")


def _embedded(source: bytes, path: str) -> bytes:
    from PIL import PngImagePlugin

    try:
        with PngImagePlugin.PngImageFile(io.BytesIO(source)) as image:
            # Chunks may follow the pixels, and Pillow reaches those only by decoding them.
            if image.width * image.height > MAX_PIXELS:
                raise UserError(f"{path} is over the limit of {MAX_PIXELS:,} pixels. Export the card as JSON.")
            chunks = {key.lower(): text for key, text in image.text.items()}
    except (OSError, SyntaxError, ValueError, EOFError):
        raise UserError(f"{path} is a damaged PNG. Download it again, or use the card's JSON.") from None
    encoded = chunks.get("ccv3") or chunks.get("chara") or chunks.get("naidata")  # the last is a NovelAI lorebook
    if not encoded:
        raise UserError(
            f"{path} is only a picture, with no card inside. Chat apps and image editors strip the card, "
            "so get the original file or its JSON."
        )
    try:
        return base64.b64decode(encoded + "==")  # some editors leave the padding out, and extra does no harm
    except ValueError:
        raise UserError(f"the card inside {path} is not valid base64. Export it again.") from None


def _archived(source: bytes, path: str) -> bytes:
    try:
        with zipfile.ZipFile(io.BytesIO(source)) as archive, archive.open("card.json") as file:
            card = file.read(MAX_BYTES + 1)
    except KeyError:
        raise UserError(f"{path} is an archive with no card.json at its top, so it is not a CHARX card.") from None
    except (zipfile.BadZipFile, zlib.error, OSError, EOFError, ValueError, RuntimeError):
        raise UserError(f"{path} is a damaged or locked CHARX file. Export the card again.") from None
    check_size(len(card), f"the card inside {path}")
    return card


def read_fields(source: bytes, path: str, kind: str, needed: str) -> dict[str, Any]:
    """Extracts the JSON fields from a JSON, PNG or CHARX file. `path`, `kind` and `needed` only word the errors."""
    check_size(len(source), path)
    if not source.strip():
        raise UserError(f"{path} is empty. Export or download it again.")
    if source.startswith(_PNG):
        source = _embedded(source, path)
    elif source.startswith(_ZIP) or zipfile.is_zipfile(io.BytesIO(source)):  # RisuAI puts the archive after a JPEG
        source = _archived(source, path)
    elif source.startswith(_OTHER_PICTURES):
        raise UserError(f"{path} is a WebP or JPEG picture. Export the card as PNG, CHARX or JSON.")
    try:
        card = json.loads(source, strict=False)  # hand-edited cards have real line breaks in their texts
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise UserError(
            f"{path} is neither a PNG card nor valid JSON: {error.msg} ({where}). "
            "JSON allows no comments, no code fence and no comma before a closing bracket."
        ) from None
    except UnicodeDecodeError:
        raise UserError(f"{path} is neither a PNG card nor UTF-8 text. If it is JSON, save it as UTF-8.") from None
    except (RecursionError, ValueError):
        raise UserError(f"{path} is not a {kind}: it is nested too deeply, or has a vast number.") from None
    if not isinstance(card, dict):
        raise UserError(f"{path} is not a {kind}: it should hold one JSON object, with its '{needed}'.")
    # From version 2 on, the fields are under `data`; any beside it are stand-ins for older programs.
    return fields if isinstance(fields := card.get("data"), dict) else card
