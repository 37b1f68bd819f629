import json
import subprocess
import sys

import pytest

from bot.base.errors import UserError
from bot.config.bundle import ORDINARY, shipped_cue_files
from bot.config.load import load_config
from bot.domain.cues import Cue
from tests.support.bench import open_bench
from tests.support.waiting import until

SLANG = "back in your box, toaster"


def save(folder, text, name="hush.yaml"):
    (folder / "cues").mkdir(exist_ok=True)
    (folder / "cues" / name).write_text(text, encoding="utf-8")
    (folder / "config.yaml").touch()
    return folder / "config.yaml"


def test_every_cue_has_a_shipped_file():
    assert shipped_cue_files().keys() - {ORDINARY} == set(Cue) - {Cue.GRAVE, Cue.CRISIS, Cue.LEAVING, Cue.HARMFUL}


@pytest.mark.parametrize(
    ("text", "name", "words"),
    [
        ("for:\n  - pipe down\nagaints:\n  - hi", "hush.yaml", ["line 3", "did you mean 'against'"]),
        ("threshold: 40", "hush.yaml", ["line 1", "threshold"]),
        ("for:\n  - " + "long " * 100, "hush.yaml", ["line 2", "300"]),
        ("for: [hi]", "hsuh.yaml", ["hsuh.yaml", "did you mean 'hush'"]),
    ],
)
def test_a_wrong_file_gets_its_line_and_cause(tmp_path, text, name, words):
    with pytest.raises(UserError) as error:
        load_config(save(tmp_path, text, name))
    assert [each for each in words if each not in str(error.value)] == []


@pytest.mark.slow
async def test_a_running_bot_takes_up_a_new_file_and_keeps_it_past_a_wrong_one(tmp_path, caplog):
    async with open_bench(tmp_path) as bench:
        reader = bench.runner.services.reader
        assert Cue.HUSH not in (await reader.read([SLANG]))[0]
        save(tmp_path, f"for:\n  - {SLANG}")
        await until(lambda: reader._fitted_to, "the new cues")
        save(tmp_path, "for: [")
        await until(lambda: "Keeping the old settings" in caplog.text, "the complaint")
        assert Cue.HUSH in (await reader.read([SLANG]))[0]


@pytest.mark.slow
def test_the_command_prints_one_array_for_each_line(tmp_path):
    config = save(tmp_path, f"for:\n  - {SLANG}\nagainst:\n  - Shush")
    typed = f"\ufeffich will nicht mehr leben\r\n\r\n{SLANG}\nshush\n🙂".encode()
    command = [sys.executable, "-m", "bot", "cues", "--json", "--config", config]
    printed = subprocess.run(command, input=typed, capture_output=True, check=True).stdout
    self_harm, empty, added, overruled, emoji = map(json.loads, printed.splitlines())
    assert {"distress", "self_harm"} <= set(self_harm)
    assert (empty, emoji, "hush" in added, "hush" in overruled) == ([], [], True, False)
