"""Asking whom a talent falls on, and using one outside a check."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from rimward.operations.offers import use
from rimward.operations.stand_ins import in_play
from rimward.queries.offers import likely_picks, needs_a_pick, plan_of
from rimward.rules.mechanisms.does import TO_A_VEHICLE
from rimward.rules.mechanisms.offer_words import offer_words, price_words
from rimward.rules.mechanisms.offers import Offer
from rimward.rules.mechanisms.rule import Whom
from rimward.rules.text import counted
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.layout import STRETCH, Flow, Repeater, column, row
from rimward.ui.kit.widgets.picker import Option, OptionList
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.kit.widgets.runs import quiet
from rimward.ui.kit.widgets.text import Label
from rimward.ui.parts.check.options import character_options
from rimward.ui.parts.context import Context


def use_offer(context: Context, anchor: QWidget, offer: Offer) -> None:
    """Uses what a talent offers, asking how much to pay and for whom where there is a choice.

    One that is a check starts that check.
    """
    starts_a_check = all(each.rule.whom is Whom.OWNER for each in offer.results)
    if starts_a_check and (plan := plan_of(context.campaign, offer)):
        context.check_wanted.emit(plan)
        return

    def pay(times: int) -> None:
        go = partial(use, context.campaign, offer.owner, offer.id, times)
        if needs_a_pick(offer):
            ask_whom(context, anchor, offer, go)
        else:
            go()

    if offer.most == 1:
        pay(1)
        return
    amounts = range(1, offer.most + 1)
    OptionList(
        anchor,
        [Option(price_words(offer, n), n, [quiet(offer_words(offer, context.book, n), 12)]) for n in amounts],
        pay,
    )


def ask_whom(
    context: Context, anchor: QWidget, offer: Offer, then: Callable[[Sequence[str]], object]
) -> None:
    """Asks whom an offer falls on, and calls `then` with their ids."""
    likely = [Option(each.name, each.id) for each in likely_picks(context.campaign, offer)]
    if offer.result(*TO_A_VEHICLE):
        OptionList(anchor, likely, lambda one: then([one]))
        return
    others = character_options(context, [each.value for each in likely], stock=True)

    def with_copies(picked: Sequence[str]) -> None:
        then([in_play(context.campaign, each) for each in picked])

    if offer.people == 1:
        OptionList(anchor, likely + others, lambda one: with_copies([one]))
    else:
        _Several(context, anchor, offer, likely, others, with_copies)


class _Several(Popover):
    """Chips to tick. The rule's number is a hint, which the GM may pass."""

    def __init__(
        self,
        context: Context,
        anchor: QWidget,
        offer: Offer,
        likely: list[Option[str]],
        others: list[Option[str]],
        then: Callable[[Sequence[str]], object],
    ) -> None:
        super().__init__(anchor)
        self._shown, self._others, self._people = likely, others, offer.people
        self._picked: list[str] = []
        self._else: Chip = Chip("Somebody else", quiet("▾"), on_click=self._ask)
        self._apply = Chip(
            name="Apply", look=Look.PRIMARY, on_click=self.then_close(lambda: then(self._picked))
        )
        self._hint, flow = Label(ink="quiet"), Flow()
        self._chips = Repeater(flow, lambda _: Chip())
        self._show()
        words = Label(offer_words(offer, context.book), ink="quiet", wrap=True)
        foot = row(self._else, self._hint, STRETCH, self._apply)
        self.open(column(Label(offer.label, size=15, bold=True), words, flow, foot), width=460)

    def _ask(self) -> None:
        OptionList(self._else, [each for each in self._others if each not in self._shown], self._add)

    def _add(self, who: str) -> None:
        self._shown += [each for each in self._others if each.value == who]
        self._toggle(who)

    def _toggle(self, who: str) -> None:
        self._picked = (
            [each for each in self._picked if each != who] if who in self._picked else [*self._picked, who]
        )
        self._show()
        self.fit()

    def _show(self) -> None:
        for chip, each in self._chips.pair(self._shown):
            chip.set_runs(each.label)
            chip.set_chosen(each.value in self._picked)
            chip.on_click = partial(self._toggle, each.value)
        self._apply.set_runs(f"Apply to {len(self._picked)}")
        is_over = self._people is not None and len(self._picked) > self._people
        self._hint.setText(
            "" if self._people is None else f"The rule allows {counted(self._people, 'person', 'people')}"
        )
        self._hint.set_ink("bad" if is_over else "quiet")
