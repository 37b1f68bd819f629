"""Puts a server's week into words and a chart for /stats."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from io import BytesIO

from bot.base.translation import joined, labelled, local_date, mark, tr, trn
from bot.domain.decision import Action, Reason
from bot.domain.events import Talkativeness
from bot.engine.state.tally import DAYS_KEPT, DayTally
from bot.explain import REASONS
from bot.llm.completion import Priority
from bot.llm.spending import PERCENT, Standing

DAYS = 7

MOST_REFUSALS = 5
# Only what can be done in Discord, since a server's admin may not be whoever runs the bot.
_ADVICE = {
    Reason.NO_PERMISSION: mark("`/setup` shows the missing permission."),
    Reason.UNWELCOME: mark("`/review` shows which, and can reset that."),
    Reason.NO_SOURCE: mark("`/review` lists those questions."),
    Reason.SLOWMODE: mark("Shorten it in the channel's settings."),
    Reason.ASLEEP: mark("Check the time zone and hours in `/setup`."),
    **dict.fromkeys((Reason.SNOOZED, Reason.DO_NOT_DISTURB), mark("`/snooze duration:off` lifts that.")),
    **dict.fromkeys((Reason.ROLL, Reason.LEFT_ON_READ), mark("Pick a livelier `/mood`, such as excited.")),
    **dict.fromkeys((Reason.BACKOFF, Reason.BACKOFF_STOP), mark("A reply or a reaction resets that.")),
    **dict.fromkeys((Reason.SPEND_CAP, Reason.OVERLOADED), mark("Choose fewer channels, or Quiet, in `/setup`.")),
}
_BY_BUDGET = (Reason.PACING, Reason.SHARE_OF_TALK)

Spent = Sequence[tuple[date, int, int]]  # each day's calls and tokens

# A card with its own background reads alike on every theme. It is narrow, with large type, for a phone.
# It holds no words, as its font has only Latin letters. The message has its legend.
WIDTH, HEIGHT, MARGIN, TYPE_SIZE = 972, 720, 28, 36  # in pixels
BAR_SHARE = 0.8  # of a day's width
CARD, INK, GREY = "#24262b", "#f2f3f5", "#9aa0aa"
TALK, ANSWERED, IGNORED = mark("messages by people"), mark("answered"), mark("ignored")
WAITING, SHADOW = mark("waiting"), mark("shadow")
# Fill and outline. Blue against orange, which colour-blind readers can tell apart.
LOOKS: dict[str, tuple[str, str | None]] = {
    TALK: (GREY, None),
    ANSWERED: ("#56b4e9", None),
    IGNORED: ("#e69f00", None),
    WAITING: (INK, None),
}
LOOKS |= {SHADOW: (CARD, GREY)}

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


def describe_week(
    week: Week, now: float, spent: Spent, today: Standing, talkativeness: Talkativeness, reception: Sequence[str] = ()
) -> str:
    first, last, total = local_date(min(week.days), "MMMd"), local_date(max(week.days), "MMMd"), week.total
    heading = [tr("**The last 7 days here**, {first} to {last}", first=first, last=last)]
    legend = [
        tr("-# Above: messages by people. Below: its unprompted ones, 🟦 answered, 🟧 ignored, ⬜ waiting, 🔲 shadow.")
    ]
    if week.is_empty:
        heading.append(tr("Nobody wrote in a channel where it may chime in. `/setup` chooses those channels."))
    sections = [heading, _speaking(total, now), reception, _shadow(total), _refusals(total, talkativeness)]
    sections += [_model(spent, today), [] if week.is_empty else legend]
    return "\n\n".join(filter(None, map("\n".join, sections)))


def describe_reception(today: int, tallies: Mapping[int, DayTally]) -> list[str]:
    """Lists, week by week, how many of its messages were liked and disliked. Empty if it has sent none."""
    rows = []
    for week in (Week.ending(last, tallies) for last in range(today, today - DAYS_KEPT, -DAYS)):
        day, liked, disliked = local_date(min(week.days), "MMMd"), week.total.liked, week.total.disliked
        if sent := week.total.sent.total():
            rows.append(
                tr(
                    "- From {day}: {liked} liked and {disliked} disliked, of {sent}.",
                    day=day,
                    liked=liked,
                    disliked=disliked,
                    sent=sent,
                )
            )
    return [tr("**How its messages were received, week by week**"), *rows] if rows else []


def _speaking(total: DayTally, now: float) -> Iterator[str]:
    answered, ignored, waiting = total.answered, total.ignored(now), total.waiting(now)
    if total.awaited:
        yield tr(
            "**Unprompted:** {answered} answered, {ignored} ignored or disliked, {waiting} still waiting.",
            answered=answered,
            ignored=ignored,
            waiting=waiting,
        )
    if people := total.messages:
        share = round(100 * total.awaited / people, 2)
        yield tr(
            "**Share of the talk:** {share} unprompted for every 100 messages by people, of {people} in active "
            "channels.",
            share=share,
            people=people,
        )
    yield tr("**Messages sent:** {count}", count=total.sent.total()) + _by_action(total.sent)
    yield tr("**Reactions:** {count}", count=total.reactions)


def _shadow(total: DayTally) -> Iterator[str]:
    times, people = total.shadowed.total(), total.shadow_messages
    if times or people:
        yield trn(
            "**Shadow mode** would have spoken {count} time.", "**Shadow mode** would have spoken {count} times.", times
        ) + _by_action(total.shadowed)
    if people:
        share = round(100 * times / people, 2)
        yield tr(
            "That is {share} for every 100 messages by people, of {people} in shadow channels.",
            share=share,
            people=people,
        )


def _refusals(total: DayTally, talkativeness: Talkativeness) -> Iterator[str]:
    # Chatty does not raise a channel's daily limit, though Quiet lowers it.
    louder = {Talkativeness.QUIET: (*_BY_BUDGET, Reason.CHANNEL_CAP), Talkativeness.NORMAL: _BY_BUDGET}
    advice = _ADVICE | dict.fromkeys(louder.get(talkativeness, ()), mark("Make it more talkative in `/setup`."))
    rows: Counter[str] = Counter()
    for reason, count in total.refused.items():  # reasons that share their wording share a row
        rows[joined(*map(tr, filter(None, (REASONS[reason], advice.get(reason)))))] += count
    if rows:
        yield trn(
            "**Kept quiet** {count} time, for this reason:",
            "**Kept quiet** {count} times, most often for these reasons:",
            rows.total(),
        )
    for words, count in rows.most_common(MOST_REFUSALS):
        yield f"- {count} × {words}"


def _model(spent: Spent, today: Standing) -> Iterator[str]:
    calls, tokens = sum(day[1] for day in spent), sum(day[2] for day in spent)
    yield tr("**Model calls:** {calls}. Tokens: {tokens}.", calls=calls, tokens=tokens)
    used, cap = today.used, today.cap
    yield tr(
        "Today (UTC), against this server's cap: {calls} of {most_calls} calls, {tokens} of {most_tokens} tokens.",
        calls=used.calls,
        most_calls=cap.calls,
        tokens=used.tokens,
        most_tokens=cap.tokens,
    )
    percent = PERCENT[Priority.UNPROMPTED]
    if used.calls * 100 >= cap.calls * percent or used.tokens * 100 >= cap.tokens * percent:
        yield tr("From {percent}% of either, it starts nothing until midnight UTC.", percent=percent)


def _by_action(counts: Counter[Action]) -> str:
    listed = ", ".join(labelled(tr(action.rules.words), count) for action, count in counts.most_common() if count)
    return f" ({listed})" if listed else ""


@dataclass(frozen=True, slots=True)
class Chart:
    png: bytes
    alt_text: str


def draw_chart(week: Week, now: float) -> Chart:
    """Draws the week's bar chart as a PNG with alt text. Blocks for a few hundredths of a second."""
    days, labels = week.days.values(), [str(day.day) for day in week.days]
    talk = {TALK: [day.messages + day.shadow_messages for day in days]}
    own = {
        ANSWERED: [day.answered for day in days],
        IGNORED: [day.ignored(now) for day in days],
        WAITING: [day.waiting(now) for day in days],
        SHADOW: [day.shadowed.total() for day in days],
    }
    rows = (
        f"{tr(name).capitalize()}: {', '.join(map(str, each))}." for name, each in (talk | own).items() if any(each)
    )
    return Chart(_png(labels, talk, own), " ".join([tr("A bar chart of the last 7 days."), *rows]))


def _png(labels: list[str], talk: Rows, own: Rows) -> bytes:
    from PIL import Image, ImageDraw, ImageFont

    image, font = Image.new("RGB", (WIDTH, HEIGHT), CARD), ImageFont.load_default(TYPE_SIZE)
    pen, step = ImageDraw.Draw(image), (WIDTH - 2 * MARGIN) / len(labels)
    for rows, top, base in ((talk, 20, 260), (own, 330, 660)):
        totals = [sum(counts[day] for counts in rows.values()) for day in range(len(labels))]
        scale = (base - top - 1.5 * TYPE_SIZE) / max(*totals, 1)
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
    image.save(png := BytesIO(), "PNG")
    return png.getvalue()
