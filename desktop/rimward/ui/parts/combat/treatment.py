"""A Medicine or Mechanics check on a patient, and its result."""

from collections.abc import Iterable
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from rimward.errors import Refusal
from rimward.operations.recovery import allow_treatment, apply_treatment, roll_treatment
from rimward.queries.campaigns import overview
from rimward.queries.characters import character, party
from rimward.queries.checks import check_odds, ready_check
from rimward.queries.combat import treated_patient, waiting_treatment
from rimward.queries.encounters import acting_for
from rimward.rules.checks.builder import difficulty_name
from rimward.rules.checks.outcome import roll_outcome
from rimward.rules.checks.plan import CheckPlan
from rimward.rules.combat.harm import healing_words
from rimward.rules.combat.recovery import treatment_plan, wound_difficulty
from rimward.rules.rolling.throwing import Throwing
from rimward.storage.notice import Topic
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.layout import STRETCH, boxed, column, row, rule
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.picker import Option, Picker
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.kit.widgets.runs import quiet, strong, symbol_runs
from rimward.ui.kit.widgets.text import Label
from rimward.ui.parts.check.destiny import DestinySpending
from rimward.ui.parts.check.draft import CheckDraft
from rimward.ui.parts.check.modifiers import ModifierBar
from rimward.ui.parts.check.options import character_options
from rimward.ui.parts.check.pool_row import PoolRow
from rimward.ui.parts.context import Context
from rimward.ui.parts.rolls.view import RollView
from rimward.ui.parts.view import View
from rimward.ui.parts.vitals import Vitals


class TreatmentForm(View):
    """The form that rolls a treatment and applies it.

    It suggests the friend who has the turn, or else the party's best healer. A result waits here until it is
    applied.
    """

    topics = (Topic.CAMPAIGN, Topic.CHARACTERS, Topic.LOG)

    @classmethod
    def open(cls, context: Context, anchor: QWidget, patient: str) -> None:
        form = cls(context, patient, anchor.window())
        popover = Popover(anchor)
        layout = column(form)
        form.refresh()
        popover.open(layout, width=820, focus=form.row.buttons.roll)

    def __init__(self, context: Context, patient: str, window: QWidget) -> None:
        super().__init__(context)
        self._patient, self._window = patient, window
        self._injury: str | None = None
        now = acting_for(self.campaign, patient)
        healers = [now.id] if now else [each.id for each in party(self.campaign)] or [patient]
        self._healer = max(healers, key=self._chance)
        self._draft = draft = CheckDraft(context, self._plan(self._healer), self)
        self._who = Picker("Healer", lambda: character_options(context, stock=True), self._set_healer)
        self._what = Picker[str | None]("Ailment", self._ailments, self._set_injury)
        self._title, self._vitals, self._result = Label(size=15, bold=True), Vitals(context), Line()
        again = Chip("Allow another try", on_click=lambda: allow_treatment(self.campaign, [patient]))
        self._used = boxed(row(Label("Treated once in this encounter already.", ink="quiet"), again, STRETCH))
        self._apply = Chip(name="Apply", look=Look.PRIMARY, on_click=self._apply_result)
        self._waiting = boxed(row((self._result, 1), self._apply))
        self.row = PoolRow(self._roll)
        top = row(self._who, Label("treats", ink="quiet"), self._what, STRETCH, DestinySpending(draft))
        parts = (top, ModifierBar(draft), rule(), self.row, self._used, self._waiting)
        self.setLayout(column(self._title, self._vitals, *parts))
        draft.changed.connect(self._show)

    def _plan(self, healer: str) -> CheckPlan:
        patient = character(self.campaign, self._patient)
        injury = next((each for each in patient.effects if each.id == self._injury), None)
        self._injury = injury.id if injury else None
        return treatment_plan(character(self.campaign, healer), patient, injury)

    def _chance(self, healer: str) -> float:
        return check_odds(self.campaign, ready_check(self.campaign, self._plan(healer))).success

    def _ailments(self) -> list[Option[str | None]]:
        patient = character(self.campaign, self._patient)
        ailments: list[tuple[str, str | None, int]] = [("Wounds and strain", None, wound_difficulty(patient))]
        ailments += [(each.name, each.id, each.severity) for each in patient.effects if each.severity]
        return [Option(name, key, [quiet(difficulty_name(dice), 12)]) for name, key, dice in ailments]

    def _set_healer(self, healer: str) -> None:
        self._healer = healer
        self.refresh()

    def _set_injury(self, injury: str | None) -> None:
        self._injury = injury
        self.refresh()

    def _roll(self, throwing: Throwing) -> None:
        plan = self._draft.plan
        if self._waiting.isVisible():
            raise Refusal("Apply the last result first.")
        views: Iterable[RollView] = self._window.findChildren(RollView)
        rolls = next((each for each in views if each.isVisible()), None)
        if rolls:
            rolls.roll(lambda: roll_treatment(self.campaign, plan, throwing))
        else:
            roll_treatment(self.campaign, plan, throwing)
        self._draft.set_plan(self._plan(self._healer))

    def _apply_result(self) -> None:
        if rolled := waiting_treatment(self.campaign, self._patient):
            apply_treatment(self.campaign, rolled.id)

    def refresh(self) -> None:
        old, new = self._draft.plan, self._plan(self._healer)
        destiny = frozenset(filter(overview(self.campaign).destiny.can_spend, old.destiny))
        self._draft.set_plan(
            replace(
                new,
                modifiers=new.modifiers + old.added_by_hand,
                unticked=old.unticked,
                taken=old.taken,
                destiny=destiny,
            )
        )

    def _show(self) -> None:
        if self.context.presenter.is_holding:
            return
        check, patient = self._draft.check, character(self.campaign, self._patient)
        self._title.setText(f"{check.leader.skill_name} for {patient.name}")
        self._vitals.show_character(patient)
        self._who.set_value(self._healer, check.leader.name)
        ailment = next(each for each in self._ailments() if each.value == self._injury)
        self._what.set_value(self._injury, ailment.label, *ailment.detail)
        odds = check_odds(self.campaign, check) if self.context.settings.now.show_odds else None
        self.row.set_pools(check.pools, [check.leader.name], odds)
        rolled = waiting_treatment(self.campaign, self._patient)
        self._waiting.setVisible(rolled is not None)
        self._used.setVisible(patient.treated and not self._injury and not rolled)
        self.row.setVisible(rolled is None)
        if rolled and rolled.record:
            result = roll_outcome(rolled.record.rolls[0])
            self._result.set_runs(strong(result.headline, size=15), *symbol_runs(result.symbols, 18))
            self._apply.set_runs(f"Apply: {healing_words(patient, treated_patient(self.campaign, rolled))}")
        if isinstance(popover := self.window(), Popover):
            popover.fit()
