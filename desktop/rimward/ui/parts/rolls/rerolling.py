"""Taking a talent's reroll, in the app or with real dice."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from rimward.operations.offers import reroll, rerollable
from rimward.rules.log import Entry
from rimward.rules.mechanisms.does import Does
from rimward.rules.mechanisms.offer_words import offer_words, price_words
from rimward.rules.mechanisms.offers import Offer
from rimward.rules.rolling.throwing import Throwing
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.layout import STRETCH, Flow, column, row
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.kit.widgets.runs import Glyph
from rimward.ui.kit.widgets.text import Label
from rimward.ui.parts.check.real_dice import RealDice, Roller
from rimward.ui.parts.context import Context
from rimward.ui.parts.rolls.amend import face_runs


class Rerolling(Popover):
    def __init__(
        self,
        context: Context,
        anchor: QWidget,
        entry: Entry,
        who: int,
        offer: Offer,
        present: Callable[[Callable[[], Entry]], object],
    ) -> None:
        super().__init__(anchor)
        assert entry.record
        self._roller = entry.record.attempts[who]
        self._store = partial(reroll, context.campaign, entry.id, who, offer.id)
        roll, some = self._roller.roll, offer.result(Does.REROLL_DICE)
        self._dice = {
            at: Chip(
                Glyph(roll.pool.dice[at], 18),
                *face_runs(roll.pool.dice[at].faces[roll.faces[at] or 0]),
                name=f"Die {at + 1}",
                on_click=partial(self._toggle, at),
            )
            for at in (rerollable(roll) if some else ())
        }

        def throw() -> None:
            chosen = [at for at, chip in self._dice.items() if chip.isChecked()]
            # Of several rollers, or several dice, the others must not be seen to roll again.
            shown = (
                present if not some and len(entry.record.attempts if entry.record else ()) == 1 else _unseen
            )
            shown(partial(self._store, chosen))

        go = Chip("Reroll", look=Look.PRIMARY, on_click=self.then_close(throw))
        go.setEnabled(bool(self._dice) or not some)
        real = Chip("Real dice", tip="Enter what the whole pool shows now", on_click=self._enter)
        words = ": ".join(filter(None, [offer_words(offer, context.book), price_words(offer)]))
        title = Label(offer.label, size=15, bold=True)
        parts = (
            title,
            Label(words, ink="quiet", wrap=True),
            Flow(*self._dice.values()),
            row(STRETCH, real, go),
        )
        self.open(column(*parts), width=400, focus=go)

    def _toggle(self, at: int) -> None:
        self._dice[at].set_chosen(not self._dice[at].isChecked())

    def _enter(self) -> None:
        store = self._store

        def record(throwing: Throwing) -> None:
            store(real=throwing.real[0] or "")

        self.close()
        RealDice(
            self._anchor, [Roller(self._roller.name, self._roller.roll.pool)], record, may_go_unrecorded=False
        )


def _unseen(store: Callable[[], Entry]) -> None:
    store()
