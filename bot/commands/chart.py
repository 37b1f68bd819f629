"""The chart of /stats."""

from dataclasses import dataclass
from io import BytesIO

from bot.commands.stats import Week

# A card with its own background reads alike on every theme. It is narrow, with large type, for a phone.
WIDTH, HEIGHT, MARGIN, TYPE_SIZE = 972, 900, 28, 36  # in pixels
BAR_SHARE = 0.8  # of a day's width
CARD, INK, GREY = "#24262b", "#f2f3f5", "#9aa0aa"
TALK = "messages by people"
# Fill and outline. Blue against orange, which colour-blind readers can tell apart.
LOOKS = {
    TALK: (GREY, None),
    "answered": ("#56b4e9", None),
    "ignored": ("#e69f00", None),
    "waiting": (INK, None),
    "shadow": (CARD, GREY),
}

Rows = dict[str, list[int]]  # a count for each day, by the name of a look


@dataclass(frozen=True, slots=True)
class Chart:
    png: bytes
    alt_text: str


def draw_chart(week: Week, now: float) -> Chart:
    """Draws the week's bar chart as a PNG with alt text. Blocks for a few hundredths of a second."""
    days, labels = week.days.values(), [f"{day:%a}" for day in week.days]
    talk = {TALK: [day.messages + day.shadow_messages for day in days]}
    own = {
        "answered": [day.answered for day in days],
        "ignored": [day.ignored(now) for day in days],
        "waiting": [day.waiting(now) for day in days],
        "shadow": [day.shadowed.total() for day in days],
    }
    own = {name: counts for name, counts in own.items() if any(counts)}
    figures = " ".join(f"{name.capitalize()}: {', '.join(map(str, counts))}." for name, counts in (talk | own).items())
    alt_text = f"Bars of the talk and the bot's unprompted messages, {labels[0]} to {labels[-1]}. {figures}"
    return Chart(_png(labels, talk, own), alt_text)


def _png(labels: list[str], talk: Rows, own: Rows) -> bytes:
    from PIL import Image, ImageDraw, ImageFont

    image, font = Image.new("RGB", (WIDTH, HEIGHT), CARD), ImageFont.load_default(TYPE_SIZE)
    pen, step = ImageDraw.Draw(image), (WIDTH - 2 * MARGIN) / len(labels)
    for title, rows, top, base in (("Messages by people", talk, 20, 290), ("Its unprompted messages", own, 376, 758)):
        pen.text((MARGIN, top), title, INK, font, stroke_width=0.6)
        totals = [sum(counts[day] for counts in rows.values()) for day in range(len(labels))]
        scale = (base - top - 3 * TYPE_SIZE) / max(*totals, 1)
        for day, (label, total) in enumerate(zip(labels, totals, strict=True)):
            x, y, half = MARGIN + (day + 0.5) * step, float(base), step * BAR_SHARE / 2
            for name, counts in rows.items():
                if counts[day] > 0:
                    pen.rectangle((x - half, y - counts[day] * scale, x + half, y), *LOOKS[name], width=3)
                    y -= counts[day] * scale
            # Each bar carries its figure, so there is no scale to read.
            pen.text((x, y - 8), f"{total / 1000:.0f}k" if total >= 10_000 else str(total), INK, font, "ms")
            pen.text((x, base + 6), label, INK, font, "ma")
        pen.line((MARGIN, base, WIDTH - MARGIN, base), GREY, 2)
    for position, name in enumerate(own):
        x, y = MARGIN + position * WIDTH / 4, HEIGHT - MARGIN
        pen.rectangle((x, y - 26, x + 26, y), *LOOKS[name], width=3)
        pen.text((x + 38, y), name, INK, font, "ls")
    image.save(png := BytesIO(), "PNG")
    return png.getvalue()
