"""Reading the TOML files that people write."""

import codecs
import math
import re
import tomllib
from datetime import date, time
from functools import partial
from pathlib import Path
from typing import Any

from commish.cache import remembered
from commish.model.errors import refusal

LARGEST_FILE = 2_000_000
DEEPEST = 20
MOST_ROWS = 10_000
LONGEST_TEXT = 10_000
LARGEST_NUMBER = 10**15

# Looked for before parsing, whose cost grows with the square of a key's parts.
_PART = r"""(?:[\w-]++|"[^"\n]{0,99}+"|'[^'\n]{0,99}+')[ \t]*+\.[ \t]*+"""
_LONG_KEY = rf"(?:^|[{{,])[ \t\[]{{0,99}}+(?:{_PART}){{{DEEPEST}}}"
_NESTS, _NUMBERS, _TIMES = (dict, list), (int, float), (date, time)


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
    if raw.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf")):
        fix = "Save a spreadsheet as CSV, and anything else as plain text."
        raise refusal("bad_file", f"{path}: is a workbook or a document, not text. {fix}")
    for encoding in _encodings(raw):
        try:
            text = raw.decode(encoding)
        except UnicodeError:
            continue
        if "\0" not in text:
            text = text.lstrip("\ufeff").removesuffix("\x1a")
            return re.sub(r"\r+\n?", "\n", text) if "\r" in text else text
    raise refusal("bad_file", f"{path}: is not a text file. Save it as UTF-8.")


def _encodings(raw: bytes) -> tuple[str, ...]:
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ("utf-16",)
    if 0 in raw[:2]:
        return ("utf-16-le" if raw[0] else "utf-16-be",)
    return ("utf-8",) if raw.startswith(codecs.BOM_UTF8) else ("utf-8", "cp1252")


def parse_toml(text: str, where: str, recurs: bool = False) -> dict[str, Any]:
    """`recurs` says that later commands will parse the same text."""
    text = text.replace("\xa0", " ")  # as pasted from a web page
    try:
        parse = partial(_parse, text, where)
        raw = remembered(("tomllib", text), parse) if recurs else parse()
        data: dict[str, Any] = _storable(raw, where, 0)
        return data
    except RecursionError:
        raise refusal("bad_toml", f"{where}: has brackets nested far too deep.") from None
    except ValueError as error:
        fix = 'Check the quotes, commas and brackets there: text needs "straight quotes".'
        line = re.search(r"at line (\d+)", str(error))
        if line and re.search(r"=\s*\d[\d,]*(,\d{3}|k)", text.split("\n")[int(line[1]) - 1]):
            fix = 'An amount with commas or a k needs quotes: write 50000, "50,000" or "50k".'
        if text.lstrip().startswith("```"):
            fix = "Take out the lines of ``` that came with it."
        if "Cannot declare" in str(error):
            fix = "That section is there already: move these lines up under its heading."
        elif "Cannot overwrite" in str(error):
            fix = "That key is set twice: keep one."
        raise refusal("bad_toml", f"{where}: {error}. {fix}") from None


def _parse(text: str, where: str) -> dict[str, Any]:
    if text.count(".") >= DEEPEST and re.search(_LONG_KEY, text, re.MULTILINE):
        raise refusal("too_large", f"{where}: has a key of over {DEEPEST} parts. Shorten it.")
    return tomllib.loads(text)


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(read_text(path), str(path))


def _storable(value: Any, where: str, depth: int) -> Any:
    """Within the limits, and fit for the journal, which is JSON and has no dates."""
    if depth > DEEPEST:
        fault = f"is nested over {DEEPEST} deep. Check its brackets."
    elif isinstance(value, _NESTS) and len(value) > MOST_ROWS:
        fault = f"has over {MOST_ROWS:,} entries. Split it."
    elif isinstance(value, dict):
        return {k: _storable(v, f"{where}, {k[:40]}", depth + 1) for k, v in value.items()}
    elif isinstance(value, list):
        return [_storable(inner, where, depth + 1) for inner in value]
    elif isinstance(value, str) and len(value) > LONGEST_TEXT:
        fault = f"has over {LONGEST_TEXT:,} characters. Shorten it."
    elif isinstance(value, _NUMBERS) and (abs(value) > LARGEST_NUMBER or math.isnan(value)):
        fault = "is not a number that Commish can count with. Write a smaller one."
    else:
        return value.isoformat() if isinstance(value, _TIMES) else value
    raise refusal("too_large", f"{where}: {fault}")
