"""Make the small leagues that every later release must open.

They are of the newest format. On its release, write their SHA256SUMS beside them: they are then final.
"""

import io
import shlex
import shutil
import sqlite3
import tempfile
from collections.abc import Callable
from contextlib import chdir, closing, redirect_stdout
from functools import partial
from pathlib import Path

from commish.cli import run
from commish.journal.migrations import newest_format
from commish.loading.settings import JOURNAL_FILE, SETTINGS_FILE

HOME = Path(__file__).resolve().parent.parent / "tests" / "fixtures" / f"format_{newest_format()}"
LISTS = {
    "third_edition": ("Human", "Skaven", "Orc"),
    "jaded_pbbl": ("Human", "Skaven", "Orc"),
    "team_manager_cards": ("Humans", "Skaven", "Orcs"),
    "bb2025": ("Human", "Skaven", "Orc"),
}
ODLOR = "Skärgård's Ödlor & Co"


def commish(command: str, day: int = 1, code: int = 0) -> None:
    with redirect_stdout(io.StringIO()) as printed:
        found = run([*shlex.split(command), "--now", f"2025-03-{day:02}T19:00:00+00:00"])
    if found != code:
        raise SystemExit(f"`commish {command}` exited {found}, not {code}.\n{printed.getvalue()}")


def play(base: str) -> None:
    first, second, third = LISTS[base]
    commish(f"init . --rules {base} --name Fixture --seed 1")
    commish(f"team new Anvils --list {first} --coach Ann --auto")
    commish(f'team new "{ODLOR}" --list {third} --coach Zoë --auto')
    commish(f'match finish --team Anvils --team "{ODLOR}" --score 2-1 --auto', day=2)
    commish("adjust Anvils treasury=5k --why mistake", day=3)
    commish("undo", day=3)
    commish(f'match forfeit "{ODLOR}" Anvils --auto', day=9)
    commish(f'adjust "{ODLOR}" debt=5 --why "an IOU"', day=9)
    commish(f"team new Rats --list {second} --coach Bo", day=10, code=3)


def play_and_correct() -> None:
    """A death is amended in, and a hire and the dead man's later touchdown are kept."""

    def report(line: str, winnings: int) -> str:
        anvils = f'name = "Anvils"\nscore = 1\nwinnings = {winnings}\nplayers = [{line}]'
        rats = 'name = "Rats"\nscore = 0'
        Path("report.toml").write_text(f"[[teams]]\n{anvils}\n[[teams]]\n{rats}\n", "utf-8")
        return "report.toml"

    commish("init . --rules third_edition --name Fixture --seed 1")
    commish("team new Anvils --list Human --coach Ann --auto")
    commish("team new Rats --list Skaven --coach Bo --auto")
    commish("adjust Anvils treasury=0 --why spent")
    commish(f"match finish {report('', 50_000)} --auto", day=2)
    commish("team hire Anvils Lineman", day=3)
    commish(f"match finish {report('{number = 1, touchdowns = 1}', 0)} --auto", day=9)
    death = report('{number = 1, injury = "dead"}', 40_000)
    commish(f"amend --match 1 {death} --keep-all --auto", day=10)


def play_competitions() -> None:
    """Two divisions, a cup and a Swiss, with a fixture moved, a place handed on and a coach renamed."""
    commish("init . --rules third_edition --name Fixture --seed 1")
    for name in "ABCD":
        commish(f"team new {name} --list Human --coach Coach{name} --auto")
    commish("division set North A B")
    commish("division set South C D")
    commish("schedule --legs 2 --start 2025-03-09")
    commish("competition new Cup --format knockout --prize 50k")
    commish("competition new Open --format swiss")
    commish("match finish --team A --team D --score 2-1 --competition Cup --auto", day=2)
    commish("match forfeit C D", day=3)
    commish("fixture move A B --round 3 --due 2025-04-01", day=3)
    commish("team new E --list Orc --coach CoachE --auto", day=4)
    commish("team replace D E --keep-record", day=4)
    commish("coach rename CoachA Ann", day=4)


def main() -> None:
    if (HOME / "SHA256SUMS").exists():
        raise SystemExit(f"{HOME.name} is released, and its fixtures are never made again.")
    leagues: dict[str, Callable[[], None]] = {base: partial(play, base) for base in LISTS}
    leagues |= {"third_edition_kept": play_and_correct, "competitions": play_competitions}
    for base, make in leagues.items():
        # From inside a scratch folder, so that the journal sees no path.
        with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
            make()
            with closing(sqlite3.connect(JOURNAL_FILE)) as db:
                db.executescript("PRAGMA journal_mode = DELETE; PRAGMA page_size = 512; VACUUM;")
            (HOME / base).mkdir(parents=True, exist_ok=True)
            for name in (SETTINGS_FILE, JOURNAL_FILE):
                shutil.copyfile(name, HOME / base / name)
        print(f"{base}: {(HOME / base / JOURNAL_FILE).stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
