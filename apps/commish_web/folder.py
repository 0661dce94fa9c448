"""Writing the site into a folder that may also hold other people's files."""

import re
from collections.abc import Mapping
from pathlib import Path

from commish import listed
from commish.errors import refusal

MANIFEST = ".commish-files"
_OURS = re.compile(r"[\w-]+\.(html|css|ics)")


def write_site(files: Mapping[str, str], folder: Path, league: Path, dry_run: bool = False) -> None:
    """Replace what an earlier publication wrote, and touch nothing else."""
    if league.resolve().is_relative_to(folder.resolve()):
        raise refusal(
            "site_holds_league",
            f"{folder} holds the league itself, and putting that online would give away "
            "the seed of its dice.",
            "Name a folder of its own, such as `site`.",
        )
    try:
        if folder.exists() and not folder.is_dir():
            raise refusal("not_a_folder", f"{folder} is a file.", "Name a folder for the site.")
        ours = _written_before(folder)
        present = {path.name for path in folder.iterdir()} if folder.exists() else set()
        # On Windows and macOS, Index.html is index.html.
        if others := sorted(
            name for name in present - ours if name.lower() in map(str.lower, files)
        ):
            raise refusal(
                "would_overwrite",
                f"{folder} has files that Commish did not write and would replace, such "
                f"as {listed(others[:3])}.",
                "Move them, or name another folder.",
            )
        if not dry_run:
            _replace(files, folder, ours)
    except OSError as error:
        raise refusal(
            "cannot_write",
            f"{error.filename or folder} could not be written: {error.strerror}.",
            "Put that right, or name another folder.",
        ) from error


def _written_before(folder: Path) -> set[str]:
    manifest = folder / MANIFEST
    lines = manifest.read_text("utf-8", "replace").splitlines() if manifest.exists() else []
    return set(filter(_OURS.fullmatch, lines))


def _replace(files: Mapping[str, str], folder: Path, ours: set[str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    # Listed before they are written, so that a publication cut short can be run again.
    (folder / MANIFEST).write_text("\n".join(sorted(ours | files.keys())) + "\n", "utf-8")
    for name in ours:
        (folder / name).unlink(missing_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8", "replace", newline="")
    (folder / MANIFEST).write_text("\n".join(sorted(files)) + "\n", "utf-8")
