"""`python -m tests.linear.run [SEED]` prints each reader whose work grows faster than its text."""

import sys
from itertools import chain
from random import Random

from tests.linear import work
from tests.linear.inputs import aimed_at, drawn

LONGEST = 4000  # characters in a message, with Nitro
STEPS_A_CHARACTER, STEPS_ANYWAY = 150, 200_000
SLACK = 500  # steps, for work that begins only at some length
DRAWN_FOR_EACH = 8
ORDINARY = "hello Juno, did you see https://example.org tomorrow? I did."


def steps(read, family, length):
    """Infinite past the budget."""
    try:
        return work.steps(read, family.text(length), STEPS_ANYWAY + STEPS_A_CHARACTER * length)
    except work.OverBudget:
        return float("inf")


def is_linear(read, family, length):
    whole = steps(read, family, length)
    return whole <= SLACK or (whole < float("inf") and whole <= 2.2 * steps(read, family, length // 2) + SLACK + length)


def is_light(use, family):
    return steps(use, family, 1200) < 10 * 1200 and is_linear(use, family, 1200)


def suspects(patterns):
    """Texts on which one of the patterns alone is slow. Its reader may still guard against them."""
    for pattern in list(patterns):
        if isinstance(pattern.pattern, str):
            uses = (pattern.findall, pattern.fullmatch)
            slow = [family for family in aimed_at(pattern) if not all(is_light(use, family) for use in uses)]
            yield from slow[:: max(1, len(slow) // 4)]


def holds(read, family):
    """Short texts get past a guard on length. A reader that cuts long texts has one step up, which is no curve."""
    quick = all(steps(read, family, length) < float("inf") for length in (40, 200))
    return quick and any(is_linear(read, family, length) for length in (LONGEST, 2 * LONGEST))


def worse_than_linear(readers, seed):
    rng = Random(seed)
    for read in readers.values():
        read(ORDINARY)  # compiles the patterns written in line
    ours = [name for name in work.patterns_by_module if name.startswith(("bot.", "cogs.", "tests.linear.planted"))]
    aimed = {name: list(suspects(work.patterns_by_module[name])) for name in ours}
    pools = (drawn(rng, 200), list(chain(*aimed.values())))
    for name, read in readers.items():
        read(ORDINARY)  # again, as its patterns may have left the cache of `re` since
        by_chance = [rng.choice(pool) for pool in pools if pool for _ in range(DRAWN_FOR_EACH)]
        failing = (each for each in (*aimed.get(name.rpartition(".")[0], ()), *by_chance) if not holds(read, each))
        if family := next(failing, None):
            yield name, family


if __name__ == "__main__":
    work.install()
    if sys.argv[1:] == ["planted"]:
        from tests.linear.planted import READERS
    else:
        from tests.linear.readers import all_readers

        READERS = all_readers()
    print(f"{len(READERS)} readers")
    for name, family in worse_than_linear(READERS, "".join(sys.argv[1:])):
        print(name, family, flush=True)
