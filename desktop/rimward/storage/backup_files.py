"""The backups in one folder: their names, and which of them are kept."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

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

    @property
    def stem(self) -> str:
        """What the campaign's file was called when this was made."""
        return self.path.parent.name.rpartition(" ")[0]


def new_backup(folder: Path, now: datetime, *, before_upgrade: bool = False) -> Backup:
    name = now.astimezone(UTC).strftime(_BEFORE_UPGRADE if before_upgrade else _NAME)
    return Backup(now, folder / name, before_upgrade)


def backup_at(path: Path) -> Backup | None:
    """The backup that a file is by its name, or None if it is something else."""
    for form in (_NAME, _BEFORE_UPGRADE):
        with suppress(ValueError):
            at = datetime.strptime(path.name, form).replace(tzinfo=UTC)
            return Backup(at, path, form == _BEFORE_UPGRADE)
    return None


def backups_in(folder: Path) -> list[Backup]:
    """A folder's backups, newest first. Anything else there is the user's own, and is left alone."""
    return sorted(filter(None, map(backup_at, folder.glob("*.zip"))), reverse=True)


def thin(newest: Backup) -> None:
    """Drops the backups that a new one in their folder has made surplus. None from before an upgrade goes."""
    earlier = [each for each in backups_in(newest.path.parent) if each.path != newest.path]
    for surplus in thinned_out([newest, *(each for each in earlier if not each.before_upgrade)]):
        # Windows deletes no file that a sync client has open. It goes with the next backup instead.
        with suppress(OSError):
            surplus.path.unlink()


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
