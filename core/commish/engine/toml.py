"""Reading the TOML files that people write."""

import codecs
import re
import tomllib
from datetime import date, time
from pathlib import Path
from typing import Any

from commish.model.errors import refusal

LARGEST_FILE = 2_000_000


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(LARGEST_FILE + 1)
    except FileNotFoundError:
        raise refusal("no_file", f"{path}: there is no such file. Check its name.") from None
    except OSError as error:
        raise refusal("bad_file", f"{path}: cannot be read ({error.strerror}).") from None
    if len(raw) > LARGEST_FILE:
        raise refusal("bad_file", f"{path}: is over 2 MB. Check that it is the right file.")
    utf16 = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if utf16 else ("utf-8-sig", "cp1252"):
        try:
            return raw.decode(encoding)
        except UnicodeError:
            continue
    raise refusal("bad_file", f"{path}: is not a text file. Save it as UTF-8.")


def parse_toml(text: str, where: str) -> dict[str, Any]:
    try:
        return {key: _storable(value) for key, value in tomllib.loads(text).items()}
    except RecursionError:
        raise refusal("bad_toml", f"{where}: has brackets nested far too deep.") from None
    except ValueError as error:
        fix = 'Check the quotes, commas and brackets there: text needs "straight quotes".'
        line = re.search(r"at line (\d+)", str(error))
        if line and re.search(r"=\s*\d[\d,]*(,\d{3}|k)", text.split("\n")[int(line[1]) - 1]):
            fix = 'An amount with commas or a k needs quotes: write 50000, "50,000" or "50k".'
        if "Cannot declare" in str(error):
            fix = "That section is there already: move these lines up under its heading."
        elif "Cannot overwrite" in str(error):
            fix = "That key is set twice: keep one."
        raise refusal("bad_toml", f"{where}: {error}. {fix}") from None


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(read_text(path), str(path))


def _storable(value: Any) -> Any:
    """The journal is JSON, which has no dates."""
    if isinstance(value, dict):
        return {key: _storable(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [_storable(inner) for inner in value]
    return value.isoformat() if isinstance(value, date | time) else value
