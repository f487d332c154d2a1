"""One contestant: their check, their chance, their dice and their place."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from rimward.queries.checks import ready_check
from rimward.rules.checks.outcome import Outcome, Tone
from rimward.rules.checks.plan import CheckPlan, Extra
from rimward.rules.text import listed, percent
from rimward.ui.kit.tray.tray import Tray
from rimward.ui.kit.widgets.avatar import Avatar
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.layout import STRETCH, Card, column, row
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.kit.widgets.room import is_small
from rimward.ui.kit.widgets.runs import BREAK, quiet, strong, symbol_runs
from rimward.ui.kit.widgets.text import Label, set_tip
from rimward.ui.parts.check.draft import CheckDraft
from rimward.ui.parts.check.editor import ApproachBar
from rimward.ui.parts.check.help import HelpBar, pick_helper
from rimward.ui.parts.check.modifiers import ModifierBar
from rimward.ui.parts.check.options import ExtraForm
from rimward.ui.parts.check.pool_row import PoolChip
from rimward.ui.parts.check.talent_chips import show_waiting
from rimward.ui.parts.context import Context
from rimward.ui.parts.rolls.stage import INK


class ContestantCard(Card):
    def __init__(
        self, context: Context, plan: CheckPlan, on_remove: Callable[["ContestantCard"], object] | None = None
    ) -> None:
        super().__init__()
        self.draft = draft = CheckDraft(context, plan, self, offers=False)
        self.tray = Tray()
        self.tray.setMinimumSize(100, 36)
        self.tray.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self._size, self._crowd = 23, 2
        self._outcome: Outcome | None = None
        self._avatar, self._name, self._ratings = (
            Avatar(30),
            Label(bold=True, size=14),
            Label(ink="quiet", size=12),
        )
        self._chance = Line(align=Qt.AlignmentFlag.AlignRight)
        remove = Chip(
            quiet("×", 16),
            name="Remove",
            look=Look.FLAT,
            padding=5,
            on_click=lambda: on_remove and on_remove(self),
        )
        if not on_remove:
            remove.hide()
        self._pool = PoolChip(18)
        self._help: Chip = Chip(
            "+ Helper", name="Add a helper", on_click=lambda: pick_helper(draft, self._help)
        )
        self._modify = Chip("Modify", tip="Skill, helpers and modifiers", on_click=self._open_editor)
        self._waiting = Chip(name="Offered or by hand", look=Look.FLAT, padding=3, on_click=self._open_editor)
        self._waiting.left_aligned = True
        self._place, self._symbols, self._detail = Line(), Line(), Label(ink="quiet")
        self._body = column(
            row(self._avatar, (column(self._name, self._ratings, gap=0), 1), self._chance, remove, gap=6),
            row(self._pool, STRETCH, self._help, self._modify, gap=6),
            self._waiting,
            (column(self.tray), 1),
            row(self._place, STRETCH, self._symbols),
            self._detail,
        )
        self.setLayout(self._body)
        draft.changed.connect(self._show)
        self._show()

    def set_crowd(self, contestants: int) -> None:
        """Fits the card to the number of contestants: the more there are, the less of each is shown."""
        self._crowd, roomy = contestants, contestants <= 4 and not is_small(self)
        self._size = 23 if roomy else 14
        self._help.setVisible(contestants <= 3 and self.draft.context.game.has_assistance)
        self._detail.setVisible(roomy)
        self._avatar.setVisible(contestants <= 3)
        self._body.setSpacing(6 if roomy else 1)
        self._body.setContentsMargins(*(12,) * 4 if roomy else (8, 4, 8, 4))
        self.show_outcome(self._outcome)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.set_crowd(self._crowd)

    def show_chance(self, chance: float | None) -> None:
        runs = () if chance is None else (strong(percent(chance), size=16), BREAK, quiet("to win", 11))
        self._chance.set_runs(*runs)

    def show_outcome(self, outcome: Outcome | None) -> None:
        self._outcome = outcome
        shown = outcome or Outcome(" ")
        self._place.set_runs(strong(shown.headline, INK[shown.tone], self._size))
        self._symbols.set_runs(*symbol_runs(shown.symbols, self._size - 2))
        if not shown.symbols and self._size < 20:
            self._symbols.set_runs(quiet(shown.detail, 12))
        self._detail.setText(shown.detail)
        set_tip(self._place, shown.detail)
        self.set_chosen(shown.tone is Tone.WON)

    def show_plan(self, plan: CheckPlan) -> None:
        """Shows a stored plan. Most changes are to another card, and leave this one's check as it is."""
        if ready_check(self.draft.context.campaign, plan) != self.draft.check:
            self.draft.set_plan(plan)
        self._show_portrait()

    def _show_portrait(self) -> None:
        who = self.draft.plan.approach.who
        portrait = self.draft.context.portrait(who) if isinstance(who, str) else None
        self._avatar.set_value(self.draft.check.leader.name, portrait)

    def _show(self) -> None:
        check = self.draft.check
        self.setAccessibleName(f"Contestant {check.leader.name}")
        self._show_portrait()
        self._name.setText(check.leader.name)
        words = check.leader.words + (f", with {listed(check.helped_by)}" if check.helped_by else "")
        words += f", in {check.vehicle.name}" if check.vehicle else ""
        self._ratings.setText(words)
        set_tip(self._ratings, words)
        self._pool.set_pools(check.pools)
        show_waiting(self._waiting, check)

    def _open_editor(self) -> None:
        draft, popover = self.draft, Popover(self._modify)
        leading = []
        if isinstance(who := draft.plan.approach.who, Extra):

            def rerate(extra: Extra) -> None:
                draft.change(approach=replace(draft.plan.approach, who=extra))

            def edit() -> None:
                popover.close()
                ExtraForm(draft.context, self._modify, who, rerate)

            leading.append(Chip("Name and numbers", on_click=edit))
        popover.open(
            column(ApproachBar(draft, *leading), ModifierBar(draft), HelpBar(draft), gap=10), width=620
        )
        draft.changed.connect(popover.fit)
