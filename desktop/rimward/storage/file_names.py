"""Names for new campaign files that every system accepts and that overwrite nothing."""

import re
from itertools import count
from pathlib import Path

from rimward.storage.file import SUFFIX

_MAX_BYTES = 120


def safe_stem(name: str) -> str:
    words = re.sub(r'[<>:"/\\|?*\x00-\x1f]', " ", name).split()
    stem = " ".join(words).encode(errors="ignore")[:_MAX_BYTES].decode(errors="ignore").strip(". ")
    # Windows keeps these names for devices, whatever follows the dot.
    is_device = re.match(r"(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[\d¹²³]) *(\.|$)", stem, re.IGNORECASE)
    return f"Campaign {stem}".strip() if is_device or not stem else stem


def _numbered(folder: Path, stem: str, number: int) -> Path:
    return folder / (f"{stem} {number}{SUFFIX}" if number > 1 else stem + SUFFIX)


def _numbers_taken(folder: Path, stem: str) -> set[int]:
    pattern = re.compile(rf"{re.escape(stem)}(?: ([1-9][0-9]*))?{re.escape(SUFFIX)}", re.IGNORECASE)
    return {int(match[1] or 1) for path in folder.glob("*") if (match := pattern.fullmatch(path.name))}


def unused_file(folder: Path, name: str) -> Path:
    stem = safe_stem(name)
    taken = _numbers_taken(folder, stem)
    return _numbered(folder, stem, next(number for number in count(1) if number not in taken))


def latest_copy(folder: Path, name: str) -> Path | None:
    stem = safe_stem(name)
    taken = _numbers_taken(folder, stem)
    return _numbered(folder, stem, max(taken)) if taken else None


def next_copy(folder: Path, name: str) -> Path:
    """The path for a new copy, numbered above all the others so that it becomes the latest."""
    stem = safe_stem(name)
    return _numbered(folder, stem, max(_numbers_taken(folder, stem), default=0) + 1)
