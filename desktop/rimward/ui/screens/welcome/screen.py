"""The welcome screen."""

from os.path import isfile
from pathlib import Path
from random import Random

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtSvgWidgets import QSvgWidget
from PySide6.QtWidgets import QFileDialog, QStackedWidget, QWidget

from rimward.errors import Refusal
from rimward.operations.samples import SAMPLES
from rimward.rules.rolling.dice import Die, Face
from rimward.storage.file import CHARACTER_SUFFIX, SUFFIX
from rimward.storage.folders import campaigns_folder
from rimward.storage.stock import resource
from rimward.ui.kit.tray.tray import Tray
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.layout import STRETCH, Card, boxed, column, row
from rimward.ui.kit.widgets.lists import RunList
from rimward.ui.kit.widgets.room import side_width
from rimward.ui.kit.widgets.runs import Run, Words, quiet, strong
from rimward.ui.kit.widgets.text import Label, heading
from rimward.ui.parts.settings import Settings
from rimward.ui.screens.welcome.my_character import MyCharacter
from rimward.ui.screens.welcome.new_campaign import NewCampaign
from rimward.ui.screens.welcome.sample_card import SampleCard

_USUAL, _SHARE = QSize(1120, 560), 0.86
# Faces of which none cancels another, so that no symbol is faded.
_DICE: tuple[tuple[Die, Face], ...] = (
    (Die.PROFICIENCY, "x"),
    (Die.ABILITY, "ss"),
    (Die.BOOST, "sa"),
    (Die.DIFFICULTY, ""),
    (Die.FORCE, "ll"),
    (Die.D20, 20),
)


class Welcome(QWidget):
    """The screen that shows while no campaign is open. `chosen` gives the file of one to open."""

    chosen = Signal(Path)
    # Ask for a file that a GM has sent, and for another program's.
    file_wanted = Signal()
    import_wanted = Signal()

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings = settings
        self._samples = [
            SampleCard(sample, self._choose, Look.OUTLINED if place else Look.PRIMARY)
            for place, sample in enumerate(SAMPLES)
        ]
        self._recent: RunList[Path] = RunList(
            "Recent campaigns", _describe, self._reopen, empty="Campaigns that you open will be listed here."
        )
        self._start = self._start_page()
        self._form = NewCampaign(self._choose, self.show_start)
        self._pages = QStackedWidget()
        self._pages.addWidget(self._start)
        self._pages.addWidget(self._form)
        self._mine = MyCharacter(
            self._choose, self.file_wanted.emit, self.import_wanted.emit, self.show_start
        )
        self._pages.addWidget(self._mine)
        self._page = page = boxed(row((_banner(), 1), self._pages, gap=40))
        self.setLayout(column(STRETCH, (row(STRETCH, (page, 100), STRETCH), 100), STRETCH, margin=16))
        settings.changed.connect(self._refresh)
        self._refresh()

    def ask_new(self) -> None:
        self._pages.setCurrentWidget(self._form)
        self._form.begin()

    def ask_my_character(self) -> None:
        self._pages.setCurrentWidget(self._mine)
        self._mine.begin()

    def ask_open(self) -> None:
        kinds = f"Rimward files (*{SUFFIX} *{CHARACTER_SUFFIX});;All files (*)"
        name, _ = QFileDialog.getOpenFileName(self, "Open a campaign", str(campaigns_folder()), kinds)
        if name:
            self._choose(Path(name))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The dice take what a large window adds, as the forms read no better for being wider."""
        self._page.setMaximumSize(_USUAL.expandedTo(self.size() * _SHARE))
        self._pages.setFixedWidth(side_width(self, 610, 650, 860))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()

    def _start_page(self) -> QWidget:
        ways = [
            Chip(strong("New campaign"), on_click=self.ask_new, padding=16),
            Chip("Open a file…", on_click=self.ask_open, padding=16),
        ]
        mine = Chip(strong("Edit my character"), on_click=self.ask_my_character, padding=16)
        for way in (*ways, mine):
            way.setFixedHeight(34)
        return boxed(
            column(
                column(heading("Try a sample"), row(*((card, 1) for card in self._samples), gap=12)),
                (
                    column(
                        heading("Your campaigns"),
                        row(*ways, STRETCH, Label("A player?", ink="quiet"), mine),
                        (Card(column(self._recent), margin=8), 1),
                    ),
                    1,
                ),
                gap=22,
            )
        )

    def _refresh(self) -> None:
        self._recent.set_values(self._settings.now.recent)
        for card in self._samples:
            card.refresh()

    def show_start(self) -> None:
        self._pages.setCurrentWidget(self._start)

    def _choose(self, path: Path) -> None:
        self.show_start()
        self.chosen.emit(path)

    def _reopen(self, path: Path) -> None:
        if not isfile(path):  # noqa: PTH113 (unlike Path.is_file, it copes with a forbidden folder)
            self._settings.change(recent=tuple(each for each in self._settings.now.recent if each != path))
            raise Refusal(f"{path.name} is no longer in {path.parent}, and has been taken off this list.")
        self._choose(path)


def _describe(path: Path) -> list[Run]:
    missing = "" if isfile(path) else Words("missing", "bad", size=12)  # noqa: PTH113
    return [strong(path.stem), missing, quiet(str(path.parent), 12)]


def _banner() -> QWidget:
    icon = QSvgWidget()
    icon.load(resource("icons", "rimward.svg").read_bytes())
    icon.setFixedSize(68, 68)
    tray = Tray(rng=Random(4))
    tray.throw([(die, die.faces.index(face)) for die, face in _DICE], animate=False)
    words = Label(
        "Characters, checks and contests for narrative dice and Galactic Adventures. "
        "Everything is saved as you play, and everything can be undone.",
        ink="quiet",
        size=15,
        wrap=True,
    )
    return boxed(
        column(row(icon, Label("Rimward", size=42, bold=True), STRETCH, gap=16), words, (tray, 1), gap=18)
    )
