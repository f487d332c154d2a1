"""A d20 character's way up the levels."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from rimward.rules.characters.ledger import available
from rimward.rules.characters.levels import gains, picks_left
from rimward.rules.rulebook import MAX_LEVEL
from rimward.rules.text import counted
from rimward.ui.kit.widgets.layout import column, row
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.lists import RunList
from rimward.ui.kit.widgets.meter import progress_bar
from rimward.ui.kit.widgets.runs import Run, quiet, strong
from rimward.ui.kit.widgets.stepper import Stepper
from rimward.ui.parts.advancement.buyer import Buyer


class Ladder(QWidget):
    _buyer: Buyer

    def __init__(self) -> None:
        super().__init__()
        self._next, self._bar = Line(), progress_bar()
        self._bar.setAccessibleName("XP towards the next level")
        self._extra = Stepper("Extra picks from the GM", on_change=self._allow)
        self._levels: RunList[int] = RunList("Levels to come", self._describe, empty="This is the top level.")
        self.setLayout(column(row((self._next, 1), self._extra), self._bar, (self._levels, 1)))

    def set_buyer(self, buyer: Buyer) -> None:
        self._buyer, character = buyer, buyer.character
        level, xp, left = character.level, available(character.ledger), picks_left(character, buyer.book)
        start, goal = buyer.book.level_xp[level - 1], buyer.book.level_xp[min(level, MAX_LEVEL - 1)]
        words = [f"{counted(abs(left), 'expertise pick')} {'over' if left < 0 else 'left'}"]
        if goal > xp and level < MAX_LEVEL:
            words.insert(0, f"{goal - xp:,} XP to level {level + 1}")
        self._next.set_runs(strong(f"Level {level}", size=17), quiet(" · ".join(words)))
        self._bar.setValue(min(max(100 * (xp - start) // (goal - start), 0), 100) if goal > start else 100)
        self._extra.set_value(character.extra_picks)
        self._levels.set_values(range(level + 1, MAX_LEVEL + 1))

    def _describe(self, level: int) -> list[Run]:
        opened = gains(self._buyer.book, level - 1, level)
        return [
            strong(f"Level {level}"),
            quiet(f"{self._buyer.book.level_xp[level - 1]:,} XP"),
            opened and f"opens {opened}",
        ]

    def _allow(self, picks: int) -> None:
        self._buyer.change("Allow extra picks", lambda old: replace(old, extra_picks=picks))
