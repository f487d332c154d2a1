"""A chase, from its set-up to its last round."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QSizePolicy, QWidget

from rimward.operations.chases import roll_round, set_chase, set_in_vehicles, start_afresh
from rimward.queries.chases import chase
from rimward.queries.checks import contest_odds, ready_check
from rimward.queries.log import find_entry
from rimward.rules.checks.builder import DIFFICULTIES, TERRAIN
from rimward.rules.checks.outcome import attempt_outcomes
from rimward.rules.log import Entry
from rimward.rules.rolling.throwing import Throwing
from rimward.rules.text import counted, percent
from rimward.rules.vehicles.chase import Chase, bands_won
from rimward.rules.vehicles.crew import PILOTING
from rimward.storage.notice import Topic
from rimward.ui.kit.tray.tray import Tray
from rimward.ui.kit.widgets.chip import Chip, Choices
from rimward.ui.kit.widgets.layout import STRETCH, Card, boxed, column, row
from rimward.ui.kit.widgets.room import Pane
from rimward.ui.kit.widgets.text import Label
from rimward.ui.parts.check.pool_row import RollButtons
from rimward.ui.parts.check.real_dice import Roller
from rimward.ui.parts.context import Context
from rimward.ui.parts.rolls.after import AfterOffers
from rimward.ui.parts.rolls.amend import Amend, amend, amend_chip
from rimward.ui.parts.rolls.spending import SpendBar
from rimward.ui.parts.rolls.stage import lay_dice
from rimward.ui.parts.view import View
from rimward.ui.screens.contest.chase.bands import Bands
from rimward.ui.screens.contest.chase.side import ChaseSide

_GROUND = {"Open space": 0, "Terrain": TERRAIN} | {name: dice for name, dice in DIFFICULTIES.items() if dice}


class ChaseView(View):
    """The chase's settings, its two sides and the gap between them.

    `modes` is the Contest screen's own control, and goes first.
    """

    topics = (*View.topics, Topic.CHASE, Topic.LOG)

    def __init__(self, context: Context, modes: QWidget) -> None:
        super().__init__(context)
        self._travel = Choices(
            {"On foot": False, "In vehicles": True}, partial(set_in_vehicles, self.campaign)
        )
        self._ground = Choices(_GROUND, lambda dice: self._change(difficulty=dice))
        self._draw = Label(ink="quiet")
        afresh = Chip(
            "New chase", tip="Back to round 1, at medium range", on_click=partial(start_afresh, self.campaign)
        )
        self.buttons = RollButtons(self._roll, self._rollers, "Roll the round")
        self.sides = ChaseSide(context, 0), ChaseSide(context, 1)
        self._bands = Bands(lambda gap: self._change(gap=gap))
        self.headline, self._stakes = Label(size=17, bold=True), Label(ink="quiet")
        self._spending = SpendBar(context, 4)
        self._after = AfterOffers(context)
        self._latest: Entry | None = None
        self._amend = amend_chip(self._ask_whose)
        for role, side in enumerate(self.sides):
            side.card.tray.die_clicked.connect(partial(self._die_clicked, role))
        top = row(modes, STRETCH, afresh, self._draw, self.buttons)
        header = Card(column(top, row(self._travel, (self._ground, 1), gap=24), gap=4), margin=10)
        track = Card(
            column(
                self._bands,
                row((self.headline, 1), self._amend),
                self._stakes,
                self._after,
                self._spending,
                gap=5,
            ),
            margin=10,
        )
        for side in self.sides:
            side.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        below = Pane(boxed(column((row(*self.sides, gap=10), 1), track, gap=6)))
        context.presenter.released.connect(partial(below.reveal, self.headline))
        self.setLayout(column(header, (below, 1), gap=6))

    def _change(self, **changes: Any) -> None:
        set_chase(self.campaign, replace(chase(self.campaign), **changes))

    def _ask_whose(self) -> None:
        if self._latest:
            amend(self.context, self._amend, self._latest, [side.card.tray for side in self.sides])

    def _die_clicked(self, role: int, die: int) -> None:
        if self._latest:
            tray = self.sides[role].card.tray
            Amend(self.context, tray, self._latest, role, tray, die)

    def _rollers(self) -> list[Roller]:
        checks = (side.card.draft.check for side in self.sides)
        return [Roller(check.leader.name, check.pools[0].pool) for check in checks]

    def _roll(self, throwing: Throwing) -> None:
        def throw(entry: Entry) -> list[Tray]:
            assert entry.record
            self.headline.setText("Rolling…")
            for side, roll in zip(self.sides, entry.record.rolls, strict=True):
                side.card.show_outcome(None)
                lay_dice(side.card.tray, roll, animate=self.context.settings.now.animate)
            return [side.card.tray for side in self.sides]

        self.context.presenter.roll(partial(roll_round, self.campaign, throwing), throw)

    def refresh(self) -> None:
        now = chase(self.campaign)
        checks = [ready_check(self.campaign, plan) for plan in now.plans]
        speeds, flying = now.speeds(checks), any(plan.approach.skill in PILOTING for plan in now.plans)
        odds = contest_odds(self.campaign, checks) if self.context.settings.now.show_odds else None
        for role, side in enumerate(self.sides):
            side.show_plan(now.plans[role], speeds[role])
            side.card.show_chance(odds.win[role] if odds else None)
        self._draw.setText(f"Draw {percent(odds.draw)}" if odds else "")
        self._travel.set_value(flying)
        self._ground.set_value(now.difficulty)
        tokens = [
            (check.leader.name, self.context.portrait(str(check.plan.approach.who))) for check in checks
        ]
        self._bands.show_gap(now.gap, tokens, in_vehicles=flying)
        closes, opens = (counted(bands_won(speeds, role), "band") for role in (0, 1))
        stakes = f"A win for {tokens[0][0]} closes {closes}, and one for {tokens[1][0]} opens {opens}."
        self._stakes.setText(
            "Choose New chase for another." if now.is_over else f"Round {len(now.rounds) + 1}. {stakes}"
        )
        self._show_round(now)

    def _show_round(self, now: Chase) -> None:
        entry = find_entry(self.campaign, now.rounds[-1]) if now.rounds else None
        self._latest = entry
        self._amend.setVisible(entry is not None)
        self.headline.setText(entry.text if entry else "Choose the starting band, then roll.")
        self.headline.set_ink("accent_text" if entry and now.is_over else "text" if entry else "quiet")
        attempts = entry.record.attempts if entry and entry.record else ()
        outcomes = attempt_outcomes(self.context.game, entry.record) if entry and entry.record else ()
        for role, card in enumerate(side.card for side in self.sides):
            if attempts and attempts[role].name == card.draft.check.leader.name:
                lay_dice(card.tray, attempts[role].roll)
                card.show_outcome(outcomes[role])
            else:
                card.tray.clear()
                card.show_outcome(None)
        self._after.show_entry(entry)
        if entry:
            self._spending.show_entry(entry)
        self._spending.setVisible(any(each.unspent for each in attempts))
