"""The game data that this computer keeps: bringing it in, replacing it and removing it."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from rimward.errors import Refusal
from rimward.exchange.importers.batch import ImportBatch
from rimward.exchange.importers.encodings import USUAL
from rimward.exchange.importers.notes import gathered
from rimward.exchange.importers.report import Report, left_out_lines
from rimward.exchange.library_file import SUFFIX
from rimward.operations.game_data import give_library, keep_game_data, remove_game_data
from rimward.operations.importing import batch_without_a_campaign, complete_characters
from rimward.queries.campaigns import overview
from rimward.queries.game_data import game_data, game_data_trouble
from rimward.rules.definitions.library import SHELVES
from rimward.rules.games import GameKey
from rimward.rules.text import counted, listed
from rimward.storage.file_names import safe_stem
from rimward.storage.stock import stock_rulebook
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.dialog import Dialog
from rimward.ui.kit.widgets.layout import STRETCH, Flow, column, row
from rimward.ui.kit.widgets.messages import refusals, tell
from rimward.ui.kit.widgets.popover import confirm
from rimward.ui.kit.widgets.save_dialog import ask_path
from rimward.ui.kit.widgets.text import Label
from rimward.ui.shell.importing.report import show_report
from rimward.ui.shell.importing.waiting import Waiting
from rimward.ui.shell.window import CampaignWindow

_KEPT = (
    "It is kept on this computer, for every campaign and character. "
    "File › Game data can replace or remove it."
)
_ABOUT = (
    "Rimward ships none of the publisher's trees or texts. Bring in your own copy of OggDude's data set, "
    "as a zip or a folder, or a library that your GM gave you. It is then offered to every campaign and "
    "character here."
)


def _held() -> str:
    """`The game data has 113 species, 20 careers…`"""
    data = game_data()
    counts = {name: len(getattr(data.library, name)) for name in SHELVES.values()} if data else {}
    counts["vehicles"] = len(data.vehicles) if data else 0
    return f"The game data has {listed([f'{n:,} {name}' for name, n in counts.items() if n]) or 'nothing'}."


def kept_words(window: CampaignWindow, batch: ImportBatch) -> str:
    """Keeps the computer's copy of a data set that a campaign has imported, and says how that went."""
    try:
        keep_game_data(batch)
    except Refusal as refusal:
        return f"It could not be kept for other campaigns. {refusal}"
    window.context.game_data_changed.emit()
    ships = 0 if window.for_player else sum(each.is_game_data for each in batch.imported)
    return f"{_held()} {_KEPT}" + f" The bestiary has its {counted(ships, 'vehicle')}." * bool(ships)


def keep_on_this_computer(window: CampaignWindow, paths: Sequence[Path], *, replacing: bool = False) -> None:
    """Reads game data into the computer's copy alone, and completes the open campaign's characters."""
    book, today = stock_rulebook(GameKey.NARRATIVE), datetime.now().astimezone().date()
    batch = ImportBatch(book, today) if replacing else batch_without_a_campaign(book, today)
    with Waiting(window) as waiting:
        waiting.read(batch, paths, USUAL)
        if other := next((each.value for each in batch.imported if not each.is_game_data), None):
            where = (
                "with File › Import"
                if window.has_campaign
                else "once a campaign is open, or under My character"
            )
            raise Refusal(f"{other.name} is not game data. Import that {where}.")
        keep_game_data(batch, replacing=replacing)
    report = Report(
        library_added=len(batch.library), remarks=[f"{_held()} {_KEPT}", *batch.remarks], is_undoable=False
    )
    report.unclear, report.left_out = gathered(batch.unclear), left_out_lines(batch.left_out)
    if window.has_campaign:
        window.context.game_data_changed.emit()
        report.updated = complete_characters(window.campaign).updated
    show_report(window, report)


class GameDataDialog(Dialog):
    def __init__(self, window: CampaignWindow) -> None:
        super().__init__(window, "Game data")
        self._window, self._replacing = window, False
        self._held = Label(wrap=True)
        self._replace = Chip(
            name="Replace what is here", on_click=self._toggle, tip="Otherwise, new data is laid over it"
        )
        self._remove: Chip = Chip("Remove it", on_click=self._ask_to_remove)
        files = Chip("Choose a zip or files…", on_click=self._ask_files)
        buttons = Flow(files, Chip("Choose a folder…", on_click=self._ask_folder), self._replace)
        foot = row(self._remove, STRETCH, Chip("Done", look=Look.PRIMARY, on_click=self.accept))
        title = Label("Game data on this computer", size=20, bold=True)
        self.setLayout(
            column(
                title,
                Label(_ABOUT, ink="quiet", wrap=True),
                self._held,
                buttons,
                STRETCH,
                foot,
                gap=14,
                margin=20,
            )
        )
        self._show()
        self.resize(600, 320)
        self.open()

    def _show(self) -> None:
        data, trouble = game_data(), game_data_trouble()
        if data:
            self._held.setText(_held())
        elif trouble:
            self._held.setText(f"The copy here cannot be read. {trouble}")
        else:
            self._held.setText("There is none yet.")
        for each in (self._replace, self._remove):
            each.setVisible(bool(data or trouble))
        self._replace.set_runs("✓" if self._replacing else "○", "Replace what is here")
        self._replace.set_chosen(self._replacing)

    def _toggle(self) -> None:
        self._replacing = not self._replacing
        self._show()

    def _ask_files(self) -> None:
        names, _ = QFileDialog.getOpenFileNames(
            self, "Game data", "", f"Game data (*.zip *.xml *{SUFFIX});;All files (*)"
        )
        self._take(names)

    def _ask_folder(self) -> None:
        self._take(list(filter(None, [QFileDialog.getExistingDirectory(self, "A folder of game data")])))

    def _take(self, names: list[str]) -> None:
        if names:
            window, replacing = self._window, self._replacing
            self.accept()
            with refusals(window):
                keep_on_this_computer(window, [Path(each) for each in names], replacing=replacing)

    def _ask_to_remove(self) -> None:
        question = (
            "Remove this computer's copy? That cannot be undone. Campaigns and sheets keep what they have."
        )
        confirm(self._remove, question, "Remove the game data", self._drop)

    def _drop(self) -> None:
        remove_game_data()
        if self._window.has_campaign:
            self._window.context.game_data_changed.emit()
        self._show()


def ask_to_give_library(window: CampaignWindow) -> None:
    campaign = window.campaign
    if path := ask_path(
        window, campaign.path.with_name(f"{safe_stem(overview(campaign).name)} library{SUFFIX}")
    ):
        entries = counted(give_library(campaign, path), "entry", "entries")
        tell(
            window,
            f"Wrote {path.name}, with the rules and {entries}. Each player drops it on their own window.",
        )
