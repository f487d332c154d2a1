"""Starting a player's own file from another program's."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from rimward.exchange.importers.batch import ImportBatch
from rimward.exchange.importers.reading import read_files
from rimward.operations.importing import step_name, store_batch
from rimward.operations.own_files import new_own_file
from rimward.rules.characters.character import Character
from rimward.rules.games import GameKey
from rimward.storage.stock import stock_rulebook
from rimward.ui.shell.importing.portraits import shrink_portraits
from rimward.ui.shell.importing.report import show_report


def import_own(anchor: QWidget, on_open: Callable[[Path], object]) -> None:
    """Asks for OggDude files, makes a player's own file of them, and opens it.

    The data files that give talents their modifiers may be chosen with the character.
    """
    names, _ = QFileDialog.getOpenFileNames(anchor, "Import my character", "", "OggDude files (*.xml)")
    if not (paths := [Path(name) for name in names]):
        return
    batch = ImportBatch(stock_rulebook(GameKey.NARRATIVE), datetime.now().astimezone().date())
    read_files(batch, paths)
    shrink_portraits(batch)
    name = next(
        (each.value.name for each in batch.imported if isinstance(each.value, Character)), "Character"
    )
    path, report = new_own_file(
        name, GameKey.NARRATIVE, lambda new: store_batch(new, batch, step_name(paths))
    )
    on_open(path)
    show_report(anchor.window(), report)
