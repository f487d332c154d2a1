"""Whole copies of a campaign file: one to keep or send, and one that rescues what is open."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from uuid import uuid4

from rimward.errors import Damaged, FileTrouble, Refusal
from rimward.storage import file, search_index
from rimward.storage.checking import check_whole
from rimward.storage.file_names import unused_file
from rimward.storage.folders import campaigns_folder, data_folder
from rimward.storage.notice import LIBRARY_TOPICS, Topic

# The source is locked only for each batch, so a long copy never holds up a roll.
_PAGES_AT_ONCE = 256
_KEPT = " UNION ".join(
    f"SELECT id FROM {table}" for table in (Topic.CHARACTERS, Topic.VEHICLES, *LIBRARY_TOPICS)
)
_FORGET_DELETED = (
    "DELETE FROM bin",
    f"DELETE FROM imported WHERE id GLOB 'original *' AND replace(id, 'original ', '') NOT IN ({_KEPT})",
    # The row stays, since an import counts on it to tell namesakes apart.
    "UPDATE imported SET value = json_object('name', '', 'id', substr(id, instr(id, ' ') + 1)) "
    f"WHERE (id GLOB 'other *' OR id GLOB 'own *') AND substr(id, instr(id, ' ') + 1) NOT IN ({_KEPT})",
)


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """A name to build a file under. Whatever has not been renamed by the end is removed."""
    draft = folder / f".{uuid4().hex}.part"
    try:
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


def copy_to(source: sqlite3.Connection, target: Path) -> None:
    with closing(file.connect(target)) as copy:
        # The last batch would wait for the disk with the source locked. Callers sync what they keep.
        copy.execute("PRAGMA synchronous = OFF")
        source.backup(copy, pages=_PAGES_AT_ONCE)


def save_copy(source: sqlite3.Connection, path: Path, target: Path) -> None:
    """Saves a checked copy in which nothing that was deleted lingers. It never replaces a file."""
    if target.exists():
        raise Refusal(f"{target.name} already exists, and a copy never replaces a file. Choose another name.")
    with file.explained(target, "write"), draft_in(target.parent) as draft:
        copy_to(source, draft)
        with closing(file.connect(draft)) as copy:
            for statement in _FORGET_DELETED:
                copy.execute(statement)
        check_whole(draft, path)
        with closing(file.connect(draft)) as copy:
            copy.execute("INSERT INTO log_index (log_index) VALUES ('rebuild')")
            # Or later rolls would merge the pieces that a rebuild leaves, and wait for it.
            copy.execute("INSERT INTO log_index (log_index) VALUES ('optimize')")
            copy.execute(search_index.REBUILD)
            copy.execute("VACUUM")
        file.flush_to_disk(draft)
        draft.rename(target)


def rescue(source: sqlite3.Connection, path: Path, why: str, now: datetime) -> Path:
    """Saves all that is open, unchecked, as a new file named for `path` and `why`."""
    return write_beside(path, why, now, lambda draft: copy_to(source, draft))


def write_beside(original: Path, why: str, at: datetime, write: Callable[[Path], object]) -> Path:
    """Has `write` fill a new file such as `Name (why 2026-03-04 21.30)`, and gives its path.

    If the original's folder is gone, full or read-only, it goes among the campaigns, or in the app's folder.
    """
    name = f"{original.stem[:60]} ({why} {at.astimezone():%Y-%m-%d %H.%M})"
    troubles: list[FileTrouble] = []
    for folder in (original.parent, campaigns_folder(), data_folder()):
        try:
            with file.explained(folder, "write in"), draft_in(folder) as draft:
                # A missing folder may be a drive that is unplugged.
                if troubles:
                    folder.mkdir(parents=True, exist_ok=True)
                write(draft)
                file.flush_to_disk(draft)
                return draft.rename(unused_file(folder, name))
        except Damaged:
            raise
        except FileTrouble as trouble:
            troubles.append(trouble)
    raise troubles[1]
