"""Files that are dropped on the window or opened in it, each sent on by its ending."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData

from rimward.storage.file import SUFFIX
from rimward.ui.widgets.messages import refusals

if TYPE_CHECKING:
    from rimward.ui.window.main_window import MainWindow


def dropped_files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def receive(window: "MainWindow", paths: Sequence[Path]) -> None:
    """A campaign among them opens first, and the others go into it."""
    campaigns = [path for path in paths if path.suffix.lower() == SUFFIX]
    others = [path for path in paths if path not in campaigns]
    if campaigns:
        window.open_file(campaigns[0])
        if not (window.has_campaign and window.campaign.path == campaigns[0].resolve()):
            return
    if others:
        from rimward.ui.importing.flow import import_files

        with refusals(window):
            import_files(window, others)
