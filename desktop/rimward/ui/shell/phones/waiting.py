"""The card in the window's corner: the rolls that players still owe, and what they ask of the GM."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from time import monotonic

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QSize, QTimer
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QWidget

from rimward.live.phones.desk import Desk
from rimward.live.phones.racing import flown_by
from rimward.live.phones.wishes import Wish
from rimward.operations.rolls import BY_APP
from rimward.queries.characters import character, find_character, party
from rimward.queries.races import current_race
from rimward.rules.race.scenario import GM
from rimward.ui.kit.widgets.chip import HEIGHT, Chip, Look
from rimward.ui.kit.widgets.layout import STRETCH, Card, Flow, Repeater, column, row, rule, scrolling
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.messages import refusals
from rimward.ui.kit.widgets.picker import Option, OptionList
from rimward.ui.kit.widgets.room import SMALLEST
from rimward.ui.kit.widgets.runs import BREAK, Run, Words, quiet, strong
from rimward.ui.parts.context import Context

_WIDTH, _NARROWEST = 290, 190
_MARGIN, _ABOVE_THE_NOTE = 12, 44
# For so many seconds, a button that has come under the mouse is not what the GM meant to click.
_TO_NOTICE = 0.6


@dataclass(frozen=True)
class _Press:
    words: str
    run: Callable[[QWidget], object]
    name: str
    chosen: bool = False
    enabled: bool = True


@dataclass(frozen=True)
class _Matter:
    key: Hashable
    words: Sequence[Run]
    presses: Sequence[_Press]


def _press(words: str, run: Callable[[], object], name: str, chosen: bool = False) -> _Press:
    return _Press(words, lambda _: run(), name, chosen)


class _MatterRow(QWidget):
    def __init__(self, is_steady: Callable[[], bool]) -> None:
        super().__init__()
        self._is_steady = is_steady
        self._words, flow = Line(wrap=True), Flow(gap=4)
        self.setLayout(column(rule(), self._words, flow, gap=4))
        self._chips = Repeater(flow, lambda _: Chip(padding=8))

    def set_value(self, matter: _Matter) -> None:
        self._words.set_runs(*matter.words)
        for chip, each in self._chips.pair(matter.presses):
            chip.set_runs(each.words)
            chip.setAccessibleName(each.name)
            chip.set_chosen(each.chosen)
            chip.setEnabled(each.enabled)
            chip.on_click = partial(self._run, each, chip)

    def _run(self, press: _Press, chip: Chip) -> None:
        if self._is_steady():
            press.run(chip)


class WaitingCard(Card):
    """Floats over the screen without ever taking the focus, and is gone while nothing waits."""

    def __init__(self, context: Context, desk: Desk, over: QWidget) -> None:
        rows = column(gap=6)
        self._fold, self._area = (
            Chip(name="Waiting", look=Look.FLAT, padding=2),
            scrolling(column(rows, STRETCH)),
        )
        super().__init__(column(row(self._fold, STRETCH), (self._area, 1), gap=2), margin=8)
        self.setParent(over)
        self.setProperty("chosen", True)
        self._context, self._desk, self._campaign, self._over = context, desk, context.campaign, over
        self._rows, self._is_folded = Repeater(rows, lambda _: _MatterRow(self._is_steady)), False
        # The matters on view, oldest first.
        self._order: list[Hashable] = []
        self._steady_from = 0.0
        self._fold.on_click = self._toggle
        self._soon = QTimer(self)
        self._soon.setSingleShot(True)
        self._soon.timeout.connect(self.refresh)
        for signal in (context.phones_changed, context.presenter.released, context.offer_changed):
            signal.connect(self._soon.start)
        over.installEventFilter(self)
        self.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() is QEvent.Type.Resize:
            self._soon.start()
        return False

    def refresh(self) -> None:
        if self._context.presenter.is_holding:
            return
        with refusals(self._over):
            self._desk.gather_what_is_due()
            if not self._context.presenter.is_holding:
                self._show([*self._race(), *self._questions(), *map(self._wish, self._desk.wishes)])

    def _show(self, matters: Sequence[_Matter]) -> None:
        """The oldest is at the foot, so that a new one moves no button from under the mouse."""
        by_key, before, was_pointed_at = {e.key: e for e in matters}, self._order, self._is_pointed_at()
        self._order = [key for key in dict.fromkeys([*before, *by_key]) if key in by_key]
        for each, matter in self._rows.pair([by_key[key] for key in reversed(self._order)]):
            each.set_value(matter)
        self._fold.set_runs(
            strong(f"On the phones: {len(matters)}", size=12), quiet("▴" if self._is_folded else "▾")
        )
        self._area.setVisible(not self._is_folded)
        self.setVisible(bool(matters))
        # Or a row that is new or has grown is measured as it was.
        for widget in (*self._rows.shown, self._area.widget()):
            if layout := widget.layout():
                layout.invalidate()
                layout.activate()
        # As wide as the screens' last column, or it would cover Roll.
        width = min(_NARROWEST + max(self._over.width() - SMALLEST.width(), 0) * 3 // 8, _WIDTH)
        inner = self._area.widget().heightForWidth(width - 18) if not self._is_folded else 0
        height = min(HEIGHT + 22 + max(inner, 0), self._over.height() * 2 // 3)
        corner = self._over.rect().bottomRight() - QPoint(
            width + _MARGIN - 1, height + _MARGIN + _ABOVE_THE_NOTE
        )
        self.setGeometry(QRect(corner, QSize(width, height)))
        self.raise_()
        if self._is_pointed_at() and not (was_pointed_at and self._order[: len(before)] == before):
            self._steady_from = monotonic() + _TO_NOTICE

    def _is_pointed_at(self) -> bool:
        return self.isVisible() and self.rect().contains(self.mapFromGlobal(QCursor.pos()))

    def _is_steady(self) -> bool:
        return monotonic() >= self._steady_from

    def _toggle(self) -> None:
        self._is_folded = not self._is_folded
        self.refresh()

    def _name(self, who: str) -> str:
        return character(self._campaign, who).name

    def _questions(self) -> Iterator[_Matter]:
        desk = self._desk
        for question in (each for each in desk.questions if not each.is_own):
            waiting = question.waiting(self._campaign)
            skill = self._context.book.skill.get(next(iter(question.plans.values())).approach.skill or "")
            title = question.title or (skill.name if skill else "A check")
            names = {who: e.name for who in question.plans if (e := find_character(self._campaign, who))}
            # Those who have rolled keep their buttons, so that the others stay where they are.
            presses = [
                replace(
                    _press(
                        f"Roll for {name.split()[0]}",
                        partial(desk.answer, question, who, BY_APP),
                        f"Roll for {name}",
                    ),
                    enabled=who in waiting,
                )
                for who, name in names.items()
            ]
            if len(names) > 1 or not waiting:
                words = "Roll for the rest" if waiting else "Gather the rolls"
                presses.append(_press(words, partial(desk.finish, question), words))
            presses.append(_press("Withdraw", partial(desk.withdraw, question), f"Withdraw {title}"))
            said = f"{len(names) - len(waiting)} of {len(names)} rolled" + ", in secret" * question.is_secret
            yield _Matter(question.id, [strong(title), quiet(said, 12)], presses)

    def _wish(self, wish: Wish) -> _Matter:
        desk = self._desk
        presses = [
            _press(wish.verb, partial(desk.grant, wish), f"{wish.verb}: {wish.words}"),
            _press(
                "Not now" if wish.verb == "Apply" else "No",
                partial(desk.decline, wish),
                f"Decline: {wish.words}",
            ),
            *(_press(each.words, each.switch, each.words, each.is_on) for each in wish.ticks()),
        ]
        words: list[Run] = [strong(self._name(wish.who)), Words(wish.words), BREAK, quiet(wish.for_gm(), 12)]
        return _Matter((wish.who, wish.key), words, presses)

    def _race(self) -> Iterator[_Matter]:
        handed, now = self._desk.handed, current_race(self._campaign)
        if handed is None or not now or now.finished:
            return
        flown = flown_by(self._campaign, now, handed)

        def hand(at: int, anchor: QWidget) -> None:
            options = [Option(each.name, each.id) for each in party(self._campaign)]
            OptionList(anchor, options, lambda who: self._desk.hand_out_the_race(handed | {at: who}))

        rivals = (
            (at, e) for at, e in enumerate(now.scenario.field) if e.thrower not in ("", GM) and not e.is_pc
        )
        presses = [
            _Press(
                f"{e.name}: {self._name(flown[at]) if at in flown else 'which phone?'}",
                partial(hand, at),
                f"Hand {e.name}",
            )
            for at, e in rivals
        ]
        back = _press("Withdraw", partial(self._desk.hand_out_the_race, None), "Withdraw the race")
        said = "is on the phones" + ". A rival needs a player from the start." * (not presses)
        yield _Matter("race", [strong("The race"), quiet(said, 12)], [*presses, back])
