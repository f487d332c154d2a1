"""Writing a file whole or not at all."""

import os
import sys
from contextlib import ExitStack
from pathlib import Path
from shutil import copymode
from uuid import uuid4

from rimward.errors import Refusal, cause_of


def write_file(path: Path, data: bytes) -> None:
    """Writes a file, replacing what is there.

    If it is refused, the old file stays and nothing is left behind.
    """
    try:
        # Through a link, so that the link stays one.
        _replace(Path(os.path.realpath(path)) if path.is_symlink() else path, data)
    except OSError as error:
        raise Refusal(f"Cannot write {path.name}: {cause_of(error)}.") from error


def _replace(path: Path, data: bytes) -> None:
    if not path.parent.is_dir():
        raise OSError("its folder does not exist")
    exists = path.exists()
    if exists and not path.is_file():
        raise OSError("it is a folder" if path.is_dir() else "it is not an ordinary file")
    # Renaming would get past the file's own protection.
    if exists and not os.access(path, os.W_OK):
        raise OSError("the file is read-only")
    draft = path.with_name(f".{uuid4().hex}.part")
    with ExitStack() as failure:
        with draft.open("xb") as file:
            failure.callback(draft.unlink)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if exists:
            copymode(path, draft)
        try:
            draft.replace(path)
        except PermissionError as error:
            # Windows replaces no file that is open, as a sheet often is in a PDF reader or in Excel.
            if exists and sys.platform == "win32":
                raise OSError("it is protected, or open in another program") from error
            raise
        failure.pop_all()
