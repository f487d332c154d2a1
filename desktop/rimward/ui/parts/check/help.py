"""Helpers, and the ways in which they can help."""

from functools import partial

from PySide6.QtWidgets import QWidget

from rimward.queries.characters import character
from rimward.rules.checks.assistance import Lends, Way
from rimward.rules.rolling.dice import Die
from rimward.rules.rolling.pool import Pool
from rimward.rules.text import percent
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.layout import Flow, Repeater
from rimward.ui.kit.widgets.picker import Option, OptionList, Picker
from rimward.ui.kit.widgets.runs import Run, pool_runs, quiet, strong
from rimward.ui.parts.check.draft import CheckDraft
from rimward.ui.parts.check.options import character_options

_OWN_DICE = (Die.PROFICIENCY, Die.ABILITY, Die.BOOST)


def pick_helper(draft: CheckDraft, anchor: QWidget) -> None:
    OptionList(
        anchor, character_options(draft.context, draft.plan.cast, stock=True), partial(toggle_helper, draft)
    )


def toggle_helper(draft: CheckDraft, who: str) -> None:
    helpers = draft.plan.helpers
    others = tuple(helper for helper in helpers if helper != who)
    draft.set_plan(draft.plan.with_helpers(others if who in helpers else (*helpers, who)))


class HelpBar(QWidget):
    """Chips that choose how the helpers help, or let a better leader take over. Hidden while nobody helps."""

    def __init__(self, draft: CheckDraft) -> None:
        super().__init__()
        self._draft = draft
        flow = Flow()
        self.setLayout(flow)
        self._chips = Repeater(flow, lambda _: Chip())
        self._others = Picker("Other pairings", self._pairings, self._take)
        flow.addWidget(self._others)
        draft.changed.connect(self._show)
        self._show()

    def _take(self, way: Way) -> None:
        self._draft.change(help=way.help)

    def _lent(self) -> list[Way]:
        return [way for way in self._draft.check.ways if way.help.helper is not None]

    def _pairings(self) -> list[Option[Way]]:
        return [Option(way.words, way, self._dice_and_chance(way)) for way in self._lent()]

    def _dice_and_chance(self, way: Way) -> list[Run]:
        own = Pool(tuple(die for die in way.pool.dice if die in _OWN_DICE))
        dice = [] if way.help.lends is Lends.NOTHING else pool_runs(own, 13)
        return [*dice, strong(percent(way.chance))] if self._draft.context.settings.now.show_odds else dice

    def _show(self) -> None:
        draft, check = self._draft, self._draft.check
        lent = self._lent()
        in_view = lent if len(lent) <= 2 else [check.way if check.way in lent else lent[0]]
        ways = [*in_view, *check.ways[len(lent) :]]
        # Each as its runs, what a click does, and whether it is the one in force.
        offers = [
            ([way.words, *self._dice_and_chance(way)], partial(self._take, way), way is check.way)
            for way in ways
        ]
        if who := check.better_leader:
            swap = f"Let {character(draft.context.campaign, who).name} lead"
            offers.append(([swap, quiet("⇄")], partial(draft.set_plan, check.plan.led_by(who)), False))
        for chip, (runs, on_click, chosen) in self._chips.pair(offers):
            chip.set_runs(*runs)
            chip.on_click = on_click
            chip.set_chosen(chosen)
        self._others.setVisible(len(lent) > 2)
        if self.parentWidget() or not ways:
            self.setVisible(bool(ways))
