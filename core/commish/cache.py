"""What the command line remembers between runs, so that it starts sooner.

attrs and cattrs write Python source for each class and compile it at every start, and a rule
set's tables are parsed at every start. Each result depends only on a text and on the interpreter,
so it is kept under that very text and cannot go stale. Until `kept` is entered, which only the
command line does, nothing is read, written or remembered.
"""

import __future__

import marshal
import os
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar, cast

T = TypeVar("T")
Key = tuple[str, ...]

LARGEST = 4_000_000
"""In bytes. Past this, only what the present run used is kept."""
_STAMP = f"commish 1 {sys.version} {sys.flags.optimize}\n".encode()

_held: dict[Key, bytes] | None = None
_used: dict[Key, bytes] = {}


def remembered(key: Key, work: Callable[[], T]) -> T:
    """A fresh copy of what `work` gives. `key` must hold all that it depends on."""
    if _held is None:
        return work()
    if packed := _used.get(key) or _held.get(key):
        _used[key] = packed
        found: T = marshal.loads(packed)
        return found
    made = work()
    with suppress(ValueError):  # marshal has no dates, for one
        _used[key] = marshal.dumps(cast(Any, made))
    return made


@contextmanager
def kept() -> Iterator[None]:
    """Use the user's cache, and add to it afterwards."""
    global _held
    path = file()
    if path is None:
        yield
        return
    _held = held = _read(path)
    # Neither library has a setting for this. A global of that name hides the built-in from that
    # module alone, and if a later release compiles elsewhere, it is merely never called.
    import attr
    import cattrs.gen

    in_attrs, in_cattrs = vars(getattr(attr, "_make", attr)), vars(cattrs.gen)
    in_attrs.update(compile=_compile, hash=_steady_hash)
    in_cattrs.update(compile=_compile)
    try:
        yield
    finally:
        del in_attrs["compile"], in_attrs["hash"], in_cattrs["compile"]
        if not _used.keys() <= held.keys():
            _write(path, held | _used, _used)
        _held = None
        _used.clear()


def file() -> Path | None:
    """Where the cache is, unless it is turned off or the user has no folder for one."""
    if os.environ.get("COMMISH_NO_CACHE"):
        return None
    usual = {"win32": "~/AppData/Local", "darwin": "~/Library/Caches"}.get(sys.platform, "~/.cache")
    folder = Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser(usual))  # noqa: PTH111
    # A relative path would start from the league's folder.
    return (
        folder / "commish" / f"{sys.implementation.cache_tag}.bin" if folder.is_absolute() else None
    )


def _compile(source: Any, filename: Any, mode: str, *more: Any, **options: Any) -> Any:
    if more or options or type(source) is not str or type(filename) is not str:
        return compile(source, filename, mode, *more, **options)
    # `compile` inherits from its caller whether annotations are evaluated.
    flags = sys._getframe(1).f_code.co_flags & __future__.annotations.compiler_flag
    key = ("compile", source, filename, mode, str(flags))
    return remembered(key, lambda: compile(source, filename, mode, flags, dont_inherit=True))


def _steady_hash(thing: object) -> int:
    """attrs salts a class's `__hash__` with the hash of a label, which differs in every run."""
    if type(thing) is str and thing.startswith("<attrs generated"):
        return zlib.crc32(thing.encode(errors="replace"))
    return hash(thing)


def _seal(body: bytes) -> bytes:
    """marshal trusts what it is given, so it is given only what this interpreter wrote whole."""
    return _STAMP + zlib.crc32(body).to_bytes(4)


def _read(path: Path) -> dict[Key, bytes]:
    with suppress(OSError), path.open("rb") as opened:
        about = os.fstat(opened.fileno())
        # It holds code, so nobody else may have written it.
        if os.name == "posix" and (about.st_uid != os.geteuid() or about.st_mode & 0o022):
            return {}
        seal, body = opened.read(len(_seal(b""))), opened.read(LARGEST)
        if seal == _seal(body):
            return dict(marshal.loads(body))
    return {}


def _write(path: Path, *choices: dict[Key, bytes]) -> None:
    """The first choice that fits. Of two runs that write at once, the later wins."""
    body = next((body for body in map(marshal.dumps, choices) if len(body) <= LARGEST), None)
    if body is None:
        return
    draft = path.with_suffix(f".{os.getpid()}.new")
    try:
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        for left in path.parent.glob("*.new"):  # by a run that was killed, or that must give way
            left.unlink(missing_ok=True)
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as opened:
            opened.write(_seal(body) + body)
        draft.replace(path)
    except OSError:
        with suppress(OSError):
            draft.unlink()
