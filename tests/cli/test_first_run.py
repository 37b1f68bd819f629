import asyncio
import getpass
import io
import sys

import pytest
import typer
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from bot.base.errors import UserError
from bot.cli import choose_model, first_run
from bot.cli.config_edit import editing
from bot.cli.configure import model as model_command
from bot.config.files import packaged_folder
from bot.config.load import load_config
from bot.llm import weights
from bot.llm.model import open_model
from tests.support.model_server import ModelServer, offered
from tests.support.small_model import SMALL_MODEL, small_model_file
from tests.support.waiting import until

LLM = {"base_url": "http://localhost:11434/v1", "model": "qwen3:8b"}
MINE = "# mine\ndata_dir: data\n"


@pytest.fixture
async def model(monkeypatch):
    """It stands in for every endpoint that is offered by name."""
    async with ModelServer("Hello there!") as server:
        for table in (choose_model.LOCAL, choose_model.HOSTED):
            for name in table:
                monkeypatch.setitem(table, name, server.url)
        yield server


@pytest.fixture
def walk(tmp_path, monkeypatch, capsys, model):
    """Types lines until they run out, at the token at the latest. Gives the settings and all that was shown."""

    async def walk(*lines, config=MINE):
        (path := tmp_path / "config.yaml").write_text(config)
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        monkeypatch.setattr(getpass, "getpass", input)
        with pytest.raises(typer.Abort):
            await asyncio.to_thread(first_run.walk_through, load_config(path))
        assert path.read_text().startswith(config)
        return load_config(path).settings, capsys.readouterr().out

    return walk


async def test_a_hosted_service_is_tried_and_its_key_goes_in_env_alone(walk, model, tmp_path):
    settings, shown = await walk("99", " Gemini ", '"sk-hush"', "flash", "Berlln", "new york")
    assert (settings.llm.base_url, settings.llm.model, settings.timezone.key) == (
        model.url,
        "flash",
        "America/New_York",
    )
    assert (model.requests[0]["model"], model.headers[0]["Authorization"]) == ("flash", "Bearer sk-hush")
    assert (tmp_path / ".env").read_text() == f"{settings.llm.api_key_env}=sk-hush\n"
    assert "sk-hush" not in shown + (tmp_path / "config.yaml").read_text()
    for words in ("a number from 1 to", "Hello there!", "did you mean Europe/Berlin?", "Paste the token"):
        assert words in shown


async def test_enter_takes_a_local_servers_address_its_only_model_and_the_machines_zone(walk, model, tmp_path):
    model.names = ["qwen3:8b"]
    settings, _ = await walk("2", "", "", "")
    assert (settings.llm.model, settings.llm.api_key_env, settings.timezone) == ("qwen3:8b", None, None)
    assert not (tmp_path / ".env").exists()


async def test_a_long_list_is_shown_whole_even_where_it_needs_headers_of_its_own(walk, model):
    model.names, model.lists_like_anthropic = [f"claude-[b]{number:02}" for number in range(45)], True
    _, shown = await walk("anthropic", "sk-hush", "claude-[b]44")
    assert all(name in shown for name in model.names)


async def test_in_a_terminal_tab_completes_a_part_of_a_name(monkeypatch):
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    with create_pipe_input() as keys, create_app_session(keys, DummyOutput()) as session:
        picking = asyncio.create_task(asyncio.to_thread(choose_model._pick, ["maker/big", "maker/flash-2"]))
        keys.send_text("FLA")
        await until(lambda: session.app and session.app.current_buffer.complete_state)
        keys.send_text("\t\r")
        assert await picking == "maker/flash-2"


async def test_the_real_tools_are_tried(walk, model):
    model.refuse(lambda body: offered(body) and (400, "this model does not support tools"))
    settings, shown = await walk("openai", "sk-hush", "any")
    assert {"set_reminder", "search_chat"} <= {*offered(model.requests[0])}
    assert (settings.llm.model, "refuses tools" in shown) == ("any", True)


async def test_a_misspelt_model_among_many_gets_the_nearest(walk, model):
    model.names = [f"other-{number}" for number in range(50)] + ["maker/flash"]
    settings, shown = await walk("openrouter", "sk-hush", "flash", "maker/flash")
    assert "did you mean 'maker/flash'?" in shown
    assert settings.llm.model == "maker/flash"


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (lambda model: model.fail(401, {"error": "bad key sk-hush"}), "refused the API key"),
        (lambda model: model.fail(404, {"error": "model 'any' not found"}), "model 'any' not found"),
        (lambda model: model.answer(""), "no text"),
    ],
    ids=["key", "model", "empty"],
)
async def test_one_that_fails_saves_nothing_and_is_asked_for_again(walk, model, tmp_path, script, cause):
    script(model)
    _, shown = await walk("openai", "sk-hush", "any")
    assert cause in shown
    assert "sk-hush" not in shown
    assert shown.count("number or name") == 2
    assert ((tmp_path / "config.yaml").read_text(), (tmp_path / ".env").exists()) == (MINE, False)


async def test_a_bad_address_or_a_key_that_the_environment_would_override_is_refused(walk, model, monkeypatch):
    monkeypatch.setenv("LLM_API_KEY", "another-services-key")
    settings, shown = await walk("other", "localhost", "", "openai", "sk-hush")
    assert "not a web address" in shown
    assert "Unset it first" in shown
    assert (settings.llm.base_url, model.requests) == (None, [])


async def test_what_is_set_already_is_not_asked_for(walk, model):
    _, shown = await walk(config=f"timezone: UTC\nllm: {{base_url: '{model.url}', model: any}}\n")
    assert shown.lstrip().startswith("There is no Discord token")
    assert not model.requests


@pytest.mark.slow
async def test_enter_takes_the_built_in_model_and_tries_it(walk, tmp_path, monkeypatch):
    path = small_model_file()
    monkeypatch.setattr(weights, "DEFAULT_MODEL", SMALL_MODEL)
    monkeypatch.setattr(weights, "models_folder", lambda: path.parent)
    monkeypatch.setattr("bot.llm.builtin.SAMPLING", {"temperature": 0})
    _, shown = await walk("", "")
    assert "it said" in shown
    assert (tmp_path / "config.yaml").read_text() == MINE


def save_llm(config, llm):
    with editing(config, llm, "llm"):
        pass


@pytest.mark.parametrize(
    "text",
    [
        (packaged_folder() / "config.yaml").read_text(),
        "",
        "# mine\ndefault_mode: shadow",
        "\ufeffllm:  # the model\r\n    timeout: 5s\r\ndefault_mode: shadow\r\n",
        "llm:\n# nothing yet\ndefault_mode: shadow\n",
    ],
    ids=["shipped", "empty", "no llm", "from windows", "empty llm"],
)
def test_choosing_a_model_only_adds_lines_to_the_config(tmp_path, text):
    path = tmp_path / "config.yaml"
    path.write_bytes(text.encode())
    before = load_config(path)
    save_llm(before, LLM)
    assert load_config(path).settings.llm == before.settings.llm.model_copy(update=LLM)
    added = ('base_url: "', 'model: "')
    kept = [line for line in path.read_bytes().decode().splitlines() if not line.strip().startswith(added)]
    assert kept in (text.splitlines(), [*text.splitlines(), "llm:"])


def test_a_config_that_cannot_be_added_to_is_left_alone(tmp_path):
    path = tmp_path / "config.yaml"
    path.write_text("llm: {timeout: 5s}\n")
    with pytest.raises(UserError, match="Give each of its keys a line"):
        save_llm(load_config(path), LLM)
    assert path.read_text() == "llm: {timeout: 5s}\n"


@pytest.fixture
def choose(tmp_path, monkeypatch, model):
    """Runs `chimein model` on a config, with these lines typed. Gives the file's text and its settings."""

    async def choose(config, *lines):
        (path := tmp_path / "config.yaml").write_bytes(config.encode())
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        monkeypatch.setattr(getpass, "getpass", input)
        await asyncio.to_thread(model_command, path)
        return path.read_text(), load_config(path).settings.llm

    return choose


HOSTED = """\
data_dir: data
llm:
  # my model
  base_url: https://old.example/v1
  model: old   # the dear one
  api_key_env: LLM_API_KEY
  size: small
  parameters:
    top_p: 0.5
  timeout: 5s
"""


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
async def test_another_model_replaces_the_present_one_and_is_not_sent_its_key(choose, model, tmp_path, newline):
    (tmp_path / ".env").write_text("LLM_API_KEY=old-secret\n")
    text, llm = await choose(HOSTED.replace("\n", newline), "ollama", "", "", "new")
    assert (llm.base_url, llm.model, llm.api_key_env, llm.size, llm.parameters) == (model.url, "new", None, "auto", {})
    assert (llm.timeout, "# my model" in text) == (5, True)
    assert "old-secret" not in str(model.headers)


async def test_a_new_key_never_takes_a_fallbacks_variable(choose, tmp_path):
    (tmp_path / ".env").write_text("LLM_API_KEY=old-secret\n")
    fallback = "  fallback:\n    - {base_url: 'https://old.example/v1', model: cheap, api_key_env: LLM_API_KEY}\n"
    _, llm = await choose(HOSTED + fallback, "openai", "new-secret", "new")
    assert (tmp_path / ".env").read_text() == f"LLM_API_KEY=old-secret\n{llm.api_key_env}=new-secret\n"
    assert llm.fallback[0].model == "cheap"


@pytest.mark.slow
async def test_a_gguf_file_is_chosen_and_its_header_gives_its_size(choose, monkeypatch):
    monkeypatch.setattr("bot.llm.builtin.SAMPLING", {"temperature": 0})
    _, llm = await choose(HOSTED.replace("5s", "60s"), "gguf", f'"{small_model_file()}"')
    assert (llm.base_url, llm.gguf) == (None, str(small_model_file()))
    for capable_from, is_small in ((2e8, True), (1e8, False)):  # it has 135 million parameters
        monkeypatch.setattr("bot.llm.backend.CAPABLE_PARAMETERS", capable_from)
        async with open_model(llm, {}) as loaded:
            assert loaded.small is is_small
