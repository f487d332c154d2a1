"""The rows that say who rolls, with what, with whose help and against what."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from rimward import operations
from rimward.rules.checks.builder import TERRAIN
from rimward.rules.checks.check import Ratings
from rimward.rules.checks.plan import Approach, Extra, usual_opposition
from rimward.rules.games import Game
from rimward.rules.vehicles.crew import speed_now
from rimward.ui.kit.widgets.chip import Chip, Choices
from rimward.ui.kit.widgets.layout import Flow, Repeater, row
from rimward.ui.kit.widgets.picker import Picker
from rimward.ui.kit.widgets.runs import quiet
from rimward.ui.kit.widgets.stepper import Stepper
from rimward.ui.kit.widgets.text import set_tip
from rimward.ui.parts.check.destiny import DestinySpending
from rimward.ui.parts.check.draft import CheckDraft
from rimward.ui.parts.check.help import pick_helper, toggle_helper
from rimward.ui.parts.check.options import characteristic_options, pick_roller, skill_options
from rimward.ui.parts.check.vehicle import VehiclePicker
from rimward.ui.parts.context import Context


class ApproachPickers:
    """The pickers of a skill and a characteristic for one side of a check."""

    def __init__(
        self,
        context: Context,
        approach: Callable[[], Approach],
        on_pick: Callable[[Approach], object],
        whose: str = "",
    ) -> None:
        self._game = context.game
        self.skill = Picker(
            f"{whose}skill".capitalize(), lambda: skill_options(context, approach().who), on_pick
        )
        self.characteristic = Picker(
            f"{whose}{context.game.characteristic_word}".capitalize(),
            lambda: characteristic_options(context, approach()),
            on_pick,
        )

    def show(self, approach: Approach, ratings: Ratings) -> None:
        usual = replace(approach, characteristic=None) if approach.skill else approach
        self.skill.set_value(usual, ratings.rank_words if approach.skill else quiet("No skill"))
        written = self._game.written(ratings.characteristic)
        self.characteristic.set_value(approach, f"{ratings.characteristic_name} {written}")


class ApproachBar(QWidget):
    """The row that chooses a check's skill, characteristic, vehicle, helpers and Destiny.

    `leading` widgets go in front, such as the choice of character.
    """

    def __init__(
        self, draft: CheckDraft, *leading: QWidget, on_pick: Callable[[Approach], object] | None = None
    ) -> None:
        super().__init__()
        self._draft = draft
        on_pick = on_pick or (lambda approach: draft.change(approach=approach, help=None))
        self.pickers = ApproachPickers(draft.context, lambda: draft.plan.approach, on_pick)
        self._vehicle = VehiclePicker(draft)
        self.flow = flow = Flow(*leading, self.pickers.skill, self.pickers.characteristic, self._vehicle)
        self.add_helper: Chip = Chip(
            "+ Helper", name="Add a helper", on_click=lambda: pick_helper(draft, self.add_helper)
        )
        if draft.context.game.has_assistance:
            flow.addWidget(self.add_helper)
        self._helpers = Repeater(flow, lambda _: Chip(tip="Stop helping"))
        layout = row((flow, 1))
        if draft.context.game.has_destiny:
            layout.addWidget(DestinySpending(draft), 0, Qt.AlignmentFlag.AlignTop)
        self.setLayout(layout)
        draft.changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        check = self._draft.check
        self.pickers.show(check.plan.approach, check.leader)
        self._vehicle.show_check()
        self.add_helper.set_runs("+" if check.helpers else "+ Helper")
        for chip, (who, helper) in self._helpers.pair(
            list(zip(check.plan.helpers, check.helpers, strict=True))
        ):
            chip.set_runs(helper.name, quiet("×"))
            chip.setAccessibleName(f"Helper {helper.name}")
            chip.set_chosen(True)
            chip.on_click = partial(toggle_helper, self._draft, who)


class DifficultyChoice(Choices[int]):
    """Chips for the game's named difficulties and, where they are plain numbers, a stepper for any other."""

    def __init__(self, game: Game, on_choose: Callable[[int], object]) -> None:
        self._number = None
        super().__init__({**game.difficulties, "Terrain": TERRAIN}, on_choose)
        self.terrain = self.chips[TERRAIN]
        set_tip(self.terrain, "By the vehicle's speed and silhouette")
        self.terrain.hide()
        if not game.has_symbols:
            self._number = Stepper(name="Difficulty", high=game.hardest_difficulty, on_change=on_choose)
            self.flow.addWidget(self._number)

    def set_value(self, chosen: int | None) -> None:
        super().set_value(chosen)
        if chosen == TERRAIN:
            self.terrain.show()
        if self._number:
            self._number.setVisible(chosen is not None)
            self._number.set_value(chosen or 0, marked=chosen not in self.chips)


class OppositionBar(QWidget):
    """The row that chooses a difficulty or an opponent."""

    def __init__(self, draft: CheckDraft) -> None:
        super().__init__()
        self._draft = draft
        self._difficulty = DifficultyChoice(
            draft.context.game, lambda n: draft.change(difficulty=n, opponent=None)
        )
        self._opponent = Chip(name="Opposed by", on_click=self.pick_opponent)
        self._pickers = ApproachPickers(
            draft.context,
            lambda: draft.plan.opponent or draft.plan.approach,
            lambda approach: draft.change(opponent=approach),
            "opponent's ",
        )
        self._speed = Stepper("Speed", high=20, on_change=self._set_speed)
        for chip in (self._speed, self._opponent, self._pickers.skill, self._pickers.characteristic):
            self._difficulty.flow.addWidget(chip)
        self.setLayout(row(self._difficulty))
        draft.changed.connect(self._show)
        self._show()

    def pick_opponent(self) -> None:
        plan = self._draft.plan
        pick_roller(
            self._draft.context, self._opponent, self._oppose, (plan.approach.who, *plan.helpers), "Opponent"
        )

    def _set_speed(self, speed: int) -> None:
        assert self._draft.check.vehicle
        operations.vehicles.set_speed(self._draft.context.campaign, self._draft.check.vehicle.id, speed)

    def _oppose(self, who: str | Extra) -> None:
        self._draft.change(
            opponent=usual_opposition(self._draft.context.book, self._draft.plan.approach, who)
        )

    def _show(self) -> None:
        check = self._draft.check
        self._difficulty.set_value(None if check.opponent else check.plan.difficulty)
        self._difficulty.terrain.setVisible(check.vehicle is not None)
        self._speed.setVisible(check.plan.difficulty == TERRAIN and not check.opponent)
        self._speed.set_value(speed_now(check.vehicle) if check.vehicle else 0)
        self._opponent.set_runs(f"vs {check.opponent.name}" if check.opponent else "Opposed by", quiet("▾"))
        self._opponent.set_chosen(check.opponent is not None)
        self._pickers.skill.setVisible(check.opponent is not None)
        self._pickers.characteristic.setVisible(check.opponent is not None)
        if check.plan.opponent and check.opponent:
            self._pickers.show(check.plan.opponent, check.opponent)
