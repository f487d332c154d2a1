"""The game data that this computer keeps, and offers to every campaign and character."""

from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from rimward.errors import Refusal
from rimward.rules.bestiary.filing import as_stock
from rimward.rules.games import Game
from rimward.rules.limits import stable_id
from rimward.rules.vehicles.vehicle import Vehicle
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


def game_data_vehicles(game: Game) -> dict[str, Vehicle]:
    """The vehicles of the computer's copy as stock, by id. It is the same mapping until that changes."""
    return _vehicles(_version() if game.has_vehicles else None)


@lru_cache(2)
def _vehicles(version: tuple[Path, int, int] | None) -> dict[str, Vehicle]:
    data = _read(*version) if version else ""
    ships = () if isinstance(data, str) else data.vehicles
    return {key: replace(as_stock(each), id=key) for each in ships for key in [game_data_id(each.id)]}


def game_data_id(vehicle_id: str) -> str:
    """The id of a vehicle in the computer's copy, which differs from that of a campaign's import of it."""
    return stable_id("game data", vehicle_id)


def _version() -> tuple[Path, int, int] | None:
    path = game_data_path()
    try:
        stamp = path.stat()
    except OSError:
        return None
    return path, stamp.st_mtime_ns, stamp.st_size


def _copy() -> "LibraryFile | str":
    return _read(*version) if (version := _version()) else ""


@lru_cache(1)
def _read(path: Path, *_stamp: int) -> "LibraryFile | str":
    # Late, as most starts have no use for it.
    from rimward.exchange.library_file import parsed_library

    try:
        return parsed_library(path.read_bytes())
    except (Refusal, OSError) as error:
        return str(error)
