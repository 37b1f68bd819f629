"""Options that every subcommand takes."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from bot.config.bundle import Config


ConfigOption = Annotated[
    Path | None,
    typer.Option("--config", metavar="FILE", help="The config file. Default: ./config.yaml, else the packaged one."),
]


def open_config(path: Path | None) -> "Config":
    """Loads the config, and also checks that its prompts fit the model's context."""
    from bot.config.load import load_config
    from bot.writer.fit import overfull_prompts

    return load_config(path, check=overfull_prompts)
