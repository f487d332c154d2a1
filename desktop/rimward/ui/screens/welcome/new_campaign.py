"""The form for a new campaign."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFileDialog

from rimward.operations.campaigns import create_campaign
from rimward.rules.games import GAMES, GameKey
from rimward.storage.file_names import unused_file
from rimward.storage.folders import campaigns_folder
from rimward.storage.stock import stock_rulebook
from rimward.ui.kit.widgets.chip import Chip, Choices, Look
from rimward.ui.kit.widgets.fields import LineEdit
from rimward.ui.kit.widgets.layout import STRETCH, Card, boxed, column, row, rule
from rimward.ui.kit.widgets.messages import refusals
from rimward.ui.kit.widgets.text import Label, font, heading, set_tip

_GAME_WORDS = {
    GameKey.NARRATIVE: "Pools of symbol dice, as in Edge of the Empire and its sister books.",
    GameKey.D20: "A d20 plus attribute and expertise. Expertise bubbles always open by level.",
}
_GATE_WORDS = {
    False: "As in the books: any rank can be bought at any time. You can change this later.",
    True: "Each rank's bubble opens at a character level that the GM sets. You can change this later.",
}


class NewCampaign(Card):
    def __init__(self, on_made: Callable[[Path], object], on_cancel: Callable[[], object]) -> None:
        super().__init__()
        self._on_made, self._on_cancel = on_made, on_cancel
        self._game, self._gated, self._folder = GameKey.NARRATIVE, False, campaigns_folder()
        self._name = LineEdit()
        self._name.setAccessibleName("Campaign name")
        self._name.setPlaceholderText("What is this campaign called?")
        self._name.setFont(font(15))
        self._name.textChanged.connect(self._refresh)
        self._name.returnPressed.connect(self._create)
        self._games = Choices({game.name: key for key, game in GAMES.items()}, self._set_game)
        self._gates = Choices({"No levels": False, "Gated by level": True}, self._set_gate)
        self._game_words, self._gate_words = Label(ink="quiet", wrap=True), Label(ink="quiet", wrap=True)
        self._ranks = boxed(column(heading("Skill ranks"), self._gates, self._gate_words, gap=6))
        self._file, self._where = Label(), Label(ink="quiet")
        change = Chip("Change folder…", on_click=self._ask_folder)
        create = Chip("Create campaign", on_click=self._create, look=Look.PRIMARY)
        self.setLayout(
            column(
                Label("New campaign", size=22, bold=True),
                column(heading("Name"), self._name, gap=6),
                column(heading("Game"), self._games, self._game_words, gap=6),
                self._ranks,
                STRETCH,
                rule(),
                row((column(heading("Saved as"), self._file, self._where, gap=3), 1), change),
                row(STRETCH, Chip("Cancel", on_click=on_cancel), create),
                gap=16,
                margin=24,
            )
        )

    def begin(self) -> None:
        self._name.clear()
        self._refresh()
        self._name.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._on_cancel()
        else:
            super().keyPressEvent(event)

    def _refresh(self) -> None:
        self._games.set_value(self._game)
        self._game_words.setText(_GAME_WORDS[self._game])
        self._ranks.setHidden(stock_rulebook(self._game).gated)
        self._gates.set_value(self._gated)
        self._gate_words.setText(_GATE_WORDS[self._gated])
        self._file.setText(unused_file(self._folder, self._name.text()).name)
        self._where.setText(f"in {self._folder}")
        set_tip(self._where, str(self._folder))

    def _set_game(self, game: GameKey) -> None:
        self._game = game
        self._refresh()

    def _set_gate(self, gated: bool) -> None:
        self._gated = gated
        self._refresh()

    def _ask_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(self, "Keep the campaign in", str(self._folder)):
            self._folder = Path(name)
            self._refresh()

    def _create(self) -> None:
        with refusals(self._name):
            path = unused_file(self._folder, self._name.text())
            create_campaign(path, self._name.text(), self._game, gated=self._gated)
            self._on_made(path)
