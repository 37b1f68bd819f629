from dataclasses import replace
from zoneinfo import ZoneInfo

import pytest

from bot.domain.decision import Action
from bot.replay.logs import read_log
from bot.replay.player import AssumedReception
from bot.replay.summary import Span
from tests.replay.chats import CHANNEL, SAMPLE, SERVER, busy_rows, export, lines, row, save


def test_no_decision_sees_a_later_message(opened):
    rows = SAMPLE.read_text().splitlines()
    log, trial = opened("\n".join(rows))
    whole = trial.run(log.entries)
    assert whole.sent
    assert whole.refused
    for cut in range(1, len(rows), 6):
        part, until = trial.run(opened("\n".join(rows[:cut]))[0].entries), log.entries[cut].at
        before = [[each for each in run.sent + run.refused if each.decision.at < until] for run in (part, whole)]
        assert before[0] == before[1]


def test_the_sample_shows_the_main_actions(opened):
    log, trial = opened(SAMPLE.read_text())
    actions = {played.decision.action for played in replace(trial, mood="bubbly").run(log.entries).sent}
    actions |= {played.decision.action for played in trial.run(log.entries).sent}
    assert actions >= {Action.JOIN, Action.FOMO, Action.ANSWER, Action.REPLY}


def test_being_ignored_makes_it_say_less(opened):
    log, answered = opened(lines(busy_rows()))
    _, ignored = opened(lines(busy_rows()), reception=AssumedReception.IGNORED)
    assert 0 < len(ignored.run(log.entries).sent) < len(answered.run(log.entries).sent)


def test_the_clock_runs_on_to_answer_the_last_message_but_not_a_bots(opened):
    log, trial = opened(lines([row(1, 0, "helper", "@Juno hi", bot=True), row(2, 600, text="@Juno hi")]))
    (played,) = trial.run(log.entries).sent
    assert 0 < played.decision.at - log.entries[1].at < 30


@pytest.mark.parametrize("place", [CHANNEL, 77])
def test_an_exports_channel_is_active_with_its_own_or_its_categorys_settings(opened, place):
    yaml = f"servers: {{{SERVER}: {{channels: {{{place}: {{mode: off, limits: {{unprompted_per_day: 1}}}}}}}}}}"
    log, trial = opened(export(busy_rows(days=1)), yaml)
    assert len(trial.run(log.entries).sent) == 1


def test_days_are_local_calendar_days_with_both_ends(tmp_path):
    entries = read_log(save(tmp_path, lines([row(1, 0), row(2, 3600), row(3, 4 * 86400 + 13.5 * 3600)]))).entries
    spans = [Span.of(entries, ZoneInfo(zone)) for zone in ("UTC", "Europe/Berlin")]
    assert [(span.days, span.active_days) for span in spans] == [(5, 2), (6, 2)]
