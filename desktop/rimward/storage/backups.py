"""Making, finding and restoring backups, which are one zip file each. Any thread may make one."""

import filecmp
import os
import shutil
import zlib
from collections.abc import Iterable
from contextlib import closing, suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from rimward.errors import Damaged, FileTrouble, Refusal
from rimward.frozen import frozen
from rimward.storage import file
from rimward.storage.backup_files import Backup, backups_in, new_backup, thin
from rimward.storage.backup_folders import Kin, backups_folder, prepare_folder
from rimward.storage.checking import check_whole
from rimward.storage.copies import copy_to, draft_in, write_beside

# Within the folder that the GM names. It is made then and never again, so that a drive which is unplugged
# is not taken for an empty one.
_SECOND = "Rimward backups"


@frozen
class Found:
    """A file's own backups and those of the campaign's other files, each newest first."""

    own: list[Backup]
    others: list[Backup]


def set_up_second_folder(chosen: Path) -> Path:
    """Makes the second folder for backups within the chosen one, and gives it."""
    second = chosen if chosen.name == _SECOND else chosen / _SECOND
    if backups_folder().resolve() in second.resolve().parents:
        raise Refusal("That is where the backups are already. Choose a folder on another drive.")
    with file.explained(chosen, "write in"), draft_in(second) as trial:
        second.mkdir(exist_ok=True)
        trial.touch()
    return second


def find_backups(
    path: Path, campaign_id: str | None = None, second: Path | None = None, known: Iterable[Path] = ()
) -> Found:
    """The backups of the file at this path, under whatever name it had. One in both folders is there twice.

    `known` are other campaign files, such as the recent ones.
    """
    kin = Kin(path, campaign_id, [backups_folder(), *filter(None, [second])], known)
    line = kin.line()
    own = [each for folder in line for each in folder.backups]
    others = [each for folder in kin.folders if folder not in line for each in folder.backups]
    return Found(*(sorted(some, key=lambda each: each.at, reverse=True) for some in (own, others)))


def backups_of(path: Path) -> list[Backup]:
    return find_backups(path).own


def back_up(path: Path, campaign_id: str, now: datetime, second: Path | None = None) -> Backup | None:
    """Makes a backup, unless nothing has changed since the last. Once it is checked, thins older ones.

    The second folder gets it too, if that is at hand, and even if the first cannot take it.
    """
    second = second if second and os.path.isdir(second) else None  # noqa: PTH112, as it never raises
    try:
        newest, is_new = _back_up_in(backups_folder(), path, campaign_id, now)
    except FileTrouble as trouble:
        if second and not isinstance(trouble, Damaged):
            _back_up_in(second, path, campaign_id, now)
        raise
    if second:
        with file.explained(second, "copy the backup to"):
            _copy(newest, prepare_folder(second, path, campaign_id))
    return newest if is_new else None


def back_up_before_upgrade(path: Path, campaign_id: str, now: datetime) -> Backup:
    """Keeps the file as the older Rimward left it. This backup is never thinned."""
    return _back_up_in(backups_folder(), path, campaign_id, now, before_upgrade=True)[0]


def _back_up_in(
    root: Path, path: Path, campaign_id: str, now: datetime, *, before_upgrade: bool = False
) -> tuple[Backup, bool]:
    """Gives the backup of the file as it is, and whether that had to be made."""
    with file.explained(path, "back up"):
        changed = path.stat().st_mtime_ns
        folder = prepare_folder(root, path, campaign_id)
        earlier = [each for each in backups_in(folder) if each.before_upgrade == before_upgrade]
        # A backup has the modification time of the file that it was made from.
        if earlier and earlier[0].path.stat().st_mtime_ns == changed:
            return earlier[0], False
        _write(path, changed, backup := new_backup(folder, now, before_upgrade=before_upgrade))
        if not before_upgrade:
            thin(backup)
    return backup, True


def _write(path: Path, changed: int, backup: Backup) -> None:
    with draft_in(backup.path.parent) as copy, draft_in(backup.path.parent) as packed:
        # Closed before the long check, since on Windows an open file cannot be replaced.
        with closing(file.connect_to_read(path)) as source:
            copy_to(source, copy)
        # One damaged value must not keep all the rest of an old campaign from opening.
        if not backup.before_upgrade:
            check_whole(copy, path)
        with ZipFile(packed, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
            archive.write(copy, f"campaign{file.SUFFIX}")
        _keep(packed, changed, backup)


def _copy(backup: Backup, folder: Path) -> None:
    copy = replace(backup, path=folder / backup.path.name)
    if not copy.path.exists():
        with draft_in(folder) as draft:
            shutil.copyfile(backup.path, draft)
            if not filecmp.cmp(backup.path, draft, shallow=False):
                raise FileTrouble(f"Cannot copy the backup to {folder.parent}: the copy reads differently.")
            _keep(draft, backup.path.stat().st_mtime_ns, copy)
        thin(copy)


def _keep(draft: Path, changed: int, backup: Backup) -> None:
    file.flush_to_disk(draft)
    # Some shares do not allow it.
    with suppress(OSError):
        os.utime(draft, ns=(changed, changed))
    draft.replace(backup.path)


def restore(backup: Backup, original: Path) -> Path:
    """Restores a backup as a new campaign file, beside the original if it can, and gives its path."""

    def unpack(draft: Path) -> None:
        with draft.open("wb") as stream:
            try:
                with ZipFile(backup.path) as archive:
                    shutil.copyfileobj(archive.open(f"campaign{file.SUFFIX}"), stream)
            except (BadZipFile, zlib.error, EOFError, KeyError, NotImplementedError, RuntimeError) as error:
                raise Damaged("That backup is damaged. Try an earlier one.") from error
        with file.explained(backup.path, "restore"):
            check_whole(draft, backup.path)

    with file.explained(backup.path, "restore"):
        backup.path.open("rb").close()
    return write_beside(original, "restored from", backup.at, unpack)


def restore_newest_good(original: Path, backups: Iterable[Backup] | None = None) -> Path:
    """Restores the first that is good, of these backups or else of the original's own."""
    for backup in backups_of(original) if backups is None else backups:
        with suppress(Damaged):
            return restore(backup, original)
    raise Damaged(f"There is no good backup of {original.name}.")
