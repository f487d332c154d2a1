"""Starting a player's own file from another program's."""

from collections.abc import Callable
from datetime import date
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from rimward.exchange.importers.haul import Haul
from rimward.exchange.importers.reading import read_files
from rimward.operations.importing import step_name, store_haul
from rimward.rules.characters.character import Character
from rimward.rules.games import GameKey
from rimward.storage.stock import stock_rulebook
from rimward.ui.importing.portraits import shrink_portraits
from rimward.ui.importing.report import show_report
from rimward.ui.player.own_files import new_own_file


def import_own(anchor: QWidget, today: date, on_open: Callable[[Path], object]) -> None:
    """The data files that give talents their modifiers may be chosen with the character."""
    names, _ = QFileDialog.getOpenFileNames(anchor, "Import my character", "", "OggDude files (*.xml)")
    if not (paths := [Path(name) for name in names]):
        return
    haul = Haul(stock_rulebook(GameKey.NARRATIVE), today, {})
    read_files(haul, paths)
    shrink_portraits(haul)
    name = next((each.value.name for each in haul.arrivals if isinstance(each.value, Character)), "Character")
    path, report = new_own_file(name, GameKey.NARRATIVE, lambda new: store_haul(new, haul, step_name(paths)))
    on_open(path)
    show_report(anchor.window(), report)
