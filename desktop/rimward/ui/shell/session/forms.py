"""The forms that start and end a game session."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QLineEdit, QWidget

from rimward.frozen import frozen
from rimward.operations.destiny import set_destiny
from rimward.operations.game_sessions import end_session, set_attendance, start_session
from rimward.queries.characters import party
from rimward.queries.game_sessions import next_number, present
from rimward.queries.recap import drafted_recap
from rimward.rules.characters.character import Character
from rimward.rules.checks.destiny import Destiny
from rimward.rules.game_session import MORALITY_DIE, GameSession, Opening, opening_pools, spans, with_morality
from rimward.rules.log import Entry
from rimward.rules.recap import with_xp, xp_words
from rimward.rules.rolling.pool import Pool
from rimward.rules.rolling.throwing import BY_APP, Throwing
from rimward.rules.things import Thing
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.dialog import Dialog
from rimward.ui.kit.widgets.drafts import Draft
from rimward.ui.kit.widgets.fields import LineEdit, TextEdit, Typing, commit_typing
from rimward.ui.kit.widgets.layout import STRETCH, Flow, Part, boxed, column, row
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.messages import refusals, tell
from rimward.ui.kit.widgets.runs import BREAK, Run, pool_runs, quiet
from rimward.ui.kit.widgets.stepper import Stepper
from rimward.ui.kit.widgets.text import Label, heading
from rimward.ui.parts.check.asking import PhoneChip
from rimward.ui.parts.check.real_dice import RealDice, Roller
from rimward.ui.parts.context import Context
from rimward.ui.parts.log.recap import recap_of
from rimward.ui.parts.rolls.view import RollView
from rimward.ui.shell.session.last_time import last_time

if TYPE_CHECKING:
    from rimward.live.phones.desk import Desk

_WIDTH = 600
_SPANS_SHOWN = 10


def _tick(chip: Chip, label: str, ticked: bool) -> None:
    chip.set_runs("✓" if ticked else quiet("✕"), label if ticked else quiet(label))
    chip.hold_room_for(("✓", label), ("✕", label))
    chip.set_chosen(ticked)


def _field(name: str, placeholder: str) -> QLineEdit:
    field = LineEdit()
    field.setAccessibleName(name)
    field.setPlaceholderText(placeholder)
    return field


class SessionForm(Dialog):
    """The base of both forms: who came, a button that rolls what is due, and another for real dice."""

    def __init__(
        self, context: Context, parent: QWidget, tray: Callable[[], RollView], title: str, came: Iterable[str]
    ) -> None:
        super().__init__(parent, title)
        self.context, self.campaign, self.attending, self._tray = context, context.campaign, set(came), tray
        self._pc_chips = {
            each.id: (each.name, Chip(name=f"{each.name} came", on_click=partial(self.toggle, each.id)))
            for each in party(context.campaign)
        }
        self._real = Chip("Real dice", on_click=self._ask_real)
        self._other_ways = row(self._real)

    @property
    def came(self) -> tuple[Character, ...]:
        return present(self.campaign, self.attending)

    def rollers(self) -> list[Roller]:
        raise NotImplementedError

    def store(self, throwing: Throwing) -> Entry:
        raise NotImplementedError

    def lay_out(self, *parts: Part, leave: str, verb: str, beside: QWidget | None = None) -> Chip:
        pc_chips: list[QWidget] = [chip for _, chip in self._pc_chips.values()]
        pc_chips = pc_chips or [Label("No player characters yet.", ink="quiet")]
        go = Chip(verb, look=Look.PRIMARY, on_click=partial(self._finish, BY_APP))
        self.set_main_button(go)
        buttons = row(Chip(leave, on_click=self.reject), STRETCH, self._other_ways, go)
        top = Label(self.windowTitle(), size=19, bold=True), heading("Who came"), Flow(*pc_chips)
        self.setLayout(
            row((column(*top, *parts, buttons, gap=10), 1), *filter(None, [beside]), gap=18, margin=18)
        )
        self.setMinimumWidth(_WIDTH + (beside.minimumWidth() if beside else 0))
        self.show_attendance()
        return go

    def toggle(self, who: str) -> None:
        self.attending ^= {who}
        self.show_attendance()

    def show_attendance(self) -> None:
        for who, (name, chip) in self._pc_chips.items():
            _tick(chip, name, who in self.attending)
        self._real.setVisible(bool(self.rollers()))

    def _ask_real(self) -> None:
        RealDice(self._real, self.rollers(), self._finish, may_go_unrecorded=False)

    def _finish(self, throwing: Throwing) -> None:
        self._carry_out(partial(self.store, throwing))

    def _carry_out(self, store: Callable[[], Entry]) -> None:
        commit_typing(self)
        if self.rollers():
            self._tray().roll(store)
            self.accept()
        else:
            # With no dice to watch, nothing else on view might say that it was done.
            done = store().title
            self.accept()
            tell(self, done)


@frozen
class Begun:
    """What the GM had filled in before turning to a page."""

    missing: frozenset[str] = frozenset()
    without: frozenset[Opening] = frozenset()
    title: str = ""


class StartForm(SessionForm):
    """The form that starts a session. It makes way for a pinned page, and leaves what was `begun`."""

    def __init__(self, context: Context, parent: QWidget, tray: Callable[[], RollView], begun: Begun) -> None:
        title = f"Start session {next_number(context.campaign)}"
        super().__init__(
            context, parent, tray, title, {each.id for each in party(context.campaign)} - begun.missing
        )
        self.begun, self._without = Begun(), set(begun.without)
        self._title = _field("The session's title", "A title, if you like")
        self._title.setText(begun.title)
        self._rolls: dict[Opening, tuple[QWidget, Chip, Line]] = {}
        for kind in Opening:
            chip, line = Chip(name=f"Roll {kind}", on_click=partial(self._toggle_roll, kind)), Line()
            chip.setFixedWidth(110)
            self._rolls[kind] = boxed(row(column(chip, STRETCH), (line, 1), gap=12)), chip, line
        self._heading = heading("Opening rolls")
        rolls = (box for box, _, _ in self._rolls.values())
        beside = last_time(self.campaign, self._open_page)
        go = self.lay_out(
            self._heading, *rolls, STRETCH, self._title, leave="Cancel", verb="Start", beside=beside
        )
        self._title.returnPressed.connect(go.click)
        self._title.setFocus()
        if context.game.has_destiny:
            self._other_ways.addWidget(PhoneChip(context, "Destiny on the phones", self._ask_for_destiny))

    def _ask_for_destiny(self, desk: "Desk") -> None:
        """Starts with an empty pool, which each player's die then adds to."""
        question = desk.about.destiny([each.id for each in self.came])
        self._without.add(Opening.DESTINY)

        def store() -> Entry:
            with self.campaign.step(self.windowTitle()):
                set_destiny(self.campaign, Destiny())
                return self.store(BY_APP)

        self._carry_out(store)
        desk.ask(question)

    def _open_page(self, page: Thing) -> None:
        missing = frozenset(self._pc_chips.keys() - self.attending)
        self.begun = Begun(missing, frozenset(self._without), self._title.text())
        self.reject()
        self.context.thing_wanted.emit(page)

    def _pools(self) -> dict[Opening, Pool]:
        return opening_pools(self.context.game, self.came)

    def rollers(self) -> list[Roller]:
        return [Roller(kind.value, pool) for kind, pool in self._pools().items() if kind not in self._without]

    def store(self, throwing: Throwing) -> Entry:
        return start_session(
            self.campaign, self.attending, self._title.text(), throwing, without=self._without
        )

    def _toggle_roll(self, kind: Opening) -> None:
        self._without ^= {kind}
        self.show_attendance()

    def show_attendance(self) -> None:
        super().show_attendance()
        pools = self._pools()
        self._heading.setVisible(bool(pools))
        for kind, (box, chip, line) in self._rolls.items():
            box.setVisible(kind in pools)
            _tick(chip, kind.value, kind not in self._without)
            runs: list[Run] = []
            if kind is Opening.DESTINY and pools:
                runs = [*pool_runs(pools[kind], 18), quiet("A Force die each makes the new pool")]
            ranges = spans(kind, self.came)
            for span in ranges[:_SPANS_SHOWN]:
                runs += [f"{span.low}–{span.high}", span.owner.name, quiet(span.entry.name), BREAK]
            line.set_runs(*runs, quiet(f"and {more} more" if (more := len(ranges[_SPANS_SHOWN:])) else ""))


class EndForm(SessionForm, Typing):
    """The form that awards XP, rolls Morality and ends the session.

    Attendance and an edited recap are kept even if play goes on.
    """

    def __init__(
        self, context: Context, parent: QWidget, tray: Callable[[], RollView], running: GameSession
    ) -> None:
        super().__init__(context, parent, tray, f"Session {running.number}", running.attending)
        self._running = running
        self._xp: Stepper = Stepper("XP each", high=99_999, on_change=self._set_xp)
        self._reason = _field("Reason for the XP", f"What for? Left empty: Session {running.number}")
        self._reason.textChanged.connect(self._tell_xp)
        # The recap's sentence on the award, which follows the two fields.
        self._xp_words = ""
        self._morality, self._moral_heading = Line(), heading("Morality")
        self._recap = TextEdit()
        self._recap.setAccessibleName("Recap")
        self._recap.setTabChangesFocus(True)
        self._stored = recap_of(context, running)
        draft = context.drafts.of(self._stored.key)
        self._base = draft.base if draft else running.recap
        self._recap.setPlainText(
            draft.text if draft else running.recap or drafted_recap(self.campaign, running.id)
        )
        self._recap.document().setModified(draft is not None)
        redraft = Chip(quiet("Draft it again"), look=Look.FLAT, tip="From the log", on_click=self._redraft)
        self.lay_out(
            heading("Award"),
            row(self._xp, (self._reason, 1)),
            self._moral_heading,
            self._morality,
            row(heading("Recap"), Label("Drafted from what the players saw", ink="quiet"), STRETCH, redraft),
            (self._recap, 1),
            leave="Keep playing",
            verb="End the session",
        )
        self._xp.field.setFocus()

    def _set_xp(self, xp: int) -> None:
        self._xp.set_value(xp, marked=xp > 0)
        self._tell_xp()

    def _tell_xp(self) -> None:
        """Keeps the draft's XP in step. A recap in the GM's own words gets no sentence that it lacks."""
        old, self._xp_words = self._xp_words, xp_words(self._xp.value, self._reason.text())
        text, is_edited = self._recap.toPlainText(), self._recap.document().isModified()
        if old and old in text:
            text = self._xp_words.join(text.rsplit(old, 1)).rstrip()
        elif not (is_edited or self._base):
            text = with_xp(text, self._xp_words)
        if text != self._recap.toPlainText():
            self._recap.setPlainText(text)
            self._recap.document().setModified(is_edited)

    def commit(self) -> None:
        """Stores nothing, as the recap is stored when the form closes."""

    def commit_on_close(self) -> None:
        self.reject()

    def rollers(self) -> list[Roller]:
        return [Roller(each.name, MORALITY_DIE) for each in with_morality(self.context.game, self.came)]

    def store(self, throwing: Throwing) -> Entry:
        stored = self._stored.read() or ""
        # One that was written elsewhere meanwhile stays, and what was typed here waits as a draft.
        is_ours = stored == self._base
        recap = self._recap.toPlainText() if is_ours else stored
        last = end_session(self.campaign, self._xp.value, self._reason.text(), recap, throwing)
        if is_ours:
            self.context.drafts.discard(self._stored.key)
        elif self._recap.document().isModified():
            self.context.drafts.save_soon(self._draft())
        return last

    def _draft(self) -> Draft:
        return Draft(self._stored, self._recap.toPlainText(), self._base)

    def toggle(self, who: str) -> None:
        set_attendance(self.campaign, self.attending ^ {who})
        super().toggle(who)
        if not (self._recap.document().isModified() or self._base):
            self._recap.setPlainText(with_xp(drafted_recap(self.campaign, self._running.id), self._xp_words))

    def show_attendance(self) -> None:
        super().show_attendance()
        runs: list[Run] = []
        for each in with_morality(self.context.game, self.came):
            runs += [each.name, quiet(f"{each.morality} + d10 − {each.conflict} Conflict"), BREAK]
        self._morality.set_runs(*runs)
        for part in (self._moral_heading, self._morality):
            part.setVisible(bool(runs))

    def _redraft(self) -> None:
        """Replaces the recap with a new draft, as an edit, so that the field's own undo brings it back."""
        self._recap.selectAll()
        self._recap.insertPlainText(with_xp(drafted_recap(self.campaign, self._running.id), self._xp_words))

    def reject(self) -> None:
        super().reject()
        # Play goes on, so nothing is awarded yet.
        self._set_xp(0)
        if self._recap.document().isModified():
            self._recap.document().setModified(False)
            with refusals(self._recap):
                self.context.drafts.save(self._draft())
