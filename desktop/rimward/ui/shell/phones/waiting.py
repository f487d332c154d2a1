"""The bar at the window's foot: the rolls that players still owe, and what they ask of the GM."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from time import monotonic
from typing import cast

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QBoxLayout, QWidget

from rimward.errors import Refusal
from rimward.frozen import frozen
from rimward.live.phones.desk import Desk
from rimward.live.phones.questions import AskedRoll
from rimward.live.phones.racing import flown_by
from rimward.live.phones.wishes import Wish
from rimward.queries.characters import character, find_character, party
from rimward.queries.checks import ready_check
from rimward.queries.races import current_race
from rimward.rules.checks.destiny import Side
from rimward.rules.race.scenario import GM
from rimward.rules.rolling.throwing import BY_APP
from rimward.rules.text import listed
from rimward.ui.kit.widgets.chip import HEIGHT, Chip
from rimward.ui.kit.widgets.layout import STRETCH, Flow, Repeater, boxed, column, row, scrolling
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.messages import keep_messages_above, refusals
from rimward.ui.kit.widgets.picker import Option, OptionList
from rimward.ui.kit.widgets.runs import Run, Words, pool_runs, quiet, strong, typeset
from rimward.ui.kit.widgets.surface import Strip
from rimward.ui.parts.context import Context

_GAP, _APART = 4, 12
# What the margins and a scroll bar take of the width.
_AROUND = 44
# Beyond these shares of the window, the matters scroll and their buttons wrap.
_TALLEST, _BUTTONS = 0.2, 0.6
# For so many seconds, a button that has come under the mouse is not what the GM meant to click.
_TO_NOTICE = 0.6


@frozen
class _Press:
    words: str
    run: Callable[[QWidget], object]
    name: str
    chosen: bool = False
    enabled: bool = True


@frozen
class _Matter:
    key: Hashable
    words: Sequence[Run]
    presses: Sequence[_Press]


_NOTHING = _Matter("", [quiet("Rolls that you ask for, and what players ask of you, wait here.", 12)], ())


def _press(words: str, run: Callable[[], object], name: str, chosen: bool = False) -> _Press:
    return _Press(words, lambda _: run(), name, chosen)


class _MatterRow(QWidget):
    def __init__(self, is_steady: Callable[[], bool]) -> None:
        super().__init__()
        self._is_steady = is_steady
        self._words, self._flow = Line(wrap=True), Flow(gap=_GAP)
        self._buttons = boxed(self._flow)
        self.setLayout(row((self._words, 1), self._buttons, gap=_APART))
        self._chips = Repeater(self._flow, lambda _: Chip(padding=8))

    def show_matter(self, matter: _Matter, room: int) -> None:
        self._words.set_runs(*matter.words)
        for chip, each in self._chips.pair(matter.presses):
            chip.set_runs(each.words)
            chip.setAccessibleName(each.name)
            chip.set_chosen(each.chosen)
            chip.setEnabled(each.enabled)
            chip.on_click = partial(self._run, each, chip)
        wanted = sum(each.sizeHint().width() + _GAP for each in self._chips.shown) - _GAP
        width = max(min(wanted, int(room * _BUTTONS)), 0)
        self._buttons.setFixedWidth(width)
        # Worked out here, as the layouts would measure a row that is new or has grown as it was.
        self._flow.invalidate()
        words = self._words.heightForWidth(room - width - _APART)
        self.setFixedHeight(max(HEIGHT, words, self._flow.heightForWidth(width)))

    def _run(self, press: _Press, chip: Chip) -> None:
        if self._is_steady():
            press.run(chip)


class WaitingBar(Strip):
    """Lies below the screens while the phones are on. It keeps one line when empty, so that they stay put."""

    def __init__(self, context: Context, desk: Desk, over: QWidget) -> None:
        super().__init__("bar", "line", head=1)
        rows = column(gap=_GAP)
        self._area, self._title = scrolling(column(STRETCH, rows, gap=0)), Line()
        self._title.setFixedSize(typeset((strong("Waiting: 99", size=12),)).size.width(), HEIGHT)
        self.setLayout(layout := row(column(STRETCH, self._title, gap=0), (self._area, 1)))
        layout.setContentsMargins(12, 2, 12, 3)
        self.setAccessibleName("On the phones")
        cast(QBoxLayout, over.layout()).addWidget(self)
        self._context, self._desk, self._campaign, self._over = context, desk, context.campaign, over
        self._rows = Repeater(rows, lambda _: _MatterRow(self._is_steady))
        # The matters on view, oldest first.
        self._order: list[Hashable] = []
        self._steady_from = 0.0
        bar = self._area.verticalScrollBar()
        bar.rangeChanged.connect(lambda _, foot: bar.setValue(foot))
        self._soon = QTimer(self)
        self._soon.setSingleShot(True)
        self._soon.timeout.connect(self.refresh)
        for signal in (context.phones_changed, context.presenter.released, context.offer_changed):
            signal.connect(self._soon.start)
        over.installEventFilter(self)
        self._show([])

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() is QEvent.Type.Resize:
            self._soon.start()
        return False

    def refresh(self) -> None:
        if self._context.presenter.is_holding:
            return
        with refusals(self._over, unasked=True):
            self._desk.gather_what_is_due()
            if not self._context.presenter.is_holding:
                self._show([*self._race(), *self._questions(), *map(self._wish, self._desk.wishes)])

    def _show(self, matters: Sequence[_Matter]) -> None:
        """The oldest is at the foot, so that a new one moves no button from under the mouse."""
        by_key, before, was_pointed_at = {e.key: e for e in matters}, self._order, self._is_pointed_at()
        self._order = [key for key in dict.fromkeys([*before, *by_key]) if key in by_key]
        width = self._over.width() - self._title.width() - _AROUND
        for each, matter in self._rows.pair([by_key[key] for key in reversed(self._order)] or [_NOTHING]):
            each.show_matter(matter, width)
        self._title.set_runs(
            strong(f"Waiting: {len(matters)}", "accent_text", 12) if matters else quiet("Phones", 12)
        )
        height = sum(each.height() + _GAP for each in self._rows.shown) - _GAP
        self._area.setFixedHeight(min(height, max(int(self._over.height() * _TALLEST), HEIGHT)))
        if layout := self._over.layout():
            layout.activate()
        keep_messages_above(self.window(), self.height())
        if self._is_pointed_at() and not (was_pointed_at and self._order[: len(before)] == before):
            self._steady_from = monotonic() + _TO_NOTICE

    def _is_pointed_at(self) -> bool:
        return self.isVisible() and self.rect().contains(self.mapFromGlobal(QCursor.pos()))

    def _is_steady(self) -> bool:
        return monotonic() >= self._steady_from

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
            said: list[Run] = [quiet(f"{len(names) - len(waiting)} of {len(names)} rolled", 12)]
            if len(names) == 1 and waiting and not question.pool:
                said = self._as_it_stands(question, waiting[0])
            elif question.task:
                said.insert(0, Words(question.task))
            yield _Matter(
                question.id, [strong(title), *said, quiet("in secret" * question.is_secret, 12)], presses
            )

    def _as_it_stands(self, question: AskedRoll, who: str) -> list[Run]:
        """The pool with the help, talents and Destiny that its player has taken."""
        runs: list[Run] = [self._name(who)]
        with suppress(Refusal):
            check = ready_check(self._campaign, self._desk.plan_of(question, who))
            taken = [*check.helped_by, *["Destiny"] * (Side.LIGHT in check.plan.destiny)]
            runs += [*pool_runs(check.pools[0].pool, 14), quiet(f"with {listed(taken)}" if taken else "", 12)]
        return runs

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
        words: list[Run] = [strong(self._name(wish.who)), Words(wish.words), quiet(wish.for_gm(), 12)]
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
