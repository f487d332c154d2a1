"""What talents and powers offer once the dice have landed."""

from collections.abc import Callable
from functools import partial
from operator import call

from PySide6.QtWidgets import QWidget

from rimward.queries.offers import AfterOffer, needs_a_pick, offers_after
from rimward.rules.log import Entry
from rimward.rules.mechanisms.does import Does
from rimward.rules.mechanisms.offer_words import brief_terms, offer_words
from rimward.rules.text import shortened
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.layout import Flow, Repeater
from rimward.ui.kit.widgets.picker import Option, OptionList
from rimward.ui.kit.widgets.runs import Run, Words, quiet, strong, symbol_runs
from rimward.ui.kit.widgets.text import set_tip
from rimward.ui.parts.context import Context

_SHOWN = 5


class AfterOffers(QWidget):
    """A chip for each offer. `present` shows the dice of a reroll, where they can be shown."""

    def __init__(self, context: Context, present: Callable[[Callable[[], Entry]], object] = call) -> None:
        super().__init__()
        self._context, self._present = context, present
        self._entry: Entry | None = None
        self._found: list[tuple[int, AfterOffer]] = []
        flow = Flow(gap=4)
        self.setLayout(flow)
        self._chips = Repeater(flow, lambda _: Chip(padding=7))
        self._chips.pair(range(_SHOWN))
        self._more = Chip(
            "More", quiet("▾"), name="More that talents offer", padding=7, on_click=self._open_rest
        )
        flow.addWidget(self._more)
        self.hide()

    def show_entry(self, entry: Entry | None) -> None:
        self._entry, record = entry, entry.record if entry else None
        rollers = range(len(record.attempts)) if record else ()
        self._found = [
            (who, each)
            for who in rollers
            if record
            for each in offers_after(self._context.campaign, record, who)
        ]
        for chip, (who, each) in self._chips.pair(self._found[:_SHOWN]):
            chip.set_runs(
                *symbol_runs(each.symbols, 13),
                strong(self._label(who, each), "accent_text"),
                *self._terms(each),
            )
            chip.setAccessibleName(
                ": ".join(filter(None, [f"Take {self._label(who, each)}", self._does(each)]))
            )
            set_tip(
                chip,
                "\n".join(filter(None, [self._does(each), self._price(each), each.offer.holder.text[:400]])),
            )
            chip.on_click = partial(self._take, chip, who, each)
        self._more.setVisible(len(self._found) > _SHOWN)
        self.setVisible(bool(self._found))

    def _label(self, who: int, option: AfterOffer) -> str:
        assert self._entry
        assert self._entry.record
        attempts = self._entry.record.attempts
        return (f"{shortened(attempts[who].name, 16)}: " if attempts[1:] else "") + option.offer.label

    def _does(self, option: AfterOffer) -> str:
        return offer_words(option.offer, self._context.book)

    def _price(self, option: AfterOffer) -> str:
        strain = option.symbols.count(option.pip.cost) * option.pip.strain if option.pip else 0
        paid = f"{strain} strain" * bool(strain), f"{option.conflict} Conflict" * bool(option.conflict)
        flip = f"a {option.flips} Destiny point" if option.flips else ""
        rest = brief_terms(option.offer)
        return ", ".join(filter(None, [rest, *paid, flip]))

    def _terms(self, option: AfterOffer) -> list[Run]:
        return [
            Words(shortened(self._does(option), 34), size=12),
            quiet(shortened(self._price(option), 44), 12),
        ]

    def _open_rest(self) -> None:
        rest = self._found[_SHOWN:]
        options = [
            Option(self._label(*each), each, [*symbol_runs(each[1].symbols), *self._terms(each[1])])
            for each in rest
        ]
        OptionList(self._more, options, lambda each: self._take(self._more, *each))

    def _take(self, anchor: QWidget, who: int, option: AfterOffer) -> None:
        # Late, as the Table starts without them.
        from rimward.operations.offers import take
        from rimward.ui.parts.check.picking import ask_whom
        from rimward.ui.parts.rolls.rerolling import Rerolling

        entry, offer = self._entry, option.offer
        assert entry
        assert entry.record
        go = partial(take, self._context.campaign, entry.id, who, offer.id)
        if offer.result(Does.REROLL, Does.REROLL_DICE):
            Rerolling(self._context, anchor, entry, who, offer, self._present)
        elif needs_a_pick(offer, entry.record.attempts[who]):
            ask_whom(self._context, anchor, offer, go)
        else:
            go()
