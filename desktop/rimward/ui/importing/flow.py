"""Importing in the window: choosing files, reading them aside, and the report."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from rimward.errors import Refusal

if TYPE_CHECKING:
    from rimward.ui.window.main_window import MainWindow


def import_files(window: "MainWindow", paths: Sequence[Path]) -> None:
    raise Refusal("These files cannot be imported yet.")
