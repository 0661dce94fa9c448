"""Files that are sent with a form. A browser forgets them, so each person's last are kept for him."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from flask import request
from werkzeug.utils import secure_filename

from commish import Objection, Refused
from commish.display.forms import Field
from commish.model.state import to_plain
from commish_web.serve.visit import Visit

_MOST_FILES = 64


def keep(visit: Visit, fields: Iterable[Field]) -> dict[str, list[str]]:
    """By field, the names of the files that go with this form."""
    store, names = visit.host.store, {}
    for field in (one for one in fields if one.file or one.kind == "path"):
        key = f"{request.path} {field.name}"
        if sent := [one for one in request.files.getlist(field.name) if one.filename]:
            if len(sent) > _MOST_FILES:
                message = f"That is {len(sent)} files. Send {_MOST_FILES} at most at a time."
                raise Refused([Objection("too_large", message, path=(field.name,))])
            with store.together():
                store.change("DELETE FROM uploads WHERE who = ? AND field = ?", visit.who, key)
                for one in sent:
                    row = visit.who, key, _plain_name(one.filename or ""), one.read()
                    store.change("INSERT INTO uploads VALUES (?, ?, ?, ?)", *row)
        if sent or request.form.get(f"{field.name}.kept"):
            sql = "SELECT name FROM uploads WHERE who = ? AND field = ?"
            names[field.name] = [name for (name,) in store.rows(sql, visit.who, key)]
    return names


def _plain_name(name: str) -> str:
    stem, _, suffix = name.rpartition(".")
    return f"{secure_filename(stem)[:80] or 'file'}.{secure_filename(suffix)[:8]}"


@contextmanager
def opened(
    visit: Visit, fields: Iterable[Field], kept: Iterable[str]
) -> Iterator[tuple[Path, dict[str, Any]]]:
    """A folder that has the files in it, and the value of each field that takes one."""
    with TemporaryDirectory() as folder:
        values = {}
        for field in (one for one in fields if one.file or one.kind == "path"):
            sql = "SELECT name, body FROM uploads WHERE who = ? AND field = ?"
            rows = visit.host.store.rows(sql, visit.who, f"{request.path} {field.name}")
            paths = [_write(Path(folder, name), body) for name, body in rows if field.name in kept]
            found = [to_plain(field.file.read(one)) if field.file else str(one) for one in paths]
            if found:
                whole = not field.many or (field.file and field.file.whole)
                values[field.name] = found[0] if whole else found
            elif field.required:
                raise Refused([Objection("bad_value", "Choose a file.", path=(field.name,))])
        yield Path(folder), values


def _write(path: Path, body: bytes) -> Path:
    while path.exists():
        path = path.with_stem(f"{path.stem}-again")
    path.write_bytes(body)
    return path
