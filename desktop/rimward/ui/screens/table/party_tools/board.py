"""All of one character's skills at once: a difficulty, a skill, and the dice are in the air."""

from collections.abc import Callable
from dataclasses import replace
from math import ceil

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from rimward.queries.checks import ready_check
from rimward.queries.party import Candidate, in_every_skill
from rimward.rules.checks.plan import CheckPlan
from rimward.rules.text import folded
from rimward.ui.kit.widgets.chip import HEIGHT
from rimward.ui.kit.widgets.layout import column, row, rule, scrolling
from rimward.ui.kit.widgets.messages import refusals
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.kit.widgets.runs import Words
from rimward.ui.kit.widgets.text import Label
from rimward.ui.parts.check.editor import DifficultyChoice
from rimward.ui.parts.context import Context
from rimward.ui.screens.table.party_tools.rows import CandidateChip
from rimward.ui.screens.table.party_tools.task import modifiers_note

_ROWS_IN_VIEW = 18
_COLUMN_WIDTH = 320


class SkillBoard(Popover):
    def __init__(
        self, context: Context, anchor: QWidget, plan: CheckPlan, roll: Callable[[CheckPlan], object]
    ) -> None:
        super().__init__(anchor)
        self._context, self._plan, self._roll = context, plan, roll
        self._names: list[str] = []
        self._keys: list[str | None] = []
        self._chips = [CandidateChip(context, self._pick) for _ in context.book.skills]
        columns = 3 if len(self._chips) <= 3 * _ROWS_IN_VIEW else 4
        self._rows = ceil(len(self._chips) / columns)
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(0)
        grid.setHorizontalSpacing(14)
        for place, chip in enumerate(self._chips):
            grid.addWidget(chip, place % self._rows, place // self._rows)
            grid.setColumnStretch(place // self._rows, 1)
            chip.installEventFilter(self)
        self._area = scrolling(grid)
        self._area.setFixedHeight(min(self._rows, _ROWS_IN_VIEW) * HEIGHT + 4)
        self._difficulty = DifficultyChoice(context.game, self._set_difficulty)
        self._set_difficulty(plan.difficulty)
        name = Label(ready_check(context.campaign, plan).leader.name, size=17, bold=True)
        keys = (
            f"1–{len(context.game.difficulties)} set the difficulty, a letter finds a skill, Enter rolls it."
        )
        hint = Label(f"A click on a skill rolls it. {keys}", ink="quiet", size=12)
        chosen = [at for at, key in enumerate(self._keys) if key == plan.approach.skill]
        self.open(
            column(row(name, (modifiers_note(plan), 1)), self._difficulty, rule(), self._area, hint),
            width=min(columns * _COLUMN_WIDTH, anchor.window().width() - 16),
            focus=self._chips[chosen[0] if chosen else 0],
        )

    def _set_difficulty(self, difficulty: int) -> None:
        candidates = in_every_skill(self._context.campaign, replace(self._plan, difficulty=difficulty))
        self._difficulty.terrain.setVisible(any(each.check.vehicle for each in candidates))
        self._difficulty.set_value(difficulty)
        self._names = [folded(each.check.leader.skill_name) for each in candidates]
        self._keys = [each.check.plan.approach.skill for each in candidates]
        for chip, each in zip(self._chips, candidates, strict=True):
            chip.set_value(each, Words(each.check.leader.skill_name, bold=each.check.leader.rank > 0))

    def _pick(self, candidate: Candidate) -> None:
        self._roll(candidate.check.plan)
        self.close()

    def _go_to(self, place: int) -> None:
        if 0 <= place < len(self._chips):
            self.setAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
            self._chips[place].setFocus()
            self._area.ensureWidgetVisible(self._chips[place])

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Makes the arrow keys move across the board as it is drawn, not along the Tab order."""
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        key = Qt.Key
        steps: dict[int, int] = {
            key.Key_Up: -1,
            key.Key_Down: 1,
            key.Key_Left: -self._rows,
            key.Key_Right: self._rows,
        }
        if isinstance(watched, CandidateChip) and (step := steps.get(event.key())):
            self._go_to(self._chips.index(watched) + step)
            return True
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        typed = folded(event.text())
        difficulties = {str(n): each for n, each in enumerate(self._context.game.difficulties.values(), 1)}
        if typed in difficulties:
            with refusals(self):
                self._set_difficulty(difficulties[typed])
        elif found := [at for at, name in enumerate(self._names) if typed and name.startswith(typed)]:
            here = next((at for at, chip in enumerate(self._chips) if chip is self.focusWidget()), -1)
            self._go_to(next((at for at in found if at > here), found[0]))
        else:
            super().keyPressEvent(event)
