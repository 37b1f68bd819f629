"""Puts a server's week into words and a chart for /stats."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from io import BytesIO

from babel.dates import format_skeleton

from bot.base.translation import current_language, tr
from bot.domain.decision import Action, Reason
from bot.domain.events import Talkativeness
from bot.engine.state.tally import DAYS_KEPT, DayTally
from bot.explain import REASONS, counted, figure
from bot.llm.completion import Priority
from bot.llm.spending import PERCENT, Standing

DAYS = 7

MOST_REFUSALS = 5
# Only what can be done in Discord, since a server's admin may not be whoever runs the bot.
_ADVICE = {
    Reason.NO_PERMISSION: "`/setup` shows the missing permission",
    Reason.UNWELCOME: "`/review` shows which, and can reset that",
    Reason.SLOWMODE: "shorten it in the channel's settings",
    Reason.ASLEEP: "check the time zone and hours in `/setup`",
    **dict.fromkeys((Reason.SNOOZED, Reason.DO_NOT_DISTURB), "`/snooze duration:off` lifts that"),
    **dict.fromkeys((Reason.ROLL, Reason.LEFT_ON_READ), "pick a livelier `/mood`, such as excited"),
    **dict.fromkeys((Reason.BACKOFF, Reason.BACKOFF_STOP), "a reply or a reaction resets that"),
    **dict.fromkeys((Reason.SPEND_CAP, Reason.OVERLOADED), "choose fewer channels, or Quiet, in `/setup`"),
}
_BY_BUDGET = (Reason.PACING, Reason.SHARE_OF_TALK)

Spent = Sequence[tuple[date, int, int]]  # each day's calls and tokens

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
class Week:
    days: dict[date, DayTally]  # oldest first, and today last
    total: DayTally

    @classmethod
    def ending(cls, today: int, tallies: Mapping[int, DayTally]) -> "Week":
        days = {date.fromordinal(day): tallies.get(day, DayTally()) for day in range(today - DAYS + 1, today + 1)}
        total = DayTally()
        for counts in days.values():
            total.add(counts)
        return cls(days, total)

    @property
    def is_empty(self) -> bool:
        total = self.total
        return not (total.messages or total.shadow_messages or total.awaited or total.shadowed)


def describe_week(week: Week, now: float, spent: Spent, today: Standing, talkativeness: Talkativeness) -> str:
    first, last = min(week.days), max(week.days)
    total = week.total
    sections = [_speaking(total, now), _shadow(total), _refusals(total, talkativeness), _model(spent, today)]
    heading = f"**The last 7 days here**, {first.day} {first:%b} to {last.day} {last:%b}"
    if week.is_empty:
        heading += "\nNobody wrote in a channel where it may chime in. `/setup` chooses those channels."
    return "\n\n".join(filter(None, [heading, *("\n".join(lines) for lines in sections)]))


def describe_reception(today: int, tallies: Mapping[int, DayTally]) -> str:
    """Lists, week by week, how many of its messages were liked and disliked. Empty if it has sent none."""
    weeks = (Week.ending(last, tallies) for last in range(today, today - DAYS_KEPT, -DAYS))
    rows = [
        tr(
            "- From {day}: {liked} liked and {disliked} disliked, of {sent}.",
            day=format_skeleton("MMMd", datetime.combine(min(week.days), time()), locale=current_language.get()),
            liked=week.total.liked,
            disliked=week.total.disliked,
            sent=week.total.sent.total(),
        )
        for week in weeks
        if week.total.sent.total()
    ]
    return "\n".join(["", "", tr("**How its messages were received, week by week**"), *rows]) if rows else ""


def _speaking(total: DayTally, now: float) -> Iterator[str]:
    if total.awaited:
        ignored, waiting = total.ignored(now), total.waiting(now)
        rate = f" ({total.answered / (total.answered + ignored):.0%})" if total.answered + ignored else ""
        rest = f", {waiting:,} still waiting" if waiting else ""
        yield f"**Unprompted:** {total.answered:,} answered{rate}, {ignored:,} ignored or disliked{rest}."
    if total.messages:
        yield f"**Share of the talk:** {_share(total.awaited, total.messages, 'active')}."
    sent = [f"{counted(total.sent.total(), 'message')} ({_by_action(total.sent)})"] if total.sent.total() else []
    reactions = [counted(total.reactions, "reaction")] if total.reactions else []
    yield f"**Sent:** {' and '.join(sent + reactions) or 'nothing'}."


def _shadow(total: DayTally) -> Iterator[str]:
    if times := total.shadowed.total():
        yield f"**Shadow mode** would have spoken {counted(times, 'time')} ({_by_action(total.shadowed)})."
        if total.shadow_messages:
            yield f"That is {_share(times, total.shadow_messages, 'shadow')}."
    elif total.shadow_messages:
        yield f"**Shadow mode** would have said nothing, in {counted(total.shadow_messages, 'message')} by people."


def _refusals(total: DayTally, talkativeness: Talkativeness) -> Iterator[str]:
    # Chatty does not raise a channel's daily limit, though Quiet lowers it.
    louder = {Talkativeness.QUIET: (*_BY_BUDGET, Reason.CHANNEL_CAP), Talkativeness.NORMAL: _BY_BUDGET}
    advice = _ADVICE | dict.fromkeys(louder.get(talkativeness, ()), "make it more talkative in `/setup`")
    rows: Counter[tuple[str, str]] = Counter()
    for reason, count in total.refused.items():  # reasons that share their wording share a row
        rows[REASONS[reason], advice.get(reason, "")] += count
    if rows:
        yield f"**Kept quiet** {counted(rows.total(), 'time')}, most often because"
    for (words, remedy), count in rows.most_common(MOST_REFUSALS):
        yield f"- {count:,} × {words}{f': {remedy}' if remedy else ''}"


def _model(spent: Spent, today: Standing) -> Iterator[str]:
    calls, tokens = sum(day[1] for day in spent), sum(day[2] for day in spent)
    week = f"{counted(calls, 'call')} and {counted(tokens, 'token')}" if calls else "no calls"
    yield f"**Model:** {week}."
    used, cap = today.used, today.cap
    against = f"{used.calls:,} of {cap.calls:,} calls, {used.tokens:,} of {cap.tokens:,} tokens"
    yield f"Today (UTC), against this server's cap: {against}."
    percent = PERCENT[Priority.UNPROMPTED]
    if used.calls * 100 >= cap.calls * percent or used.tokens * 100 >= cap.tokens * percent:
        yield f"From {percent}% of either, it starts nothing until midnight UTC."


def _share(own: int, people: int, mode: str) -> str:
    return f"{figure(100 * own / people)} unprompted for every 100 messages by people, of {people:,} in {mode} channels"


def _by_action(counts: Counter[Action]) -> str:
    return ", ".join(f"{count:,} to {action.rules.words}" for action, count in counts.most_common() if count)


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
