"""Targets, held or missed."""

import os


def conclude(targets: dict[str, bool]) -> None:
    """Exits with 1 if any was missed."""
    for target, held in targets.items():
        print(f"{'held' if held else 'MISSED':8}{target}")
    print(f"load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
    raise SystemExit(not all(targets.values()))
