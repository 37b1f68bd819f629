"""`chimein tune`."""

import sys
from typing import Annotated

import typer

from bot.base.errors import UserError
from bot.cli.options import ConfigOption
from bot.cli.replay import LogArgument, MoodOption, open_trial

MOST_PER_DAY = 100_000


def tune(
    logs: LogArgument,
    per_day: Annotated[float, typer.Option(metavar="N", help="Unprompted messages for each calendar day of the log.")],
    config: ConfigOption = None,
    mood: MoodOption = None,
) -> None:
    """Print the YAML that gives about that many unprompted messages a day in a chat like this log."""
    from bot.replay import tuning

    if not 0 < per_day <= MOST_PER_DAY:
        raise UserError(
            f"--per-day must be above 0 and at most {MOST_PER_DAY:,}. For none at all, use the mode 'mentions'."
        )
    log, trial = open_trial(logs, config, mood)
    result = tuning.tune(log, trial, per_day)
    print(result.as_yaml(), end="")
    if not result.reached and not sys.stdout.isatty():  # whoever sends the YAML to a file does not see its comments
        print(f"chimein: {result.shortfall}", file=sys.stderr)
