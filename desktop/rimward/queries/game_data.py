"""The game data that this computer keeps, and offers to every campaign and character."""

from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from rimward.errors import Refusal
from rimward.storage.folders import data_folder

if TYPE_CHECKING:
    from rimward.exchange.library_file import LibraryFile


def game_data_path() -> Path:
    return data_folder() / "Game data.rimlib"


def game_data() -> "LibraryFile | None":
    """The computer's copy, if there is one that can be read."""
    return None if isinstance(found := _copy(), str) else found


def game_data_trouble() -> str:
    """Why the computer's copy cannot be read, or nothing."""
    return found if isinstance(found := _copy(), str) else ""


def _copy() -> "LibraryFile | str":
    path = game_data_path()
    try:
        stamp = path.stat()
    except OSError:
        return ""
    return _read(path, stamp.st_mtime_ns, stamp.st_size)


@lru_cache(1)
def _read(path: Path, *_stamp: int) -> "LibraryFile | str":
    # Late, as most starts have no use for it.
    from rimward.exchange.library_file import parsed_library

    try:
        return parsed_library(path.read_bytes())
    except (Refusal, OSError) as error:
        return str(error)
