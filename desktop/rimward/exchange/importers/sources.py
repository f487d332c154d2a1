"""The files of one import: those that were named, and those found in folders and zips."""

import io
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from rimward.errors import Refusal, cause_of
from rimward.exchange.importers.limits import (
    MAX_BYTES,
    MAX_FILES,
    MAX_TOTAL_MEGABYTES,
    MAX_ZIP_DEPTH,
    TooMuch,
    within_file_size,
)
from rimward.exchange.library_file import SUFFIX as LIBRARY_SUFFIX
from rimward.frozen import frozen
from rimward.rules.limits import stable_id

CSV_ENDINGS = (".csv", ".tsv")
WORKBOOK_ENDINGS = (".xlsx", ".xlsm", ".ods")
TEXT_ENDING = ".txt"
ENDINGS = (".xml", ".json", *CSV_ENDINGS, *WORKBOOK_ENDINGS, TEXT_ENDING, ".zip", LIBRARY_SUFFIX)
_MAX_LOOKED_AT = 100_000
# What macOS, Excel and LibreOffice leave beside a file, under the same ending.
_LEFTOVERS = ("._", "~$", ".~lock.")
_LOCKED = 1


@frozen
class Source:
    """One file to read. Its `place` says where it is, and it is `named` unless it was only found."""

    name: str
    ending: str
    place: str
    named: bool
    read: Callable[[], bytes]

    def lies_in(self, folder: str) -> bool:
        return f"/{folder.lower()}/" in self.place.lower().replace("\\", "/")

    @property
    def id(self) -> str:
        """What a campaign knows the file by. It does not give the folder's name away."""
        return stable_id(self.place)


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Says which file a refusal is about."""
    try:
        yield
    except OSError as error:
        raise Refusal(f"Cannot import {name}: {cause_of(error)}.") from error
    except Refusal as refusal:
        kind = TooMuch if isinstance(refusal, TooMuch) else Refusal
        raise kind(f"Cannot import {name}. {refusal}") from refusal


def open_zip(data: bytes) -> ZipFile:
    try:
        return ZipFile(io.BytesIO(data))
    except (BadZipFile, NotImplementedError, ValueError) as error:
        raise Refusal("It is damaged or cut short, and cannot be unpacked.") from error


def unpack(archive: ZipFile, member: ZipInfo) -> bytes:
    """A zip's member. No more is unpacked than the size that the zip states for it."""
    within_file_size(member.file_size, unpacked=True)
    if member.flag_bits & _LOCKED:
        raise Refusal("It needs a password. Unpack it first.")
    # The other methods cannot be stopped at a size.
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise Refusal("It is packed by an unusual method. Unpack it first.")
    try:
        with archive.open(member) as file:
            return file.read(member.file_size + 1)
    except (BadZipFile, EOFError, NotImplementedError, ValueError, zlib.error) as error:
        raise Refusal("It is damaged, and cannot be unpacked.") from error


class Sources(ExitStack):
    """Finds the files, within the limits of one import, and keeps their zips open meanwhile.

    `broken` has a sentence for each zip that was only found, and cannot be opened.
    """

    def __init__(self) -> None:
        super().__init__()
        self.broken: list[str] = []
        self._found: dict[str, Source] = {}
        self._files = self._size = 0

    def find(self, paths: Sequence[Path]) -> list[Source]:
        for path in paths:
            with naming(path.name):
                files = _in_folder(path) if path.is_dir() else [path]
                for file in files:
                    place, read = str(file.resolve()), partial(_read, file)
                    source = Source(file.name, file.suffix.lower(), place, file is path, read)
                    self._add(source, file.stat().st_size, 0)
        return list(self._found.values())

    def _add(self, source: Source, size: int, depth: int) -> None:
        if source.place in self._found and not source.named:
            return
        self._files += 1
        self._count(size)
        if source.ending != ".zip":
            self._found[source.place] = source
            if source.ending in WORKBOOK_ENDINGS:
                self._count(_unpacked_size(source))
            return
        try:
            self._add_zip(source, depth + 1)
        except (Refusal, OSError) as error:
            if source.named or isinstance(error, TooMuch):
                raise
            self.broken.append(f"Cannot import {source.name}. {error}")

    def _add_zip(self, source: Source, depth: int) -> None:
        if depth > MAX_ZIP_DEPTH:
            raise Refusal(f"Zips can lie at most {MAX_ZIP_DEPTH} deep within each other.")
        archive = self.enter_context(open_zip(source.read()))
        _within_reach(len(archive.infolist()))
        members = {PurePosixPath(each.filename.replace("\\", "/")): each for each in archive.infolist()}
        for path in sorted(filter(_is_wanted, members)):
            if not (member := members[path]).is_dir():
                name, read = f"{path.name} in {source.name}", partial(unpack, archive, member)
                inner = Source(name, path.suffix.lower(), f"{source.place}/{path}", False, read)
                self._add(inner, member.file_size, depth)

    def _count(self, size: int) -> None:
        # A file that is too large by itself is refused unread, so it costs the others nothing.
        self._size += size if size <= MAX_BYTES else 0
        if self._files > MAX_FILES or self._size > MAX_TOTAL_MEGABYTES * 1_000_000:
            raise TooMuch(
                f"One import can take at most {MAX_FILES:,} files and {MAX_TOTAL_MEGABYTES} MB, unpacked."
            )


def _is_wanted(path: Path | PurePosixPath) -> bool:
    return path.suffix.lower() in ENDINGS and not path.name.startswith(_LEFTOVERS)


def _within_reach(files: int) -> None:
    if files > _MAX_LOOKED_AT:
        raise Refusal(f"It holds more than {_MAX_LOOKED_AT:,} files.")


def _in_folder(folder: Path) -> list[Path]:
    inside = list(islice(folder.rglob("*"), _MAX_LOOKED_AT + 1))
    _within_reach(len(inside))
    return sorted(each for each in inside if _is_wanted(each) and each.is_file())


def _read(path: Path) -> bytes:
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    within_file_size(len(data))
    return data


def _unpacked_size(workbook: Source) -> int:
    # One that cannot be opened says so when it is read.
    with suppress(Refusal, OSError), open_zip(workbook.read()) as archive:
        return sum(each.file_size for each in archive.infolist())
    return 0
