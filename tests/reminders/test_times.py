from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.base.errors import UserError
from bot.config.values import parse_hours
from bot.domain.day import Day
from bot.domain.when import Unclear
from bot.text.times.due import resolve
from bot.text.times.sentence import read_time, split_request

BERLIN = ZoneInfo("Europe/Berlin")
WEDNESDAY = "2026-03-04 14:00"


def moment(when, now=WEDNESDAY, hours="9-21"):
    return resolve(when, Day(when.zone or BERLIN, parse_hours(hours)), at(now))


def at(local):
    return datetime.fromisoformat(local).replace(tzinfo=BERLIN).timestamp()


def due(when, now=WEDNESDAY, hours="9-21"):
    return f"{datetime.fromtimestamp(moment(when, now, hours).due, BERLIN):%m-%d %H:%M}"


def question(typed, now=WEDNESDAY, hours="9-21"):
    with pytest.raises(Unclear) as asked:
        moment(read_time(typed), now, hours)
    return asked.value


@pytest.mark.parametrize(
    ("spellings", "expected"),
    [
        ("in 20m|20m|In 20 Minutes|20 mins from now|+20min|in  20\u00a0min.", "03-04 14:20"),
        ("1h30|1h 30m|in 1.5h|in 1,5 hours|in an hour and a half|in 1 hour and 30 minutes|90 min", "03-04 15:30"),
        ("in half an hour|at 14:30|2:30pm|half past 2|230pm|at 2.30|at 1430", "03-04 14:30"),
        (
            "tomorrow 9|Tomorrow at 9|9 tomorrow|9am|9 A.M.|tmrw 09:00|tomorrow morning|thursday 9|9am CET",
            "03-05 09:00",
        ),
        ("friday at 18:30|fri 6:30pm|6.30pm on Friday|friday 18h30|friday evening at 6:30", "03-06 18:30"),
        ("noon|tomorrow at 12|12pm", "03-05 12:00"),
        ("midnight|tonight at 12|12am|today 24:00", "03-05 00:00"),
        ("at 7|at seven|tonight at 7|today at 7|wednesday 19:00", "03-04 19:00"),
        ("tomorrow at 3|tomorrow afternoon", "03-05 15:00"),
        ("3 jan 10:00|Jan 3rd at 10|january 3, 2027 10am|2027-01-03 10:00|2027-01-03T10:00|3.1. 10:00", "01-03 10:00"),
        ("25/12 10:00|12/25 10:00|at 10 25 dec|the 25th of december at 10", "12-25 10:00"),
        ("next monday 9am|monday next week 9am|in 5 days at 9|the 9th at 9", "03-09 09:00"),
        ("9am EST|9am (EST)|9am new york time|9am America/New_York|4pm utc+2|3pm my time", "03-04 15:00"),
        ("in two days|in 2d", "03-06 14:00"),
        ("in 3 months", "06-04 14:00"),
    ],
)
def test_times_as_people_type_them(spellings, expected):
    assert {typed: due(read_time(typed)) for typed in spellings.split("|")} == dict.fromkeys(
        spellings.split("|"), expected
    )


@pytest.mark.parametrize(
    ("typed", "first", "weekdays"),
    [
        ("every monday 9am", "03-09 09:00", "0"),
        ("daily at 8", "03-05 08:00", "0123456"),
        ("every mon and thu at 18:00", "03-05 18:00", "03"),
        ("weekdays 9:30", "03-05 09:30", "01234"),
        ("weekly friday 5pm", "03-06 17:00", "4"),
        ("daily at 9am starting monday", "03-09 09:00", "0123456"),
        ("every monday at midnight", "03-10 00:00", "1"),
    ],
)
def test_repeats(typed, first, weekdays):
    assert (due(read_time(typed)), moment(read_time(typed)).weekdays) == (first, weekdays)


@pytest.mark.parametrize(
    ("typed", "choices"),
    [
        ("at 9", {"9am": "03-05 09:00", "9pm": "03-04 21:00"}),
        ("tomorrow at 7", {"7am": "03-05 07:00", "7pm": "03-05 19:00"}),
        ("3/4 18:00", {"Wednesday 4 March": "03-04 18:00", "Friday 3 April": "04-03 18:00"}),
        ("next friday 9am", {"Friday 6 March": "03-06 09:00", "Friday 13 March": "03-13 09:00"}),
        ("friday 7 march 9am", {"Friday 6 March": "03-06 09:00", "Saturday 7 March": "03-07 09:00"}),
        ("in 2 weeks on monday 9am", {"Monday 16 March": "03-16 09:00", "Monday 23 March": "03-23 09:00"}),
        ("next week 9am", {"Wednesday 11 March": "03-11 09:00"}),
        ("tomorrow night at 8am", {"8am": "03-05 08:00"}),
        ("today 9am", {"tomorrow 9am": "03-05 09:00"}),
        ("29 march 2:30am", {"1:30am": "03-29 01:30", "3:30am": "03-29 03:30"}),
    ],
)
def test_an_ambiguous_time_offers_its_readings(typed, choices):
    assert {label: due(when) for label, when in question(typed).choices.items()} == choices


def test_seconds_and_a_discord_timestamp_are_kept_exactly():
    assert moment(read_time("5:00:20pm")).due == at("2026-03-04 17:00:20")
    assert moment(read_time("<t:1799524807:F> (<t:1799524807:R>)")).due == 1799524807


def test_a_repeated_hour_is_asked_about_and_the_answer_can_be_typed():
    (early, first), (late, second) = question("25 oct 2:30am").choices.items()
    assert moment(second).due - moment(first).due == 3600
    assert (moment(read_time(f"25 oct {early}")), moment(read_time(f"25 oct {late}"))) == (
        moment(first),
        moment(second),
    )


@pytest.mark.parametrize(
    ("typed", "asked"),
    [
        ("tomorrow", "what time"),
        ("yesterday 9am", "past"),
        ("1 march 10:00", "past"),
        ("2020-01-01 10:00", "past"),
        ("31 feb 9am", "no such date"),
        ("29.11.", "what time"),
        ("3.11.", "what time"),
        ("late tonight", "what time"),
        ("<t:1000000000:R>", "past"),
        ("25:00", "no such time"),
        ("in 5", "How long"),
        ("in 0m", "That is now"),
        ("every other day at 9", "I can repeat"),
        ("the first monday of every month at 9am", "I can repeat"),
        ("10am in june", "Which day"),
        ("9am IST", "time zone"),
    ],
)
def test_no_guess_is_made(typed, asked):
    assert asked in str(question(typed))


def test_waking_hours_settle_an_hour_only_when_they_can():
    assert set(question("at 7", hours="0-24").choices) == set(question("at 7", "2026-03-04 06:00").choices)
    assert due(read_time("tomorrow 9"), hours="0-24") == "03-05 09:00"
    assert due(read_time("tonight at 2"), "2026-03-05 01:00") == due(read_time("tonight at 2")) == "03-05 02:00"


def test_days_keep_the_time_of_day_across_a_clock_change_and_hours_do_not():
    assert due(read_time("in 1 day"), "2026-03-28 14:00") == "03-29 14:00"
    assert due(read_time("in 24h"), "2026-03-28 14:00") == "03-29 15:00"


@pytest.mark.parametrize("typed", ["in 99 years", "in 999999999 hours", "3 jan 2999 10:00", "<t:9999999999999>"])
def test_too_far_ahead_is_refused(typed):
    with pytest.raises(UserError, match="two years"):
        moment(read_time(typed))


@pytest.mark.parametrize("typed", ["", "banana", "friday 9am 10am", "morgen um 9", "tomorrow 9 dentist"])
def test_half_understood_is_not_understood(typed):
    assert read_time(typed) is None


@pytest.mark.parametrize(
    ("said", "text", "expected"),
    [
        ("|to stretch in 20m", "stretch", "03-04 14:20"),
        ("|tomorrow at 9 about rent", "rent", "03-05 09:00"),
        ("tomorrow at 9, can you|to pay rent", "pay rent", "03-05 09:00"),
        ("morning! |in 5m stretch", "stretch", "03-04 14:05"),
        ("|to call May about 2 eggs tomorrow at 9", "call May about 2 eggs", "03-05 09:00"),
        ("|tomorrow to call Mum at 5pm", "call Mum at 5pm", "03-05 17:00"),
        ("|to book a table for friday in 2 hours", "book a table for friday", "03-04 16:00"),
        ("|to watch https://example.org/3/4 in 1h", "watch https://example.org/3/4", "03-04 15:00"),
        ("|2 call mum at 5pm", "2 call mum", "03-04 17:00"),
        ("|in 20m", "", "03-04 14:20"),
    ],
)
def test_the_time_is_told_from_the_text(said, text, expected):
    when, what = split_request(*said.split("|"))
    assert (what, due(when)) == (text, expected)


@pytest.mark.parametrize(
    "said",
    [
        "to run 20 minutes",
        "to book a table for friday at 5pm",
        "10 minutes before 5pm to go",
        "an hour before the raid at 8pm",
        "at 5 or 6 to go",
        "at 9am and 9pm to take pills",
        "at 9pm MSK to stream",
        "at ten to five to go",
        "at 5pm on launch to shop",
    ],
)
def test_a_sentence_with_no_one_time_keeps_all_its_words(said):
    when, what = split_request("", said)
    assert (when.said, what) == ({}, said.removeprefix("to "))


PIECES = "in at on every next tomorrow tonight friday jan 29 feb 0 3 12 31 99 2:30 3/4 1h30 pm am days months utc+2 ſ ٣"
PIECES += " seven forty second past late night lunchtime week <t:1799524800:F> 29.11. 6p or - 0:00:30"


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(st.sampled_from(PIECES.split()), max_size=6), st.integers(0, 366 * 24))
def test_any_words_give_a_time_to_come_or_a_question(words, hours_on):
    now = at(WEDNESDAY) + hours_on * 3600
    when = read_time(" ".join(words)) or split_request("", " ".join(words))[0]
    try:
        outcome = resolve(when, Day(BERLIN, parse_hours("9-21")), now).due > now
    except (Unclear, UserError) as refusal:
        outcome = str(refusal)
    assert outcome
