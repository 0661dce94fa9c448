"""Writing a new league, or one file, so that it appears whole or not at all."""

import errno
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from commish.errors import Refused, refusal
from commish.loading.settings import JOURNAL_FILE, SETTINGS_FILE

_UNFINISHED = ".unfinished-"


def check_free(folder: Path, names: Iterable[str]) -> None:
    """Refuse a folder in which a new league's files would overwrite something."""
    try:
        # Killed between moving league.toml and league.db: those files are ours to replace.
        ours = any(
            (stage / JOURNAL_FILE).exists() and not (stage / SETTINGS_FILE).exists()
            for stage in folder.glob(f"{_UNFINISHED}*")
        )
    except OSError as error:
        raise _unwritable(folder, error, "bad_folder") from None
    # SQLite would play another database's leftover log into the new one.
    for name in [
        *([] if ours else names),
        *(JOURNAL_FILE + end for end in ("", "-journal", "-wal")),
    ]:
        if os.path.lexists(taken := folder / name):
            raise refusal("league_exists", f"{taken} exists already.", "Choose another folder.")


@contextmanager
def new_league(folder: Path, files: Mapping[str, str]) -> Iterator[Path]:
    """Gives the place to build league.db, then moves it and `files` into the folder.

    league.toml must be the first of `files`. league.db goes last: with it, the league exists.
    """
    check_free(folder, files)
    wanted = {up for name in files for up in (folder / name).parents}
    made = sorted((up for up in wanted if not os.path.lexists(up)), reverse=True)
    stage, moved = None, []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        stage = Path(tempfile.mkdtemp(prefix=_UNFINISHED, dir=folder))
        for name, text in files.items():
            (stage / name).parent.mkdir(parents=True, exist_ok=True)
            (stage / name).write_text(text, "utf-8", "replace", newline="")
            _sync(stage / name)
        yield stage / JOURNAL_FILE
        check_free(folder, files)
        for name in [*files, JOURNAL_FILE]:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            moved.append((stage / name).replace(folder / name))
    except BaseException as error:
        if not os.path.lexists(folder / JOURNAL_FILE):
            for path in moved:
                path.unlink()
        if stage:
            shutil.rmtree(stage, ignore_errors=True)
        for path in made:
            with suppress(OSError):
                path.rmdir()
        if isinstance(error, OSError):
            raise _unwritable(folder, error, "bad_folder") from None
        raise
    for leftover in folder.glob(f"{_UNFINISHED}*"):
        shutil.rmtree(leftover, ignore_errors=True)
    _sync_folder(folder)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a file to write, which only its owner may read. An older one stays until it is whole."""
    try:
        handle, name = tempfile.mkstemp(prefix=f".{path.name}{_UNFINISHED}", dir=path.parent)
        os.close(handle)
        try:
            yield Path(name)
            _sync(Path(name))
            Path(name).replace(path)
        finally:
            for end in ("", "-journal", "-wal", "-shm"):
                Path(name + end).unlink(missing_ok=True)
    except OSError as error:
        raise _unwritable(path, error, "bad_file") from None
    _sync_folder(path.parent)


def _sync(file: Path) -> None:
    with file.open("rb+") as opened:
        os.fsync(opened.fileno())


def _sync_folder(folder: Path) -> None:
    """Make a rename outlast a power cut, on the systems that can."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def _unwritable(path: Path, error: OSError, code: str) -> Refused:
    fix = "Choose another folder."
    if error.errno in (errno.ENOSPC, errno.EFBIG):
        code, fix = "disk_full", "Free some space on the disk and try again."
    return refusal(code, f"cannot be written ({error.strerror}).", fix, path)
