from zoneinfo import ZoneInfo

import pytest

from bot.config.load import load_config
from bot.replay.logs import read_log
from bot.replay.player import Trial
from tests.replay.chats import save
from tests.support.cues import cues_in


@pytest.fixture
def opened(tmp_path):
    """A log's text and a config's, as the log and its trial."""

    def open_(text, yaml="", **options):
        log = read_log(save(tmp_path, text))
        config = load_config(save(tmp_path, yaml, "config.yaml"), default_zone=ZoneInfo("UTC"))
        return log, Trial(config, cues_in, log.origin, **options).with_model(is_small=False)  # as the command does

    return open_
