"""What to tell the user when the open campaign's file has been changed from outside."""

from pathlib import Path

from rimward.errors import Damaged, Refusal
from rimward.frozen import frozen
from rimward.storage.upgrading import UpgradeReport


@frozen
class FileNews:
    """What happened to the file, and the file in which what was open has been rescued, if any.

    A campaign is stranded while it has no file to save to.
    """

    words: str
    rescued: Path | None = None
    is_stranded: bool = False
    renamed: Path | None = None


def reloaded(path: Path, rescued: Path | None, upgrade: UpgradeReport | None) -> FileNews:
    words = f"{path.name} was changed outside Rimward, and has been reloaded. Undo starts afresh."
    words += _kept(path, rescued)
    return FileNews(f"{words} {upgraded(upgrade).words}" if upgrade else words, rescued)


def upgraded(upgrade: UpgradeReport) -> FileNews:
    return FileNews(" ".join([upgrade.words, *upgrade.kept]))


def stranded(
    path: Path, trouble: Refusal | None, rescued: Path | None, renamed: Path | None, failure: str = ""
) -> FileNews:
    """The news of a file that is not opened again: for `trouble`, or else as the campaign is closing."""
    words = f"{path.name} was changed outside Rimward."
    if renamed and renamed != path:
        words = f"{path.name} was renamed to {renamed.name}."
    elif not path.is_file():
        words = f"{path.name} was moved or deleted."
    elif isinstance(trouble, Damaged):
        words = f"{path.name} was changed outside Rimward, and is half copied or damaged."
    elif trouble:
        words += f" {trouble}"
    words += f" What was open is not saved anywhere yet. {failure}" if failure else _kept(path, rescued)
    return FileNews(words, rescued, True, renamed if renamed != path else None)


def _kept(path: Path, rescued: Path | None) -> str:
    if not rescued:
        return ""
    where = "beside it" if rescued.parent == path.parent else f"in {rescued.parent}"
    return f" What was open here is saved {where}, as {rescued.name}."
