"""The skill and difficulty that a party tool works on."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from rimward.queries.checks import ready_check
from rimward.queries.party import skills_by_name
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.layout import column, row
from rimward.ui.kit.widgets.picker import Option, Picker
from rimward.ui.kit.widgets.runs import strong
from rimward.ui.kit.widgets.text import Label
from rimward.ui.parts.check.editor import DifficultyChoice
from rimward.ui.parts.context import Context


def modifiers_note(plan: CheckPlan) -> Label:
    words = ", ".join(map(str, plan.modifiers))
    return Label(words and f"Set on the Table: {words}", ink="quiet", size=12)


class TaskBar(QWidget):
    """Edits a copy of the Table's check. If `on_change` refuses a change, the bar stays as it was."""

    def __init__(
        self, context: Context, title: str, plan: CheckPlan, on_change: Callable[[CheckPlan], object]
    ) -> None:
        super().__init__()
        self.plan = plan
        self._context, self._on_change = context, on_change
        self.skill = Picker("Skill", self._skills, self._pick_skill)
        self._difficulty = DifficultyChoice(
            context.game, lambda n: self._set(replace(self.plan, difficulty=n, opponent=None))
        )
        self._opponent: Chip | None = None
        if opponent := ready_check(context.campaign, plan).opponent:
            self._opponent = Chip(
                f"vs {opponent.name}", on_click=lambda: self._set(replace(self.plan, opponent=plan.opponent))
            )
            self._difficulty.flow.addWidget(self._opponent)
        top = row(Label(title, size=17, bold=True), self.skill, (modifiers_note(plan), 1), gap=10)
        self.setLayout(column(top, self._difficulty))
        self._set(plan)

    def _skills(self) -> list[Option[str]]:
        return [Option(skill.name, skill.key) for skill in skills_by_name(self._context.campaign)]

    def _pick_skill(self, skill: str) -> None:
        self._set(replace(self.plan, approach=Approach(self.plan.approach.who, skill)))

    def _set(self, plan: CheckPlan) -> None:
        self._on_change(plan)
        self.plan, book = plan, self._context.book
        skill, characteristic = plan.approach.skill, plan.approach.characteristic
        names = [book.skill[skill].name] if skill else []
        names += [book.characteristic[characteristic].name] if characteristic else []
        self.skill.set_value(skill, strong(" · ".join(names)))
        self._difficulty.set_value(None if plan.opponent else plan.difficulty)
        if self._opponent:
            self._opponent.set_chosen(plan.opponent is not None)
