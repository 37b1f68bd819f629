"""`chimein replay` and `chimein tune`."""

import json
import sys
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from bot.base.errors import UserError
from bot.cli.options import ConfigOption

if TYPE_CHECKING:
    from bot.domain.decision import Decision
    from bot.replay.logs import Log
    from bot.replay.player import Trial

LogArgument = Annotated[
    list[Path],
    typer.Argument(metavar="LOG...", help="A DiscordChatExporter JSON export or JSON Lines; or each of its parts."),
]
MoodOption = Annotated[str | None, typer.Option(metavar="NAME", help="Pin this mood. Default: each persona's own.")]

MOST_PER_DAY = 100_000


def replay(
    logs: LogArgument,
    config: ConfigOption = None,
    mood: MoodOption = None,
    seed: Annotated[int, typer.Option(help="Another seed gives other rolls.")] = 0,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print one JSON line for each message it would send.")
    ] = False,
    report: Annotated[Path | None, typer.Option(metavar="FILE.html", help="Also write a page to look at.")] = None,
    reception: Annotated[
        Literal["answered", "ignored"],
        typer.Option(case_sensitive=False, help="How people take its unprompted messages."),
    ] = "answered",
    write: Annotated[bool, typer.Option("--write", help="Have the configured model write each message.")] = False,
    limit: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Write and list only N moments, spread over the log.")
    ] = None,
) -> None:
    """Show what it would have done in a chat log. Needs no account, and calls no model without --write."""
    import asyncio
    from dataclasses import replace

    from bot.replay.player import AssumedReception
    from bot.replay.summary import quote, small_model_summary, spread, summarise

    if report:
        _check_report_path(report, logs)
    log, trial = open_trial(logs, config, mood, writes=write)
    trial = replace(trial, seed=seed, reception=AssumedReception(reception))
    is_small, trial = trial.config.settings.llm.is_small, trial if write else trial.with_model(is_small=False)
    if write:
        from bot.replay.writing import replay_with_words

        run, moments = asyncio.run(replay_with_words(trial, log, limit))
    else:
        run = trial.run(log.entries)
        moments = spread(run.sent, limit or len(run.sent))
    if report:
        from bot.replay.report import render_report

        _write_report(report, render_report(log, trial, run, moments if write else None))
    if as_json:
        for played in moments:
            about = log.entries[played.about - 1].id if played.about else ""
            print(_json_line(played.decision, {"text": played.text, "about": about or None} if write else {}))
    else:
        for played in moments if write else ():
            print(quote(played, log, trial), end="\n\n")
        print(summarise(log, trial, run))
        if write and (passed := sum(not played.text for played in moments)):
            print(f"\nThe table counts every moment that the model was given. It wrote nothing for {passed:,} of them.")
        if is_small and not write:
            small_run = trial.with_model(is_small=True).run(log.entries)
            print(f"\n{small_model_summary(small_run)}")
    if report:
        print(f"Wrote {report}. It quotes the chat, so share it as you would the log.", file=sys.stderr)


def open_trial(
    paths: list[Path], config_path: Path | None, mood: str | None, *, writes: bool = False
) -> "tuple[Log, Trial]":
    from zoneinfo import ZoneInfo

    from bot.config.load import load_config, no_check
    from bot.replay.logs import read_log
    from bot.replay.player import Trial, cue_reader
    from bot.writer.fit import overfull_prompts

    config = load_config(config_path, default_zone=ZoneInfo("UTC"), check=overfull_prompts if writes else no_check)
    if mood is not None and (mood := mood.strip().lower()) not in config.moods:
        raise UserError(f"there is no mood '{mood}'. Choose from: {', '.join(sorted(config.moods))}")
    zone = config.settings.timezone or config.default_zone
    log = read_log(*paths, zone=zone)
    if log.zone_assumed:
        print(f"chimein: times without a zone are read as {zone}; timezone in the config sets that.", file=sys.stderr)
    return log, Trial(config, cue_reader(config), log.origin, mood)


def _check_report_path(report: Path, logs: list[Path]) -> None:
    """Before the replay, which may be long."""
    try:
        if report.exists() and any(log.exists() and report.samefile(log) for log in logs):
            raise UserError(f"--report {report} would overwrite the log. Choose another name, like report.html.")
        # `--report part1.json part2.json` must not cost a part either.
        if report.suffix.lower() not in (".html", ".htm") or report.is_dir():
            raise UserError(f"--report takes the name of the page to write, like report.html, not {report}.")
        if not report.parent.is_dir():
            raise UserError(f"cannot write {report}: there is no folder {report.parent}. Create it first.")
    except OSError as error:
        raise _unwritable(report, error) from None


def _write_report(report: Path, page: str) -> None:
    try:
        report.write_text(page, encoding="utf-8", errors="replace")  # JSON can hold half an emoji
    except OSError as error:
        raise _unwritable(report, error) from None


def _unwritable(report: Path, error: OSError) -> UserError:
    return UserError(f"cannot write {report}: {error.strerror}. Choose another place.")


def _json_line(decision: "Decision", more: dict[str, str | None]) -> str:
    from bot.report_words import describe

    return json.dumps(
        {
            "ts": datetime.fromtimestamp(decision.at, UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z"),
            "action": decision.action,
            "unprompted": decision.unprompted,
            "persona": decision.persona,
            "mood": decision.mood,
            "reason": describe(decision),
            **more,
        }
    )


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
