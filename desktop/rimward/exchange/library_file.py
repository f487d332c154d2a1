"""A library as one file: the GM's for the players, and the copy of the game data that a computer keeps."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from pydantic import TypeAdapter, ValidationError

from rimward.errors import Refusal
from rimward.exchange.writing import write_file
from rimward.rules.definitions.library import Library
from rimward.rules.rulebook import Rulebook
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.upgrades.version import VERSION, refuse_if_newer

FORMAT = "rimward-library"
SUFFIX = ".rimlib"


@dataclass(frozen=True, kw_only=True)
class LibraryFile:
    """`definitions` has what only the importer of characters reads, such as OggDude's labels for mods."""

    format: Literal["rimward-library"]
    version: int
    rulebook: Rulebook
    library: Library = field(default_factory=Library)
    vehicles: tuple[Vehicle, ...] = ()
    definitions: dict[str, str] = field(default_factory=dict)


_FILE = TypeAdapter(LibraryFile)


def library_file(
    book: Rulebook, library: Library, definitions: dict[str, str], vehicles: tuple[Vehicle, ...] = ()
) -> LibraryFile:
    return LibraryFile(
        format="rimward-library",
        version=VERSION,
        rulebook=book,
        library=library,
        vehicles=vehicles,
        definitions=definitions,
    )


def write_library_file(path: Path, file: LibraryFile) -> None:
    write_file(path, _FILE.dump_json(file, exclude_defaults=True))


def parsed_library(text: str | bytes) -> LibraryFile:
    try:
        file = _FILE.validate_json(text)
    except ValidationError as error:
        where = ".".join(map(str, error.errors()[0]["loc"]))[:80] or "its JSON"
        raise Refusal(f"It is damaged, or from a newer Rimward: {where} cannot be read.") from error
    refuse_if_newer(file.version)
    return file
