"""What the system says of a file, which changes when the file does."""

from dataclasses import field
from pathlib import Path

from rimward.frozen import frozen

# Up to this size, copying or comparing a campaign takes too little time to notice.
_SMALL = 8_000_000


@frozen
class FileMark:
    """A file's identity, size and time of writing.

    `touched` also changes with its permissions, and with the tags that sync clients put on it.
    """

    identity: tuple[int, int]
    size: int
    written: int
    touched: int = field(compare=False)

    @property
    def is_small(self) -> bool:
        return self.size <= _SMALL


def mark_of(path: Path) -> FileMark | None:
    """The file's mark, or None if it is gone or out of reach."""
    try:
        found = path.stat()
    except OSError:
        return None
    return FileMark((found.st_dev, found.st_ino), found.st_size, found.st_mtime_ns, found.st_ctime_ns)


def may_differ(old: FileMark | None, new: FileMark | None) -> bool:
    """Whether a file is worth comparing. A mere touch counts only where comparing is cheap."""
    return old != new or bool(old and new and new.is_small and old.touched != new.touched)


def renamed_to(old: FileMark | None, path: Path) -> Path | None:
    """The name that a marked file has now, if it is still in its folder and as it was."""
    return next((each for each in path.parent.glob(f"*{path.suffix}") if old and mark_of(each) == old), None)
