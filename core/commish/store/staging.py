"""Writing a new league, or one file, so that it appears whole or not at all."""

import errno
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from commish.engine import settings
from commish.model.errors import Refused, refusal
from commish.store import sqlite

_UNFINISHED = ".unfinished-"


def check_free(folder: Path, names: Iterable[str]) -> None:
    """Refuse a folder in which a new league's files would overwrite something."""
    try:
        # Killed between moving league.toml and league.db: those files are ours to replace.
        ours = any(
            (stage / sqlite.FILE).exists() and not (stage / settings.FILE).exists()
            for stage in folder.glob(f"{_UNFINISHED}*")
        )
    except OSError as error:
        raise _unwritable(folder, error, "bad_folder") from None
    # SQLite would play another database's leftover rollback journal into the new one.
    for name in [*([] if ours else names), sqlite.FILE, f"{sqlite.FILE}-journal"]:
        if os.path.lexists(taken := folder / name):
            raise refusal("league_exists", f"{taken} exists already. Choose another folder.")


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
            _write(stage / name, [text.encode(errors="replace")])
        yield stage / sqlite.FILE
        check_free(folder, files)
        for name in [*files, sqlite.FILE]:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            moved.append((stage / name).replace(folder / name))
    except BaseException as error:
        if not os.path.lexists(folder / sqlite.FILE):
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
    _sync(folder)


def replace_file(path: Path, lines: Iterable[bytes]) -> None:
    """Write a file that only its owner may read. An older one stays until the new one is whole."""
    try:
        handle, name = tempfile.mkstemp(prefix=f".{path.name}{_UNFINISHED}", dir=path.parent)
        os.close(handle)
        try:
            _write(Path(name), lines)
            Path(name).replace(path)
        finally:
            Path(name).unlink(missing_ok=True)
    except OSError as error:
        raise _unwritable(path, error, "bad_file") from None
    _sync(path.parent)


def _write(path: Path, lines: Iterable[bytes]) -> None:
    with path.open("wb") as file:
        file.writelines(lines)
        file.flush()
        os.fsync(file.fileno())


def _sync(folder: Path) -> None:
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
    return refusal(code, f"{path}: cannot be written ({error.strerror}). {fix}")
