from pathlib import Path

import pytest

from bot.base.errors import UserError
from bot.cli.configure import init
from bot.config.load import load_config


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_it_writes_files_that_change_nothing(tmp_path):
    packaged = load_config()
    init()
    own = load_config()
    assert own.path == tmp_path / "config.yaml"
    assert (own.settings, own.moods, own.personas) == (packaged.settings, packaged.moods, packaged.personas)
    assert {path.stem for path in Path("moods").iterdir()} == packaged.moods.keys()
    assert Path("personas/juno.yaml").is_file()


@pytest.mark.parametrize("suffix", [".yaml", ".yml"])
def test_it_neither_overwrites_nor_shadows(suffix, capsys):
    Path("moods").mkdir()
    mine = [Path(f"config{suffix}"), Path(f"moods/shy{suffix}")]
    for path in mine:
        path.write_text("mine")
    init()
    for path in mine:
        assert [file.read_text() for file in path.parent.glob(f"{path.stem}.*")] == ["mine"]
    assert capsys.readouterr().out.count("kept") == 2


def test_it_writes_beside_the_named_config():
    init(Path("bots/one/bot.yaml"))
    assert sorted(path.name for path in Path("bots/one").iterdir()) == ["bot.yaml", "moods", "personas"]
    assert [path.name for path in Path().iterdir()] == ["bots"]


def test_a_place_that_cannot_be_written_is_named():
    Path("file").touch()
    with pytest.raises(UserError, match="cannot write"):
        init(Path("file/config.yaml"))
    with pytest.raises(UserError, match="is a folder"):
        init(Path())
