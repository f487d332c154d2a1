"""A chip for each thing that a check counts or offers."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from rimward.queries.checks import chance_with
from rimward.rules.checks.chips import Counted, counted_in
from rimward.rules.checks.modifier import Change
from rimward.rules.checks.plan import CheckPlan
from rimward.rules.mechanisms.offer_words import brief_terms, offer_words, price_words
from rimward.rules.mechanisms.offers import Offer
from rimward.rules.mechanisms.when import Fact, Moment
from rimward.rules.text import percent, shortened
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.layout import Flow, Repeater
from rimward.ui.kit.widgets.runs import Run, Words, quiet, strong
from rimward.ui.kit.widgets.text import set_tip
from rimward.ui.parts.check.draft import CheckDraft


def _new_chip(_: int) -> Chip:
    chip = Chip(padding=8)
    chip.left_aligned = True
    return chip


def _label(choice: Counted | Offer) -> str:
    return choice.source.label if isinstance(choice, Counted) else choice.label


class ChoiceChips(QObject):
    """Keeps at `most` so many chips in a `flow`, at its end or `before` one of its widgets."""

    def __init__(self, draft: CheckDraft, flow: Flow, most: int, before: QWidget | None = None) -> None:
        super().__init__(flow)
        self._draft, self._most = draft, most
        self._placed_for: CheckPlan | None = None
        self._places: dict[str, tuple[bool, bool]] = {}
        self._chips = Repeater(flow, _new_chip, before)

    def show(self, fits: Callable[[Mapping[QWidget, bool], list[str]], bool] | None = None) -> list[str]:
        """Shows as many as it may, and gives the names of the rest.

        More are left out until it `fits`, which is told which chips would show, and those names.
        """
        counted, offers = counted_in(self._draft.check, self._draft.context.book), self._offers()
        # Neither kind may crowd the other out of view.
        room = max(self._most - len(offers), self._most // 2)
        every: list[Counted | Offer] = [*counted[:room], *offers, *counted[room:]]
        in_view = self._chips.pair(every[: self._most], show=False)
        for chip, each in in_view:
            if isinstance(each, Counted):
                self._show_counted(chip, each)
            else:
                self._show_offer(chip, each)
        rest = [_label(each) for each in every[self._most :]]
        shown: dict[QWidget, bool] = {chip: True for chip, _ in in_view}
        # What is counted needs no click, and is the least missed.
        by_need = sorted(in_view, key=lambda pair: isinstance(pair[1], Counted))
        for chip, each in reversed(by_need):
            if not fits or fits(shown, rest):
                break
            shown[chip], rest = False, [_label(each), *rest]
        for widget, is_shown in shown.items():
            if widget.parentWidget():
                widget.setVisible(is_shown)
        return rest

    def _offers(self) -> list[Offer]:
        """The other side's first, as those are the easiest to forget.

        Last come any with no Setback to remove.
        """
        modifiers = self._draft.to_roll.check.modifiers
        has_setback = any(each.change is Change.SETBACK and each.amount for each in modifiers)

        def place(offer: Offer) -> tuple[bool, bool]:
            is_idle = not has_setback and all(each.does is Change.REMOVE_SETBACK for each in offer.results)
            return is_idle, offer.moment is not Moment.AGAINST

        # A tick may bring or remove a Setback, and must not shuffle the chips under the pointer.
        if (unticked := replace(self._draft.plan, unticked=frozenset(), taken=())) != self._placed_for:
            self._placed_for, self._places = unticked, {}
        offers = self._draft.check.brought.offers
        return sorted(offers, key=lambda offer: self._places.setdefault(offer.id, place(offer)))

    def _show_counted(self, chip: Chip, counted: Counted) -> None:
        source = counted.source
        ticked = source.id not in self._draft.plan.unticked
        words = Words(source.label), quiet(shortened(counted.words, 36), 12)
        chip.set_runs("✓" if ticked else quiet("✕"), *words)
        chip.hold_room_for(("✓", *words), ("✕", *words))
        chip.setAccessibleName(source.label)
        chip.set_chosen(ticked)
        set_tip(chip, "Leave it out of this check" if ticked else "Put it back into this check")
        chip.on_click = lambda: self._draft.change(unticked=self._draft.plan.unticked ^ {source.id})

    def _offer_runs(self, offer: Offer, times: int, chance: float | None) -> tuple[Run, ...]:
        does = offer_words(offer, self._draft.context.book, times or 1)
        return (
            "✓" if times else quiet("○"),
            Words(offer.label),
            quiet(shortened(brief_terms(offer, times or 1), 30), 12),
            Words(shortened(does, 26), size=12) if chance is None else strong(percent(chance), size=12),
        )

    def _show_offer(self, chip: Chip, offer: Offer) -> None:
        """Shows what a click would cost and do. Clicks pay more, up to the ranks, and then leave it again."""
        context, draft = self._draft.context, self._draft
        times = min(draft.plan.times_taken(offer.id), offer.most)
        does = offer_words(offer, context.book, times or 1)
        # Nobody fails initiative.
        has_odds = context.settings.now.show_odds and Fact.INITIATIVE not in draft.plan.facts
        chance = chance_with(context.campaign, draft.to_roll, offer, 1) if has_odds and not times else None
        terms = ", ".join(filter(None, [offer.situation, price_words(offer, times or 1)]))
        chip.set_runs(*self._offer_runs(offer, times, chance))
        # Until it is ticked, the odds take the place of what it does.
        counts = {1, min(2, offer.most), offer.most}
        chip.hold_room_for(
            self._offer_runs(offer, 0, 1.0 if has_odds else None),
            *(self._offer_runs(offer, each, None) for each in sorted(counts)),
        )
        chip.setAccessibleName(f"Offer {offer.label}")
        chip.set_chosen(bool(times))
        more = f"Each click pays once more, up to {offer.most} times." if offer.most > 1 else ""
        paying = "It is paid for on rolling." if offer.cost else ""
        set_tip(
            chip, "\n".join(filter(None, [does, terms.capitalize(), offer.holder.text[:400], more, paying]))
        )
        chip.on_click = lambda: draft.set_plan(draft.plan.with_taken(offer, (times + 1) % (offer.most + 1)))
