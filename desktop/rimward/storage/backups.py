"""Backups: one zip file each, in a folder for each campaign. Any thread may make one."""

import os
import shutil
import zlib
from collections.abc import Iterable
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from rimward.errors import Damaged
from rimward.storage import file
from rimward.storage.copies import check_whole, copy_to, draft_in
from rimward.storage.file_names import unused_file
from rimward.storage.folders import campaigns_folder, data_folder

_NAME = "%Y-%m-%d %H.%M.%S.%f UTC.zip"
_BEFORE_UPGRADE = "%Y-%m-%d %H.%M.%S.%f UTC, before the upgrade.zip"
_ALWAYS_KEPT = 5
# Up to each age, the newest backup of each such period is kept.
_PERIODS = (
    (timedelta(days=1), "%Y-%j %H"),
    (timedelta(days=14), "%Y-%j"),
    (timedelta(weeks=10), "%G week %V"),
    (timedelta(days=365), "%Y month %m"),
    (timedelta.max, "%Y"),
)


@dataclass(frozen=True, order=True)
class Backup:
    at: datetime
    path: Path
    before_upgrade: bool = False


def backups_folder() -> Path:
    return data_folder() / "Backups"


def _short_hash(text: str | Path) -> str:
    return sha256(os.fsencode(text)).hexdigest()[:8]


def folder_for(path: Path, campaign_id: str) -> Path:
    """The folder for a campaign's backups.

    It is marked with the id, which survives a move, and with the path, which is all that a ruined file has.
    """
    return backups_folder() / f"{path.stem[:40]} {_short_hash(campaign_id)}-{_short_hash(path.resolve())}"


def backups_of(path: Path, campaign_id: str | None = None) -> list[Backup]:
    """The backups of whatever was at this path, newest first.

    Given a campaign's id, those of that campaign wherever it has been.
    """
    marks = f"{_short_hash(campaign_id)}-*" if campaign_id else f"*-{_short_hash(path.resolve())}"
    return _listed(backups_folder().glob(f"* {marks}/*.zip"))


def _listed(paths: Iterable[Path]) -> list[Backup]:
    found = []
    for path in paths:
        # Anything else in the folder is the user's own, and is left alone.
        for form in (_NAME, _BEFORE_UPGRADE):
            with suppress(ValueError):
                at = datetime.strptime(path.name, form).replace(tzinfo=UTC)
                found.append(Backup(at, path, form == _BEFORE_UPGRADE))
    return sorted(found, reverse=True)


def back_up(path: Path, folder: Path, now: datetime) -> Backup | None:
    """Makes a backup, unless nothing has changed since the last. Once it is checked, thins older ones."""
    with file.explained(path, "back up"):
        earlier = [each for each in _listed(folder.glob("*.zip")) if not each.before_upgrade]
        if _is_backed_up(path, earlier):
            return None
        backup = _write(path, Backup(now, folder / now.astimezone(UTC).strftime(_NAME)))
        for surplus in thinned_out([backup, *earlier]):
            surplus.path.unlink(missing_ok=True)
    return backup


def back_up_before_upgrade(path: Path, folder: Path, now: datetime) -> Backup:
    """Keeps the file as the older Rimward left it. This backup is never thinned."""
    with file.explained(path, "back up"):
        earlier = [each for each in _listed(folder.glob("*.zip")) if each.before_upgrade]
        if _is_backed_up(path, earlier):
            return earlier[0]
        return _write(path, Backup(now, folder / now.astimezone(UTC).strftime(_BEFORE_UPGRADE), True))


def _is_backed_up(path: Path, earlier: list[Backup]) -> bool:
    """Whether the newest backup is of the file as it is now.

    A backup has the modification time of the file that it was made from.
    """
    return bool(earlier) and earlier[0].path.stat().st_mtime_ns == path.stat().st_mtime_ns


def _write(path: Path, backup: Backup) -> Backup:
    changed, folder = path.stat().st_mtime_ns, backup.path.parent
    folder.mkdir(parents=True, exist_ok=True)
    with closing(file.connect_to_read(path)) as source, draft_in(folder) as copy, draft_in(folder) as packed:
        copy_to(source, copy)
        # One damaged value must not keep all the rest of an old campaign from opening.
        if not backup.before_upgrade:
            check_whole(copy, path)
        with packed.open("wb") as stream:
            with ZipFile(stream, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
                archive.write(copy, f"campaign{file.SUFFIX}")
            stream.flush()
            os.fsync(stream.fileno())
        os.utime(packed, ns=(changed, changed))
        packed.replace(backup.path)
    return backup


def thinned_out(backups: list[Backup]) -> list[Backup]:
    """The backups to drop, of a list that begins with the one just made."""
    periods: set[str] = set()
    surplus = []
    for place, backup in enumerate(backups):
        period = next(backup.at.strftime(form) for age, form in _PERIODS if backups[0].at - backup.at < age)
        if period in periods and place >= _ALWAYS_KEPT:
            surplus.append(backup)
        periods.add(period)
    return surplus


def restore(backup: Backup, original: Path) -> Path:
    """Restores a backup as a new campaign file, and gives its path.

    It is beside the original if that folder can be written. Nothing is replaced.
    """
    folder = original.parent if os.access(original.parent, os.W_OK) else campaigns_folder()
    with file.explained(backup.path, "restore"):
        folder.mkdir(parents=True, exist_ok=True)
        with draft_in(folder) as draft:
            try:
                with ZipFile(backup.path) as archive, draft.open("wb") as stream:
                    shutil.copyfileobj(archive.open(f"campaign{file.SUFFIX}"), stream)
            except (BadZipFile, zlib.error, EOFError, KeyError, NotImplementedError) as error:
                raise Damaged("That backup is damaged. Try an earlier one.") from error
            check_whole(draft, backup.path)
            when = f"{backup.at.astimezone():%Y-%m-%d %H.%M}"
            return draft.rename(unused_file(folder, f"{original.stem[:60]} (restored from {when})"))


def restore_newest_good(original: Path) -> Path:
    for backup in backups_of(original):
        with suppress(Damaged):
            return restore(backup, original)
    raise Damaged(f"There is no good backup of {original.name}.")
