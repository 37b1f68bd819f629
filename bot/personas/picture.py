"""Makes a profile picture of an upload."""

import io

from bot.base.errors import UserError
from bot.base.translation import tr
from bot.personas.card_file import MAX_PIXELS

MOST_BYTES = 10_000_000
SIDE = 512


def check_picture_size(size: int) -> None:
    if size > MOST_BYTES:
        raise UserError(
            tr(
                "that picture is over the limit of {most_bytes} MB. Use a smaller one.",
                most_bytes=MOST_BYTES // 1000000,
            )
        )


def profile_picture(source: bytes) -> bytes:
    """Crops an image to a square PNG near the top, where a portrait's face is. Drops any embedded card. Blocks."""
    from PIL import Image, ImageOps

    too_large = UserError(
        tr("that picture is over the limit of {max_pixels} pixels. Use a smaller one.", max_pixels=MAX_PIXELS)
    )
    try:
        with Image.open(io.BytesIO(source), formats=("PNG", "JPEG", "GIF", "WEBP")) as image:
            if image.width * image.height > MAX_PIXELS:
                raise too_large
            image.draft(None, (SIDE, SIDE))
            upright = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError, EOFError):
        raise UserError(tr("that picture is damaged, or is not a PNG, JPEG, GIF or WebP.")) from None
    ImageOps.fit(upright, (SIDE, SIDE), centering=(0.5, 0.15)).save(file := io.BytesIO(), "PNG", compress_level=1)
    return file.getvalue()
