"""The tray and the result of the latest roll."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout

from rimward.queries.log import has_lapsed, latest_roll
from rimward.rules.checks.outcome import attempt_outcomes, outcome
from rimward.rules.checks.record import RollKind
from rimward.rules.combat.attack_record import AttackEffect, AttackEffectKind
from rimward.rules.log import Entry, EntryKind
from rimward.rules.rolling.reading import caption
from rimward.storage.notice import Topic
from rimward.ui.kit.first_paint import put_off
from rimward.ui.kit.tray.tray import Tray
from rimward.ui.kit.widgets.clipboard import copy_as
from rimward.ui.kit.widgets.layout import STRETCH, Card, column, row
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.reading_area import ReadingArea
from rimward.ui.kit.widgets.runs import Run, Words, quiet, strong, symbol_runs
from rimward.ui.kit.widgets.text import Label
from rimward.ui.parts.context import Context
from rimward.ui.parts.presenter import ShowsThrows
from rimward.ui.parts.rolls.after import AfterOffers
from rimward.ui.parts.rolls.amend import Amend, amend, amend_chip
from rimward.ui.parts.rolls.spending import NoteChip, SpendBar
from rimward.ui.parts.rolls.stage import INK, Stage
from rimward.ui.parts.view import View

_OFFERS_SHOWN = 6
_LOW_TRAY, _LOW_LINES = 190, 3


def _untargeted(entry: Entry) -> list[Run]:
    """The damage of an attack on nobody that the app knows, and what its symbols could buy."""
    roller = entry.record.attempts[0] if entry.record and entry.record.is_recorded else None
    if not (roller and roller.attack) or roller.attack.target:
        return []
    # Late, as the Table starts without it.
    from rimward.rules.combat.rolled_attack import RolledAttack

    rolled = RolledAttack(entry.id, roller, roller.attack)
    hit = rolled.hit(AttackEffect(AttackEffectKind.HIT))
    cuts = [f"{name} {n}" for name, n in (("Pierce", hit.pierce), ("Breach", hit.breach)) if n]
    damage = f"{hit.damage} {'stun ' * hit.stun}damage"
    runs: list[Run] = (
        [strong(damage, size=15), quiet(", ".join(["before soak", *cuts]))] if rolled.has_hit else []
    )
    for at, effect in enumerate(rolled.within_reach):
        runs += [
            quiet("or" if at else "· Can buy"),
            *symbol_runs(rolled.cost(effect) or ""),
            rolled.label(effect),
        ]
    return runs


class RollView(View, ShowsThrows):
    topics = (Topic.LOG, Topic.CHARACTERS, Topic.CAMPAIGN)

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.entry: Entry | None = None
        self._awaited = ""
        # The id of a player's roll that has landed here during the wait.
        self._meanwhile = ""
        self.stage = Stage()
        self.stage.die_clicked.connect(self._die_clicked)
        self.headline = Label(size=23, bold=True)
        self.detail = Label(size=14, wrap=True)
        self._symbols = Line(align=Qt.AlignmentFlag.AlignRight)
        self._what = Line()
        self._amend = amend_chip(self.amend)
        self._note = NoteChip(context, lambda: self.entry)
        self.spending = SpendBar(context, _OFFERS_SHOWN)
        self.after = AfterOffers(context, self.roll)
        self._story, self._hit = Label(wrap=True), Line(wrap=True)
        top = row(self.headline, (self.detail, 1), self._symbols, gap=14)
        self.tools = row((self._what, 1), self._note, self._amend, gap=4)
        lines = (
            top,
            self.tools,
            self._story,
            self._hit,
            self.after,
            self.spending,
        )
        card = Card(column(*lines, STRETCH, gap=2), margin=10)
        ReadingArea(card, "Result")
        # The words beside the symbols say the same.
        copy_as(self._symbols, "")
        self._parts = column((self.stage, 1), card, gap=10)
        self.setLayout(self._parts)
        self._is_low = False

    def keep_low(self, is_low: bool) -> None:
        """Where height is short, puts the tray beside the result, and more of the offers behind More."""
        if is_low != self._is_low:
            self._is_low = is_low
            self.refresh_if_shown()

    def _arrange(self) -> None:
        is_beside = self._is_low and len(self.stage.trays) <= 2
        ways = QBoxLayout.Direction
        self._parts.setDirection(ways.LeftToRight if is_beside else ways.TopToBottom)
        self._parts.setStretch(0, not is_beside)
        self._parts.setStretch(1, is_beside)
        self.stage.setMinimumWidth(_LOW_TRAY * is_beside)

    def roll(self, store: Callable[[], Entry]) -> Entry:
        return self.context.presenter.roll(store, self._throw)

    def wait_for(self, hint: str) -> None:
        """Shows a hint in place of earlier rolls, which belong to something else. An empty one ends that."""
        if hint != self._awaited:
            self._awaited, self._meanwhile = hint, ""
            self.refresh_if_shown()

    def amend(self) -> None:
        if self.entry and self._amend.isEnabled():
            amend(self.context, self._amend, self.entry, self.stage.trays)

    def _throw(self, entry: Entry) -> list[Tray]:
        assert entry.record
        self._say("Rolling…", "A click or a key skips the wait.")
        attempts, animate = entry.record.attempts, self.context.settings.now.animate
        trays = self.stage.lay(attempts, animate=animate, still=self.context.rolled_ahead(attempts))
        self._arrange()
        return trays

    def throw_for_a_player(self, stored: object) -> list[Tray]:
        if not (isinstance(stored, Entry) and stored.kind is EntryKind.ROLL):
            return []
        self._meanwhile = stored.id
        return self._throw(stored)

    def _die_clicked(self, who: int, die: int) -> None:
        if self.entry and self._amend.isEnabled():
            Amend(self.context, self._amend, self.entry, who, self.stage.trays[who], die)

    def _say(self, headline: str, hint: str) -> None:
        self.headline.setText(headline)
        self.headline.set_ink("quiet")
        self.detail.setText("")
        self._symbols.set_runs()
        self._what.set_runs(quiet(hint))
        self._offer(None)

    def _offer(self, entry: Entry | None, story: str = "") -> None:
        """Shows what can be done about a roll. A session's dice have their `story` in its place."""
        self._note.setEnabled(entry is not None)
        is_initiative = bool(entry and entry.record and entry.record.kind is RollKind.INITIATIVE)
        if has_ended := bool(entry and has_lapsed(self.campaign, entry.id)):
            entry = None
        self._amend.setEnabled(entry is not None)
        for part in (self._what, self._note, self._amend):
            part.setVisible(not story)
        self._story.setText(story)
        self._story.setVisible(bool(story))
        self._hit.set_runs(*(_untargeted(entry) if entry else ()))
        self._hit.setVisible(bool(self._hit.runs))
        self.after.show_entry(entry)
        self.spending.lines = _LOW_LINES - self.after.isVisibleTo(self) if self._is_low else None
        self.spending.show_entry(entry)
        # The Advantage of an initiative roll has done its work in the order.
        self.spending.setVisible(self.context.game.has_symbols and not (story or is_initiative or has_ended))
        self._arrange()

    def refresh(self) -> None:
        can_wait = put_off(self, self.refresh_if_shown)
        entry = None if can_wait else latest_roll(self.campaign, EntryKind.ROLL, EntryKind.SESSION)
        if self._awaited and entry and entry.id != self._meanwhile:
            entry = None
        self.entry = entry
        if not entry or not entry.record:
            self.stage.clear("The dice land here.")
            self._say("Ready", self._awaited or "Choose who rolls and what, then Roll.")
            return
        self.stage.lay(entry.record.attempts)
        self.stage.reveal(map(caption, attempt_outcomes(self.context.game, entry.record), entry.record.rolls))
        if entry.kind is EntryKind.SESSION:
            self.entry = None
            self._say(entry.title, "")
            self.headline.set_ink("text")
            self._offer(None, entry.text)
            return
        result = outcome(self.context.game, entry.record)
        self.headline.setText(result.headline)
        self.headline.set_ink(INK[result.tone])
        self.detail.setText(result.detail)
        self._symbols.set_runs(*symbol_runs(result.symbols, 22))
        what = " · ".join(filter(None, [entry.title, entry.record.opposition]))
        self._what.set_runs(quiet(what), Words(" ".join(entry.note[:200].split()), italic=True))
        self._offer(entry)
        if entry.record.kind is RollKind.INITIATIVE:
            # Beside the headline there is room for only the first few names.
            self.detail.setText("")
            self._story.setText(result.detail)
            self._story.show()
