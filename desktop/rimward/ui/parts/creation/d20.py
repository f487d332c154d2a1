"""Making a character for Galactic Adventures."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from rimward.rules.characters import gate
from rimward.rules.characters.bubbles import Ranks
from rimward.rules.characters.character import Character
from rimward.rules.characters.creation import USUAL_HEALTH, d20_character
from rimward.rules.characters.levels import picks_left
from rimward.rules.characters.stats import Stat
from rimward.rules.checks.check import MAX_RATING
from rimward.rules.text import counted
from rimward.ui.kit.widgets.focus import read_downwards
from rimward.ui.kit.widgets.layout import STRETCH, Card, Flow, boxed, column, row, scrolling
from rimward.ui.kit.widgets.stepper import Stepper
from rimward.ui.kit.widgets.text import Label, heading
from rimward.ui.parts.bubbles import Bubbles
from rimward.ui.parts.creation.guide import Guide, GuideOptions

_COLUMNS = 3


class D20Guide(Guide):
    def __init__(self, parent: QWidget, guide_options: GuideOptions) -> None:
        super().__init__(parent, guide_options)
        book, game = self.book, self.book.game
        self._ranks: dict[str, int] = {}
        self._attributes = {
            each.key: Stepper(
                each.name,
                low=game.lowest_characteristic,
                high=MAX_RATING,
                written=game.written,
                on_change=partial(self._rate, each.key),
            )
            for each in book.characteristics
        }
        self._health: Stepper = Stepper("Health", high=999, on_change=lambda n: self._health.set_value(n))
        self._health.set_value(USUAL_HEALTH)
        self._bubbles = {
            each.key: Bubbles(each.name, 23, partial(self._pick, each.key)) for each in book.skills
        }
        self._show()
        attributes = column(
            heading("Attributes"),
            Label("Enter each as its modifier. The level is at the top, beside the name.", ink="quiet"),
            boxed(Flow(*self._attributes.values(), self._health)),
        )
        picks = column(
            heading("Expertise"),
            Label("Each pick fills a bubble whose number is at most the level.", ink="quiet"),
            (scrolling(column(self._skills(), STRETCH)), 1),
        )
        self.begin({"Attributes and expertise": Card(column(attributes, (picks, 1), gap=20), margin=16)})

    def _skills(self) -> QGridLayout:
        grid, skills = QGridLayout(), sorted(self.book.skills, key=lambda each: each.name)
        grid.setHorizontalSpacing(28)
        read_downwards(grid)
        rows = -(-len(skills) // _COLUMNS)
        for place, skill in enumerate(skills):
            self._bubbles[skill.key].setFixedHeight(32)
            grid.addLayout(row((Label(skill.name), 1), self._bubbles[skill.key]), place % rows, place // rows)
        return grid

    def made(self) -> Character:
        return self._with(self._ranks)

    def chosen(self) -> object:
        numbers = [each.value for each in (*self._attributes.values(), self._health)]
        return numbers, {key: rank for key, rank in self._ranks.items() if rank}

    def set_level(self, level: int) -> None:
        if gate.emptied_at(self.book, self._ranks, level):
            highest = gate.highest_rank(self.book, level)
            self._ranks = {key: min(rank, highest) for key, rank in self._ranks.items()}
        super().set_level(level)
        self._show()

    def _with(self, ranks: dict[str, int]) -> Character:
        values = {key: stepper.value for key, stepper in self._attributes.items()}
        health = {Stat.WOUND_THRESHOLD: self._health.value}
        who = replace(self.who(), characteristics=values, ranks=ranks, bases=health)
        return d20_character(who, self.book, self.guide_options.today)

    def _rate(self, key: str, value: int) -> None:
        self._attributes[key].set_value(value)

    def _pick(self, skill: str, rank: int) -> None:
        ranks = self._ranks | {skill: rank}
        self._ranks = self._with(ranks).ranks if rank > self._ranks.get(skill, 0) else ranks
        self._show()

    def _show(self) -> None:
        for key, bubbles in self._bubbles.items():
            bubbles.set_value(Ranks.of(self.book, self.level.value, self._ranks.get(key, 0)))
        left = picks_left(replace(self.who(), ranks=self._ranks), self.book)
        self.summary.setText(f"{counted(abs(left), 'expertise pick')} {'over' if left < 0 else 'left'}")
        self.summary.set_ink("bad" if left < 0 else "accent_text" if left else "quiet")
