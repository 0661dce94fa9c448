"""Let the mischievous coaches loose on every combination: `python scripts/mischief.py 200`.

It prints each fault as commands, and the commands that never went through.
"""

import argparse
from collections import Counter

from commish.testing import Sandbox
from commish.testing.mischief.coaches import commands_to_try
from commish.testing.mischief.search import search

OVERLAYS = [[], ["house_rules_2001"], ["mixed_race"], ["mixed_race", "house_rules_2001"]]
TABLETOP = ("third_edition", "jaded_pbbl", "bb2025")
COMBINATIONS = [[base, *more] for base in TABLETOP for more in OVERLAYS]
COMBINATIONS += [["team_manager_cards", *more] for more in OVERLAYS[:2]]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", type=int, help="for each combination")
    parser.add_argument("--rules", action="append", help="only this combination, with commas")
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    asked, faults = parser.parse_args(), 0
    for names in [one.split(",") for one in asked.rules] if asked.rules else COMBINATIONS:
        rules, tried = Sandbox.in_memory(names).rules, Counter[tuple[str, bool]]()
        for seed in range(asked.seed, asked.seed + asked.runs):
            try:
                tried += search(rules, [seed])
            except AssertionError as fault:
                faults += 1
                print(f"Seed {seed}: {fault}\n", flush=True)
        done = sum(times for (_, made), times in tried.items() if made)
        never = [name for name in commands_to_try(rules) if not tried[name, True]]
        print(f"{','.join(names)}: {tried.total():,} commands, of which {done:,} went through.")
        print(f"  Never: {', '.join(never) or 'none'}", flush=True)
    return min(faults, 1)


if __name__ == "__main__":
    raise SystemExit(main())
