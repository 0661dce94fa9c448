"""Make the small leagues that every later release must open.

They are of the newest format. On its release, write their SHA256SUMS beside them: they are then final.
"""

import io
import shlex
import shutil
import sqlite3
import tempfile
from contextlib import chdir, closing, redirect_stdout
from pathlib import Path

from commish.cli import run
from commish.journal.migrations import newest_format
from commish.loading.settings import JOURNAL_FILE, SETTINGS_FILE

HOME = Path(__file__).resolve().parent.parent / "tests" / "fixtures" / f"format_{newest_format()}"
LISTS = {
    "third_edition": ("Human", "Skaven", "Orc"),
    "jaded_pbbl": ("Human", "Skaven", "Orc"),
    "team_manager_cards": ("Humans", "Skaven", "Orcs"),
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
    commish(f"team new Rats --list {second} --coach Bo", day=10, code=3)


def main() -> None:
    if (HOME / "SHA256SUMS").exists():
        raise SystemExit(f"{HOME.name} is released, and its fixtures are never made again.")
    for base in LISTS:
        # From inside a scratch folder, so that the journal sees no path.
        with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
            play(base)
            with closing(sqlite3.connect(JOURNAL_FILE)) as db:
                db.executescript("PRAGMA page_size = 512; VACUUM;")
            (HOME / base).mkdir(parents=True, exist_ok=True)
            for name in (SETTINGS_FILE, JOURNAL_FILE):
                shutil.copyfile(name, HOME / base / name)
        print(f"{base}: {(HOME / base / JOURNAL_FILE).stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
