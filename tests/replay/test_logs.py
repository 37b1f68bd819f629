import json
from zoneinfo import ZoneInfo

import pytest

from bot.base.errors import UserError
from bot.replay import logs
from bot.replay.logs import SOMEBODY, Origin, read_log
from tests.replay.chats import CHANNEL, SERVER, START, export, lines, row, save

# Timed to the minute, so that most share their timestamp.
ROWS = [row(n, n // 4 * 60, f"member{n % 3}", f"line {n} \u2028 é") for n in range(1, 14)]
NOTICE = row(99, 61, type="GuildMemberJoin")

UNTIDY = {
    "newest first": lambda write, rows: write(rows[::-1]),
    "BOM": lambda write, rows: "\ufeff" + write(rows),
    "CRLF": lambda write, rows: write(rows).replace("\n", "\r\n"),
    "blank lines": lambda write, rows: "\n" + write(rows).replace("\n", "\n \n"),
    "notices": lambda write, rows: write([*rows[:5], NOTICE, *rows[5:]]),
    "repeated ids": lambda write, rows: write(rows + rows[3:9]),
    "newest first and repeated": lambda write, rows: write([each for each in rows[::-1] for _ in range(2)]),
}


@pytest.mark.parametrize("ids", ["{}", "msg-{}"])
@pytest.mark.parametrize("write", [lines, export])
@pytest.mark.parametrize("untidy", UNTIDY)
def test_an_untidy_log_reads_as_the_clean_one(tmp_path, untidy, write, ids):
    rows = [each | {"id": ids.format(each["id"])} for each in ROWS]
    log = read_log(save(tmp_path, UNTIDY[untidy](write, rows)))
    assert [entry.text for entry in log.entries] == [each["text"] for each in ROWS]
    assert log == read_log(save(tmp_path, write(rows)))


def test_ids_order_a_log_with_one_timestamp_whether_quoted_or_not(tmp_path):
    rows = [row(n, 0, text=str(n)) | {"id": n if n % 2 else str(n)} for n in (11, 10, 9)]
    assert [entry.text for entry in read_log(save(tmp_path, lines(rows))).entries] == ["9", "10", "11"]


def test_an_export_gives_its_ids_and_name_even_on_one_line(tmp_path):
    log = read_log(save(tmp_path, json.dumps(json.loads(export(ROWS)))))
    assert (log.origin, log.title, len(log.entries)) == (Origin(SERVER, CHANNEL, 77), "#general", 13)


def test_parts_may_overlap_and_come_in_any_order(tmp_path):
    parts = save(tmp_path, export(ROWS[5:]), "b.json"), save(tmp_path, export(ROWS[:8]), "a.json")
    assert read_log(*parts) == read_log(save(tmp_path, export(ROWS)))


def test_parts_that_each_count_from_one_lose_nothing(tmp_path):
    parts = save(tmp_path, lines([row(1, 0)]), "a"), save(tmp_path, lines([row(1, 50)]), "b")
    assert len(read_log(*parts).entries) == 2


def test_parts_of_two_channels_are_refused(tmp_path):
    with pytest.raises(UserError, match="another channel"):
        read_log(save(tmp_path, export(ROWS), "a"), save(tmp_path, export(ROWS, channel=5), "b"))


@pytest.mark.parametrize(
    "ts", ["2026-03-02T12:00:00.0000000+02:00", "2026-03-02T10:00Z", "2026-03-02 11:00:00", START, int(START) * 1000]
)
def test_times_as_tools_write_them(tmp_path, ts):
    log = read_log(save(tmp_path, lines([row(1, 0) | {"ts": ts}])), zone=ZoneInfo("Europe/Berlin"))
    assert (log.entries[0].at, log.zone_assumed) == (START, ts == "2026-03-02 11:00:00")


def test_addressees_come_from_earlier_messages_only(tmp_path):
    rows = [
        row(1, 0, "Ana", "@bo is not here yet"),
        row(2, 1, "Ana Lu", "write to me@ana or @anatole"),
        row(3, 2, "bo", "@ana lu, look"),
        row(4, 3, "bo", "@ANA! and @bo", reply_to=2),
        row(5, 4, "bo", reply_to="6"),
        row(6, 5, "Ana", ""),
    ]
    addressees = [entry.addressees for entry in read_log(save(tmp_path, lines(rows))).entries]
    assert addressees == [set(), set(), {"Ana Lu"}, {"Ana", "Ana Lu"}, {SOMEBODY}, set()]


def test_in_an_export_a_forward_is_talk_but_no_reply(tmp_path):
    rows = [
        row(1, 0, "ana"),
        row(2, 1, "bo", "", reply_to="1", type="Default"),
        row(3, 2, "bo", reply_to="1", type="19"),
        row(4, 3, "cy", mentions=["bo"], bot=True),
    ]
    entries = read_log(save(tmp_path, export(rows))).entries
    assert [(entry.addressees, entry.bot) for entry in entries[1:]] == [
        (set(), False),
        ({"ana"}, False),
        ({"bo"}, True),
    ]


GOOD = lines(ROWS[:2])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (GOOD + '\n{"ts": "2026', "line 4: not valid JSON"),
        ('{"ts": 1,,}\n' + GOOD, "line 1: not valid JSON"),
        (GOOD + '{"author": "a", "text": ""}', 'line 3: "ts" is missing'),
        (GOOD + lines([row(3, 0) | {"ts": "01/02/2026"}]), "line 3: \"ts\" is '01/02/2026'; write a date and time"),
        (GOOD + lines([row(3, 0) | {"ts": "2026-03-01"}]), "line 3: .* write a date and time"),
        (GOOD + lines([row(3, 0) | {"ts": "0001-01-01T00:00Z"}]), "line 3: .* not between the years"),
        (GOOD + lines([row(3, 0, author=None)]), 'line 3: "author" is missing or empty'),
        (GOOD + lines([row(3, 0, bot="maybe")]), "line 3: .* true or false"),
        (GOOD + "[1]", "line 3: a message must be a JSON object"),
        (GOOD + "[" * 100_000, "line 3: the JSON is nested too deeply"),
        (GOOD.encode() + b'{"text": "caf\xe9"}', "line 3: not UTF-8"),
        ('{\n"messages": [\n\n{"id": "1"}]}', 'message 1: "timestamp" is missing'),
        ('{\n"messages": [\n', "line 3: not valid JSON"),
        ('{\n"a": 1}', 'no "messages" list'),
        (export(ROWS) + export(ROWS), "each part as a file of its own"),
        ("AuthorID,Author,Date,Content\n", "CSV export.* again as JSON"),
        ("<!DOCTYPE html>", "HTML export.* again as JSON"),
        ("======\nGuild: x", "plain text export"),
        ("", "holds no chat messages"),
        (export([NOTICE]), "holds no chat messages"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_what_cannot_be_read_gets_its_line_and_cause(tmp_path, text, message):
    with pytest.raises(UserError, match=message):
        read_log(save(tmp_path, text))


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(UserError, match=r"cannot read .*nope"):
        read_log(tmp_path / "nope")
    with pytest.raises(UserError, match="is a folder"):
        read_log(tmp_path)


def test_a_log_over_a_limit_is_refused_before_it_is_parsed(tmp_path):
    path = save(tmp_path, '{"author"\n' * (logs.MOST_MESSAGES + 1))
    with pytest.raises(UserError, match="limit of 5,000,000 messages"):
        read_log(path)
    with path.open("wb") as file:
        file.truncate(2_000_000_001)
    with pytest.raises(UserError, match="limit of 2 GB"):
        read_log(path)
    path.unlink()


def test_a_log_whose_every_line_has_an_unknown_type_names_the_type(tmp_path):
    path = tmp_path / "log.jsonl"
    path.write_text('{"ts": "2026-03-01T18:04:05Z", "author": "ana", "text": "hi", "type": "chat"}')
    with pytest.raises(UserError, match="only notices of a type such as 'chat'"):
        read_log(path)
