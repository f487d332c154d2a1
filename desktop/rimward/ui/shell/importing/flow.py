"""Importing in the window: choosing files, storing them, and doing it again with other choices."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from rimward.errors import Refusal
from rimward.exchange.importers.batch import ImportBatch
from rimward.exchange.importers.report import Report
from rimward.exchange.importers.sources import ENDINGS
from rimward.operations.game_data import has_a_data_set
from rimward.operations.importing import UNASKED, Choices, new_batch, step_name, store_batch
from rimward.operations.own_files import keep_to_own_character
from rimward.storage.file import CHARACTER_SUFFIX
from rimward.ui.kit.widgets.fields import commit_typing
from rimward.ui.kit.widgets.messages import refusals
from rimward.ui.shell.importing.game_data import keep_on_this_computer, kept_words
from rimward.ui.shell.importing.report import ask_encoding, show_report
from rimward.ui.shell.importing.waiting import Waiting
from rimward.ui.shell.screens import CHARACTERS
from rimward.ui.shell.window import CampaignWindow


def ask_files(window: CampaignWindow) -> list[Path]:
    patterns = " ".join(f"*{ending}" for ending in (*ENDINGS, CHARACTER_SUFFIX))
    kinds = f"Characters, stat blocks, vehicles and data files ({patterns});;All files (*)"
    names, _ = QFileDialog.getOpenFileNames(window, "Import", "", kinds)
    return [Path(name) for name in names]


def ask_folder(window: CampaignWindow) -> None:
    if name := QFileDialog.getExistingDirectory(window, "Import a folder"):
        import_files(window, [Path(name)])


def import_files(window: CampaignWindow, paths: Sequence[Path]) -> None:
    """Imports the files into the open campaign, or with none into the computer's game data.

    It returns when the report, or a refusal, is showing.
    """
    with refusals(window):
        if not window.has_campaign:
            keep_on_this_computer(window, paths)
        else:
            _Import(window, paths).run(UNASKED)


class _Import:
    """An import of some files, which its report can have done again with other choices."""

    def __init__(self, window: CampaignWindow, paths: Sequence[Path]) -> None:
        self._window, self._campaign, self._paths = window, window.campaign, paths
        self._step = step_name(paths)
        self._made_a_step = False

    def run(self, choices: Choices) -> None:
        window = self._window
        commit_typing(window)
        self._refuse_if_closed()
        batch = new_batch(self._campaign)
        try:
            report = self._read_and_store(batch, choices)
        except Refusal as refusal:
            if self._made_a_step or not batch.undecodable:
                raise
            ask_encoding(window, str(refusal), batch.encoded_sample, choices, self._again)
            return
        if report.first_character and not window.for_player:
            window.go(CHARACTERS).show_character(report.first_character)
        show_report(window, report, choices, self._again)

    def _read_and_store(self, batch: ImportBatch, choices: Choices) -> Report:
        notices: list[object] = []
        with Waiting(self._window) as waiting:
            waiting.read(batch, self._paths, choices.encoding)
            self._refuse_if_closed()
            data_set = replace(batch) if has_a_data_set(batch) else None
            if self._window.for_player:
                choices = replace(choices, keeps_the_library_out=data_set is not None)
                keep_to_own_character(self._campaign, batch)
            elif data_set:
                batch.drop_game_data_vehicles()
            waiting.storing(batch)
            # Only an import that wrote something is a step to undo.
            self._campaign.listeners.append(notices.append)
            try:
                report = store_batch(self._campaign, batch, self._step, choices)
            finally:
                self._campaign.listeners.remove(notices.append)
            if data_set:
                report.remarks.insert(0, kept_words(self._window, data_set))
        self._made_a_step = bool(notices)
        return report

    def _again(self, choices: Choices) -> None:
        """Takes the import back and does it with these choices. If that is refused, it stays as it was."""
        with refusals(self._window), ExitStack() as failure:
            self._refuse_if_closed()
            if self._made_a_step:
                if self._campaign.undo_name != self._step:
                    raise Refusal("The campaign has changed since this import. Import the files again.")
                self._campaign.undo()
                failure.callback(self._campaign.redo)
            self.run(choices)
            failure.pop_all()

    def _refuse_if_closed(self) -> None:
        if not self._window.has_campaign or self._window.campaign is not self._campaign:
            raise Refusal("Nothing was imported, as the campaign was closed.")
