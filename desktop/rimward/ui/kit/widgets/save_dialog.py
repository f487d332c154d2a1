"""Asking where to save a file."""

import os
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from rimward.errors import Refusal


def ask_path(anchor: QWidget, suggested: Path) -> Path | None:
    ending = suggested.suffix
    name, _ = QFileDialog.getSaveFileName(
        anchor, "Save as", str(suggested), f"{ending[1:].upper()} (*{ending})"
    )
    if not name or name.lower().endswith(ending):
        return Path(name) if name else None
    path = Path(name + ending)
    # The dialog has not asked about replacing this one.
    if os.path.lexists(path):
        raise Refusal(f"{path.name} is already there. To replace it, choose it by its whole name.")
    return path
