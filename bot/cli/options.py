"""Options that every subcommand takes."""

from pathlib import Path
from typing import Annotated

import typer

ConfigOption = Annotated[
    Path | None,
    typer.Option("--config", metavar="FILE", help="The config file. Default: ./config.yaml, else the packaged one."),
]
