"""Which folders hold a campaign file's backups.

Each file has a folder of its own, named for its campaign's id and its path, so that a copy's backups are not
its original's. A file that was renamed or moved also has the folders of the places where it was before.
"""

import os
import re
import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from datetime import datetime
from hashlib import sha256
from pathlib import Path

from pydantic import ValidationError

from rimward.errors import Refusal
from rimward.frozen import frozen
from rimward.json_values import from_json, to_json
from rimward.storage import file
from rimward.storage.backup_files import Backup, backups_in
from rimward.storage.file_marks import mark_of
from rimward.storage.folders import campaigns_folder, data_folder

_NOTE = "campaign.json"
_FOLDER = re.compile(r"(?P<stem>.*) (?P<campaign>[0-9a-f]{8})-(?P<place>[0-9a-f]{8})", re.DOTALL)
_ID = re.compile(rb"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_BYTES_SEARCHED = 1_000_000


@frozen
class _Note:
    """What a folder says of itself: its file, and the folder that the file had before, if any.

    Those that Rimward 0.1.0 made have none.
    """

    path: str
    before: str | None = None
    # The system's number for the file, which renaming leaves as it is.
    identity: tuple[int, int] | None = None


@frozen
class Folder:
    """The backups made of one campaign at one path, newest first, from the first and the second place."""

    name: str
    stem: str
    campaign: str
    place: str
    note: _Note | None
    backups: tuple[Backup, ...]


def backups_folder() -> Path:
    return data_folder() / "Backups"


def folder_name(path: Path, campaign_id: str) -> str:
    return f"{path.stem[:40]} {_short_hash(campaign_id)}-{_short_hash(path.resolve())}"


def was_backed_up_at(path: Path, campaign_id: str) -> bool:
    return (backups_folder() / folder_name(path, campaign_id)).is_dir()


def prepare_folder(root: Path, path: Path, campaign_id: str) -> Path:
    """Makes a file's folder within `root`, and notes once where the file has come from."""
    folder = root / folder_name(path, campaign_id)
    folder.mkdir(parents=True, exist_ok=True)
    if not _read_note(folder):
        kin = Kin(path, campaign_id, [backups_folder(), root])
        before = kin.before(kin.own)
        mark, place = mark_of(path), os.fsencode(path.resolve()).decode(errors="replace")
        note = _Note(place, before.name if before else None, mark.identity if mark else None)
        (folder / _NOTE).write_text(to_json(note), encoding="utf-8")
    return folder


class Kin:
    """The folders of every file of one campaign, as seen from the file at `path`.

    Without an id, the file is asked for it. `known` are files that an old folder without a note may be of.
    """

    def __init__(
        self, path: Path, campaign_id: str | None, roots: Sequence[Path], known: Iterable[Path] = ()
    ) -> None:
        self._path, self._known = path, tuple(known)
        place, found = _short_hash(path.resolve()), _folders_in(roots)
        mark = _short_hash(campaign_id) if campaign_id else _campaign_of(path, found)
        self.folders = [_folder(name, found[name]) for name in found if _part(name, "campaign") == mark]
        self.own = next((each for each in self.folders if each.place == place), None)

    def line(self) -> list[Folder]:
        """The file's own folder, and those of the places where it was before."""
        line = [self.own] if self.own else []
        # A file that was moved away and back again.
        for each in line:
            line += [f for f in self.folders if f not in line and self._went_on_from(f, each)]
        folder = self.before(self.own)
        while folder and folder not in line:
            line.append(folder)
            folder = self.before(folder)
        return line

    def before(self, folder: Folder | None) -> Folder | None:
        """The folder that this one's file had under its former name. None stands for a file without any."""
        if folder and folder.note:
            former = next((each for each in self.folders if each.name == folder.note.before), None)
        else:
            former = self._likeliest_source(folder)
        # If that file is still there, this one is a copy of it.
        return former if former and self._is_left(former) else None

    def _went_on_from(self, later: Folder, earlier: Folder) -> bool:
        return bool(later.note and later.note.before == earlier.name) and self._is_left(later)

    def _likeliest_source(self, folder: Folder | None) -> Folder | None:
        """The folder with a backup of the file as it arrived, or of the same file, or the latest."""
        first = folder.backups[-1] if folder and folder.backups else None
        arrived = mark_of(first.path if first else self._path)

        def likeness(pair: tuple[Folder, Backup]) -> tuple[bool, bool, int, bool, datetime]:
            source, backup = pair
            changed = mark.written if (mark := mark_of(backup.path)) else 0
            is_exact = bool(arrived and changed == arrived.written)
            is_same_file = bool(arrived and source.note and source.note.identity == arrived.identity)
            return is_exact, is_same_file, changed, is_exact and left[source.name], backup.at

        others = [each for each in self.folders if each is not folder]
        left = {each.name: self._is_left(each) for each in others}
        # A file that was backed up again after this one began was not renamed to it.
        ended = [each for each in others if not (first and left[each.name] and _ran_past(each, first))]
        pairs = [(each, b) for each in ended for b in each.backups if not first or b.at <= first.at]
        return max(pairs, key=likeness)[0] if pairs else None

    def _is_left(self, folder: Folder) -> bool:
        """Whether the folder's campaign is no longer where it was, as far as can be told."""
        if folder.note:
            places = [Path(folder.note.path)]
        else:
            near = (self._path.parent, campaigns_folder())
            places = [*self._known, *(each for place in near for each in place.glob(f"*{file.SUFFIX}"))]
            places = [each for each in places if _short_hash(each.resolve()) == folder.place]
        return not any(self._is_another_file_of(folder, each) for each in places)

    def _is_another_file_of(self, folder: Folder, place: Path) -> bool:
        there, here = mark_of(place), mark_of(self._path)
        # Where case does not count, a file still answers to the name that it had before its case changed.
        if not there or (here and here.identity == there.identity and folder is not self.own):
            return False
        found = _stored_id(place)
        return not found or _short_hash(found) == folder.campaign


def _ran_past(folder: Folder, moment: Backup) -> bool:
    return bool(folder.backups) and folder.backups[0].at > moment.at


def _short_hash(text: str | bytes | Path) -> str:
    return sha256(os.fsencode(text)).hexdigest()[:8]


def _part(name: str, part: str) -> str:
    return match[part] if (match := _FOLDER.fullmatch(name)) else ""


def _folders_in(roots: Sequence[Path]) -> dict[str, list[Path]]:
    found: dict[str, list[Path]] = {}
    for root in dict.fromkeys(roots):
        with suppress(OSError):
            for each in sorted(root.iterdir()):
                if _FOLDER.fullmatch(each.name):
                    found.setdefault(each.name, []).append(each)
    return found


def _folder(name: str, paths: Sequence[Path]) -> Folder:
    stem, campaign, place = (_part(name, each) for each in ("stem", "campaign", "place"))
    note = next(filter(None, map(_read_note, paths)), None)
    backups = sorted((each for path in paths for each in backups_in(path)), key=lambda b: b.at, reverse=True)
    return Folder(name, stem, campaign, place, note, tuple(backups))


def _read_note(folder: Path) -> _Note | None:
    with suppress(OSError, ValidationError):
        return from_json(_Note, (folder / _NOTE).read_bytes())
    return None


def _stored_id(path: Path) -> str | None:
    with suppress(OSError, sqlite3.Error, Refusal), closing(file.connect_to_read(path.resolve())) as database:
        return file.campaign_id(database, path)
    return None


def _campaign_of(path: Path, found: dict[str, list[Path]]) -> str | None:
    """The mark of the campaign that a damaged or missing file held: by its id, or its path, or its name."""
    marks = {_part(name, "campaign") for name in found}
    if (stored := _stored_id(path)) and _short_hash(stored) in marks:
        return _short_hash(stored)
    with suppress(OSError), path.open("rb") as stream:
        if left := marks.intersection(map(_short_hash, _ID.findall(stream.read(_BYTES_SEARCHED)))):
            return min(left)
    # An id that reads and has no backups is that of a new campaign, whatever was here before it.
    if stored and _ID.fullmatch(stored.encode()):
        return None
    here = [name for name in found if _part(name, "place") == _short_hash(path.resolve())]
    named = here or [name for name in found if _part(name, "stem") == path.stem[:40]]
    folders = [_folder(name, found[name]) for name in named]
    newest = [(each.backups[0].at, each.campaign) for each in folders if each.backups]
    return max(newest)[1] if newest else None
