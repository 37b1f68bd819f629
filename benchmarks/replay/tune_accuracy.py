"""How near `tune` lands on a folder of logs: python -m benchmarks.replay.tune_accuracy DIR

Each log is tuned for several multiples of its rate under the shipped config. The printed YAML is then loaded as a
config, and the log replayed with its real text.
"""

import argparse
import statistics
import tempfile
from pathlib import Path
from zoneinfo import ZoneInfo

from bot.config.load import load_config
from bot.replay.logs import Log, read_log
from bot.replay.player import ReadCues, Trial, cue_reader
from bot.replay.summary import Span
from bot.replay.tuning import tune

MULTIPLES = (0.25, 0.5, 0.75, 1, 1.25, 1.5, 3)
TOLERANCE = 0.25
UTC = ZoneInfo("UTC")


def trial_with(yaml: str, log: Log, read: ReadCues) -> Trial:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "config.yaml"
        path.write_text(yaml)
        return Trial(load_config(path, default_zone=UTC), read, log.origin).with_model(is_small=False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    paths = sorted(parser.parse_args().folder.glob("*.json*"))
    if not paths:
        parser.error("there are no .json or .jsonl logs in that folder")
    misses, read = [], cue_reader(load_config(default_zone=UTC))
    print("The miss of the real replay; in brackets where tune said that the rate cannot be reached.")
    print(f"{'log':<18}{'a day':>7}", *(f"{f'x{multiple}':>7}" for multiple in MULTIPLES))
    for path in paths:
        log = read_log(path)
        shipped, days = trial_with("", log, read), Span.of(log.entries, UTC).days
        usual = max(1, len(shipped.run(log.entries).unprompted)) / days
        cells = []
        for multiple in MULTIPLES:
            tuning = tune(log, shipped, usual * multiple)
            real = len(trial_with(tuning.as_yaml(), log, read).run(log.entries).unprompted) / days
            miss = real / tuning.wanted_per_day - 1
            cells.append(f"{miss:+.0%}" if tuning.reached else f"({miss:+.0%})")
            if tuning.reached:
                misses.append(abs(miss))
        print(f"{path.stem[:17]:<18}{usual:>7.2f}", *(f"{cell:>7}" for cell in cells), flush=True)
    within = sum(miss <= TOLERANCE for miss in misses)
    print(f"{within} of {len(misses)} reachable rates within {TOLERANCE:.0%}")
    if misses:
        print(f"median miss {statistics.median(misses):.0%}, worst {max(misses):.0%}")
    raise SystemExit(within < len(misses))


if __name__ == "__main__":
    main()
