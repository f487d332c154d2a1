"""The way in for a player."""

from collections.abc import Callable
from datetime import date, datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from rimward.operations.campaigns import change_rules
from rimward.operations.characters import add_character
from rimward.operations.own_files import new_own_file, own_files
from rimward.queries.game_data import game_data
from rimward.queries.library import catalogue_without_a_campaign
from rimward.rules.characters.character import Character
from rimward.rules.games import GAMES, GameKey
from rimward.storage.campaign import Campaign
from rimward.storage.stock import stock_rulebook
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.layout import STRETCH, Card, column, row
from rimward.ui.kit.widgets.lists import RunList
from rimward.ui.kit.widgets.runs import strong
from rimward.ui.kit.widgets.text import Label, heading
from rimward.ui.parts.creation.guide import GuideOptions
from rimward.ui.parts.creation.start import open_guide


class MyCharacter(Card):
    def __init__(
        self,
        on_open: Callable[[Path], object],
        on_receive: Callable[[], object],
        on_import: Callable[[], object],
        on_back: Callable[[], object],
    ) -> None:
        super().__init__()
        self._on_open, self._on_back = on_open, on_back
        self._own: RunList[Path] = RunList(
            "My characters",
            lambda path: [strong(path.stem)],
            on_open,
            empty="Your characters will be listed here.",
        )
        self._games = [
            Chip(game.name, on_click=partial(self._make, key), padding=16) for key, game in GAMES.items()
        ]
        sent = Chip("Open a file from the GM…", on_click=on_receive, padding=16)
        other = Chip("Import from OggDude or Hyperdrive…", on_click=on_import, padding=16)
        for chip in (*self._games, sent, other):
            chip.setFixedHeight(34)
        self.setLayout(
            column(
                column(
                    Label("My character", size=22, bold=True),
                    Label("Just your sheet and your dice. One small file takes it to the GM.", ink="quiet"),
                    gap=4,
                ),
                column(heading("Make a new one"), row(*self._games, STRETCH)),
                column(
                    heading("Or bring one that exists"),
                    row(sent, other, STRETCH),
                ),
                (column(heading("Carry on with"), (self._own, 1)), 1),
                row(STRETCH, Chip("Back", on_click=on_back)),
                gap=18,
                margin=24,
            )
        )

    def begin(self) -> None:
        self._own.set_values(own_files(), 0)
        (self._own if self._own.values else self._games[0]).setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._on_back()
        else:
            super().keyPressEvent(event)

    def _make(self, game: GameKey) -> None:
        # The GM's rules, if a library that the GM gave is kept on this computer.
        data = game_data()
        book = data.rulebook if data and data.rulebook.game_key is game else stock_rulebook(game)

        def keep(made: Character) -> None:
            def fill(new: Campaign) -> None:
                change_rules(new, book)
                add_character(new, made)

            path, _ = new_own_file(made.name, game, fill)
            self._on_open(path)

        open_guide(self, GuideOptions(book, catalogue_without_a_campaign(book.game), _today(), keep))


def _today() -> date:
    return datetime.now().astimezone().date()
