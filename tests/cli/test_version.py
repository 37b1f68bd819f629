import tomllib

from typer.testing import CliRunner

from bot.cli.app import app
from tests.support.process import CHECKOUT


def test_the_version_is_the_projects():
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    result = CliRunner().invoke(app, ["--version"])
    assert (result.exit_code, result.output) == (0, f"chimein {project['version']}\n")
