"""Everything that the players see, drawn at one small size which the window then scales."""

from collections import Counter
from collections.abc import Sequence

from PySide6.QtCore import Qt, QTimer

from rimward.queries.for_players import pool_to_pick_up, public_campaign
from rimward.rules.checks.destiny import Side
from rimward.rules.log import EntryKind
from rimward.rules.players.pages import PublicPage
from rimward.rules.rolling.dice import Symbol
from rimward.rules.rolling.pool import Pool
from rimward.storage.notice import Topic
from rimward.ui.kit.tray.tray import Tray
from rimward.ui.kit.widgets.layout import STRETCH, Card, boxed, column, row
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.runs import BREAK, Glyph, Run, pool_runs, quiet, strong, symbol_runs
from rimward.ui.parts.context import Context
from rimward.ui.parts.view import View
from rimward.ui.screens.tv.dice import DicePanel
from rimward.ui.screens.tv.ground import GroundPanel
from rimward.ui.screens.tv.handout import HandoutPanel
from rimward.ui.screens.tv.race import RacePanel
from rimward.ui.screens.tv.turns import TurnPanel

_CENTRE = Qt.AlignmentFlag.AlignHCenter
_PIPS_DRAWN, _DICE_DRAWN = 6, 7
_DICE_FIRST_MS = 7000


class Board(View):
    """The players' view: Destiny, the pool to pick up, the latest roll, and the turn order or the race.

    Each panel in `sides` hides itself while it has nothing to show.
    """

    topics = tuple(Topic)

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.dice = DicePanel(context)
        self.sides: list[TurnPanel | RacePanel] = [TurnPanel(context.campaign), RacePanel(context)]
        self._ground = GroundPanel(context.campaign)
        self._name, self._destiny = Line(), Line()
        self._who, self._pool = Line(wrap=True), Line(align=Qt.AlignmentFlag.AlignRight)
        self._pick_up = Card(row((self._who, 1), self._pool, gap=16), margin=8)
        self._pick_up.set_chosen(True)
        self._title, self._subtitle = Line(align=_CENTRE), Line(align=_CENTRE)
        self._idle = boxed(column(STRETCH, self._title, self._subtitle, STRETCH))
        self.handout = HandoutPanel()
        # A handout makes way for a player's dice, and then comes back.
        self._put_aside: PublicPage | None = None
        self._dice_first = QTimer(self)
        self._dice_first.setSingleShot(True)
        self._dice_first.timeout.connect(self.refresh_if_shown)
        middle = column(self._pick_up, (self.dice, 1), (self._idle, 1), (self.handout, 1))
        top = row((self._name, 1), self._destiny)
        self.setLayout(column(top, (row((middle, 1), *self.sides, gap=10), 1), self._ground, margin=12))
        context.offer_changed.connect(self.refresh_if_shown)
        context.phones_changed.connect(self.refresh_if_shown)
        context.presenter.thrown.connect(self._thrown)

    def refresh(self) -> None:
        campaign = public_campaign(self.campaign)
        self._title.set_runs(strong(campaign.name, size=40))
        self._subtitle.set_runs(quiet(campaign.session, 22))
        self._name.set_runs(quiet(campaign.session or campaign.name, 17))
        pips: list[Run] = []
        for side in Side:
            points, pip = campaign.destiny.points(side), Glyph(Symbol[side.name], 26)
            pips += [pip] * points if points <= _PIPS_DRAWN else [pip, strong(f"×{points} ", size=20)]
        self._destiny.set_runs(*([quiet("Destiny ", 17), *pips] if pips else []))
        offered, desk = self.context.live.offered, self.context.desk
        if pick_up := pool_to_pick_up(
            self.campaign, desk.as_it_stands(offered) if desk and offered else offered
        ):
            self._who.set_runs(strong(pick_up.name, size=20), BREAK, quiet(f"{pick_up.skill} · pick up", 17))
            self._pool.set_runs(*_pool(pick_up.pool))
        self._pick_up.setVisible(pick_up is not None)
        for panel in self.sides:
            panel.refresh()
        self._ground.refresh()
        self.dice.refresh()
        turns, race = self.sides
        # The dice have no room beside both, so the one that was rolled for last is shown.
        if not turns.isHidden() and not race.isHidden():
            (turns if self.dice.entry and self.dice.entry.kind is EntryKind.RACE else race).hide()
        self._fit()

    def _thrown(self, _: object, trays: Sequence[Tray]) -> None:
        if self.dice.take_new_roll():
            self._pick_up.hide()
            self._dice_first.start(_DICE_FIRST_MS)
            self._put_aside = self.context.live.handout
            self._fit()
            self.dice.throw_like(trays)

    def _fit(self) -> None:
        handout = self.context.live.handout
        if self._dice_first.isActive() and handout is self._put_aside:
            handout = None
        self.dice.setVisible(not handout and self.dice.entry is not None)
        self._idle.setVisible(not handout and self.dice.entry is None)
        self.handout.setVisible(handout is not None)
        if layout := self.layout():
            layout.activate()
        if handout:
            self.handout.set_value(handout)


def _pool(pool: Pool) -> list[Run]:
    """A pool as large runs. Many dice are counted by kind, as a long row is hard to read from afar."""
    if len(pool.dice) <= _DICE_DRAWN or pool.has_numbers:
        return pool_runs(pool, 44) or [quiet("No dice", 20)]
    runs: list[Run] = []
    for die, count in Counter(pool.dice).items():
        runs += [strong(f" {count}", size=24), Glyph(die, 34)]
    return runs + symbol_runs(pool.fixed, 26)
