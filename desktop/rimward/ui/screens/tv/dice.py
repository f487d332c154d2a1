"""The latest open roll: its dice, and its result or standings."""

from collections.abc import Sequence
from datetime import timedelta

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from rimward.queries.for_players import latest_public_roll, public_entries
from rimward.queries.journal import Filter
from rimward.rules.checks.record import RollKind
from rimward.rules.log import EntryKind
from rimward.rules.players.log import PublicEntry
from rimward.rules.players.rolls import PublicRoll
from rimward.rules.text import ordinal
from rimward.ui.kit.tray.tray import Tray
from rimward.ui.kit.widgets.layout import Card, column, row
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.runs import Words, quiet, strong, symbol_runs
from rimward.ui.parts.context import Context
from rimward.ui.parts.rolls.stage import INK, Stage

_STILL_NEWS = timedelta(minutes=30)


class DicePanel(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._since = context.campaign.clock() - _STILL_NEWS
        self.entry: PublicEntry | None = None
        self.stage = Stage(caption_size=15)
        self._what, self._headline, self._detail = Line(wrap=True), Line(), Line(wrap=True)
        self._symbols = Line(align=Qt.AlignmentFlag.AlignRight)
        words = column(self._what, row(self._headline, (self._symbols, 1)), self._detail, gap=0)
        result = Card(words, margin=10)
        # Kept at this height, so that the dice do not move when their result comes.
        result.setMinimumHeight(120)
        self.setLayout(column((self.stage, 1), result))
        context.presenter.released.connect(self._land)

    def take_new_roll(self) -> bool:
        """Reads the latest roll. False when the players have nothing new to see, as after a secret one."""
        before, self.entry = self.entry, latest_public_roll(self._context.campaign, self._since)
        return self.entry is not None and (before is None or before.id != self.entry.id)

    def throw_like(self, trays: Sequence[Tray]) -> None:
        """Tumbles the dice that are tumbling in the GM's trays."""
        assert self.entry and self.entry.roll
        self._say(self.entry, quiet("Rolling…", 36))
        self._lay(self.entry.roll, trays)

    def is_rolling(self) -> bool:
        return any(tray.is_rolling() for tray in self.stage.trays)

    def refresh(self) -> None:
        self.take_new_roll()
        if not self.entry or not (roll := self.entry.roll):
            return
        self._lay(roll)
        self.stage.reveal(each.caption for each in roll.attempts)
        result = roll.outcome
        if roll.kind is RollKind.CONTEST:
            headline = strong(self._settlement(self.entry) or result.headline, "accent_text", 26)
            self._say(
                self.entry,
                headline,
                self.entry.text if self.entry.kind is EntryKind.CHASE else self._standings(roll),
            )
        elif roll.kind is RollKind.SESSION:
            self._say(self.entry, Words(""), self.entry.text)
        elif self.entry.kind is EntryKind.RACE:
            # Beside the track there is no room for a row of large symbols.
            self._say(self.entry, strong(result.headline, INK[result.tone], 30), result.detail)
        else:
            self._say(
                self.entry, strong(result.headline, INK[result.tone], 36), result.detail, result.symbols
            )

    def _lay(self, roll: PublicRoll, like: Sequence[Tray] = ()) -> None:
        # Twelve trays must fit beside the turn order, and are not small once the board is scaled.
        for tray in self.stage.lay(roll.attempts, like=like):
            tray.setMinimumSize(20, 20)

    def _say(self, entry: PublicEntry, headline: Words, detail: str = "", symbols: str = "") -> None:
        assert entry.roll
        self._what.set_runs(strong(entry.title, size=18), quiet(entry.roll.against, 18))
        self._headline.set_runs(headline)
        self._symbols.set_runs(*symbol_runs(symbols, 38))
        self._detail.set_runs(Words(detail or " ", size=18))

    def _standings(self, roll: PublicRoll) -> str:
        ranked = sorted((each.place, each.name) for each in roll.attempts if each.place)
        return " · ".join(f"{ordinal(place)} {name}" for place, name in ranked[:3])

    def _settlement(self, contest: PublicEntry) -> str:
        latest = public_entries(self._context.campaign, Filter(kinds=(EntryKind.CONTEST,)), 1)
        return next((each.text for each in latest if each.parent_id == contest.id), "")

    def _land(self) -> None:
        for tray in self.stage.trays:
            tray.skip()
