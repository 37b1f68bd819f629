import subprocess
import sys

import pytest


def check(folder, *arguments):
    command = [sys.executable, "-m", "bot", "check", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=60)


def test_a_good_config_gets_a_summary_without_secrets(tmp_path):
    (tmp_path / "bot.yaml").write_text("timezone: tokyo\ndata_dir: data\npersonas: {mood: Shy}")
    (tmp_path / ".env").write_text("DISCORD_TOKEN=hush-hush")
    result = check(tmp_path, "--config", "bot.yaml")
    assert (result.returncode, result.stderr) == (0, "")
    assert "Juno, shy; DISCORD_TOKEN is set" in result.stdout
    assert "09:00-21:00, Asia/Tokyo" in result.stdout
    assert "hush" not in result.stdout
    assert not (tmp_path / "data").exists()


def test_a_mistake_gets_one_line_and_exit_2(tmp_path):
    path = tmp_path / "config.yaml"
    path.write_text("\nthresholds:\n  cooldwn: 5m")
    result = check(tmp_path)
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr == f"chimein: {path}, line 3: unknown key 'cooldwn'; did you mean 'cooldown'?\n"


def test_the_summary_shows_how_a_language_and_a_channels_mode_were_understood(tmp_path):
    channels = '{"123456789012345678": {channels: {"234567890123456789": help}}}'
    (tmp_path / "config.yaml").write_text(f"language: Deutsch\nservers: {channels}")
    assert "language de banter normal" in (summary := " ".join(check(tmp_path).stdout.split()))
    assert "channels help: 1" in summary


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ("docs: []  # none yet\n  - ./manual", "remove the [] from the line above"),
        ("docs: www.example.org/faq.md", "An address starts with https://"),
        ("docs: config.yaml", "only .md and .txt files are read"),
        ("data_dir: .\ndocs: .", "it is in the data folder"),
    ],
)
def test_a_mistake_in_docs_is_named(tmp_path, config, cause):
    (tmp_path / "config.yaml").write_text(config)
    result = check(tmp_path)
    assert result.returncode == 2
    assert cause in result.stderr
