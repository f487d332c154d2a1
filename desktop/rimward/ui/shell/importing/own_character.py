"""Starting a player's own file from another program's, or bringing that file up to date."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from rimward.errors import Refusal
from rimward.exchange.importers.batch import ImportBatch
from rimward.exchange.importers.encodings import USUAL
from rimward.operations.game_data import has_a_data_set, keep_game_data
from rimward.operations.importing import Choices, batch_without_a_campaign, step_name, store_batch
from rimward.operations.own_files import new_own_file, own_file_of
from rimward.queries.characters import find_character
from rimward.rules.characters.character import Character
from rimward.rules.games import GameKey
from rimward.storage.stock import stock_rulebook
from rimward.ui.kit.widgets.messages import refusals
from rimward.ui.shell.importing.flow import import_files
from rimward.ui.shell.importing.report import show_report
from rimward.ui.shell.importing.waiting import Waiting
from rimward.ui.shell.window import CampaignWindow

_OF_A_CHARACTER = (".xml", ".json")


def import_own(window: CampaignWindow) -> None:
    """Asks for a character's file, and opens it as a player's own. A data set may be chosen with it."""
    kinds = "Characters and game data (*.xml *.json *.zip *.rimlib)"
    names, _ = QFileDialog.getOpenFileNames(window, "Import my character", "", kinds)
    if paths := [Path(name) for name in names]:
        _open_as_own(window, paths, _read(window, paths))


def take_dropped(window: CampaignWindow, paths: Sequence[Path]) -> None:
    """Takes files that are dropped where no GM's campaign is open. A lone PC who is not here gets a file."""
    batch = None
    if len(paths) == 1 and paths[0].suffix.lower() in _OF_A_CHARACTER:
        # The import says what is wrong with a file, and offers other encodings.
        with suppress(Refusal):
            batch = _read(window, paths)
    found = [each.value for each in batch.imported] if batch else []
    is_a_pc = len(found) == 1 and isinstance(found[0], Character) and found[0].is_pc
    if batch and is_a_pc and not (window.has_campaign and find_character(window.campaign, found[0].id)):
        with refusals(window):
            _open_as_own(window, paths, batch)
    else:
        import_files(window, paths)


def _read(window: CampaignWindow, paths: Sequence[Path]) -> ImportBatch:
    batch = batch_without_a_campaign(stock_rulebook(GameKey.NARRATIVE), datetime.now().astimezone().date())
    with Waiting(window) as waiting:
        waiting.read(batch, paths, USUAL)
    return batch


def _open_as_own(window: CampaignWindow, paths: Sequence[Path], batch: ImportBatch) -> None:
    who = next((each.value for each in batch.imported if isinstance(each.value, Character)), None)
    if not who and not batch.library:
        raise Refusal("Choose a file with one player character in it, and nobody else.")
    if path := who and own_file_of(who.id, window.settings.now.recent):
        window.open_file(path)
    if path or not who:
        import_files(window, paths)
        return
    if is_data_set := has_a_data_set(batch):
        keep_game_data(batch)
    batch.drop_game_data_vehicles()
    choices = Choices(keeps_the_library_out=is_data_set)
    path, report = new_own_file(
        who.name, GameKey.NARRATIVE, lambda new: store_batch(new, batch, step_name(paths), choices)
    )
    window.open_file(path)
    show_report(window, report)
