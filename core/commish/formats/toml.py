"""Reading the TOML files that people write, and writing lines for them to edit."""

import math
import re
import textwrap
import tomllib
from datetime import date, time
from pathlib import Path
from typing import Any

import tomli_w

from commish.errors import refusal
from commish.formats.text import read_text

DEEPEST = 20
MOST_ROWS = 10_000
MOST_PIECES = 50_000
LONGEST_TEXT = 10_000
LARGEST_NUMBER = 10**15

# Looked for before parsing, whose cost grows with the square of a key's parts.
_PART = r"""(?:[\w-]++|"(?:[^"\\\n]++|\\.)*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+"""
_LONG_KEY = rf"(?:^|[{{,])[ \t\[]*+(?:{_PART}){{{DEEPEST}}}"
_NESTS, _NUMBERS, _TIMES = (dict, list), (int, float), (date, time)


def parse_toml(text: str, where: str) -> dict[str, Any]:
    text = text.replace("\xa0", " ")  # as pasted from a web page
    if re.search(_LONG_KEY, text, re.MULTILINE):
        raise refusal("too_large", f"has a key of over {DEEPEST} parts.", "Shorten it.", where)
    if sum(map(text.count, "\n,.")) > MOST_PIECES:
        message = f"has over {MOST_PIECES:,} lines, commas and dots."
        raise refusal("too_large", message, "Check that it is the right file.", where)
    try:
        data: dict[str, Any] = _storable(tomllib.loads(text), where, 0)
        return data
    except RecursionError:
        raise refusal("bad_toml", "has brackets nested far too deep.", place=where) from None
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
        raise refusal("bad_toml", f"{error}.", fix, where) from None


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(read_text(path), str(path))


def _storable(value: Any, where: str, depth: int) -> Any:
    """Within the limits, and fit for the journal, which is JSON and has no dates."""
    if depth > DEEPEST:
        fault, fix = f"is nested over {DEEPEST} deep.", "Check its brackets."
    elif isinstance(value, _NESTS) and len(value) > MOST_ROWS:
        fault, fix = f"has over {MOST_ROWS:,} entries.", "Split it."
    elif isinstance(value, dict):
        return {k: _storable(v, f"{where}, {k[:40]}", depth + 1) for k, v in value.items()}
    elif isinstance(value, list):
        return [_storable(inner, where, depth + 1) for inner in value]
    elif isinstance(value, str) and len(value) > LONGEST_TEXT:
        fault, fix = f"has over {LONGEST_TEXT:,} characters.", "Shorten it."
    elif isinstance(value, _NUMBERS) and (abs(value) > LARGEST_NUMBER or math.isnan(value)):
        fault, fix = "is not a number that Commish can count with.", "Write a smaller one."
    else:
        return value.isoformat() if isinstance(value, _TIMES) else value
    raise refusal("too_large", fault, fix, where)


def toml_value(value: Any) -> str:
    """A value as TOML, on one line, where tomli-w would take several."""
    if isinstance(value, dict):
        pairs = (toml_line(key, inner) for key, inner in value.items() if inner is not None)
        return "{ " + ", ".join(pairs) + " }"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(toml_value, value))}]"
    return tomli_w.dumps({"v": value}).removeprefix("v = ").strip()


def toml_line(key: object, value: Any) -> str:
    return tomli_w.dumps({str(key): 0}).removesuffix("0\n") + toml_value(value)


def comment(text: str, indent: str = "") -> list[str]:
    return textwrap.wrap(text, 98, initial_indent="# ", subsequent_indent=f"# {indent}")
