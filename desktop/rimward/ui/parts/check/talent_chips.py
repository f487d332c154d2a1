"""The chips beside a pool for all that is counted, offered or left to the GM."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from rimward.queries.checks import chance_with
from rimward.rules.checks.chips import Counted, counted_in
from rimward.rules.checks.modifier import Change
from rimward.rules.checks.ready import ReadyCheck
from rimward.rules.mechanisms.holdings import Named
from rimward.rules.mechanisms.offer_words import offer_words, price_words
from rimward.rules.mechanisms.offers import Offer
from rimward.rules.mechanisms.when import Moment
from rimward.rules.text import percent, shortened
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.layout import Flow, Repeater, column, scrolling
from rimward.ui.kit.widgets.lists import RunList
from rimward.ui.kit.widgets.messages import refusals
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.kit.widgets.runs import BREAK, Run, Words, quiet, strong
from rimward.ui.kit.widgets.text import Label, heading, set_tip
from rimward.ui.parts.check.draft import CheckDraft

# Beside the pool, and in the popover that has the rest.
_BESIDE, _MOST = 8, 200
_NAMES_SHOWN = 56
_TEXT_SHOWN = 1500
T = TypeVar("T")
_WHEN = {Moment.AFTER: "after the roll", Moment.HIT: "when hit", Moment.USE: "click to use it"}


def names_in_brief(names: Sequence[str]) -> str:
    """As many of the names as fit on a chip: `Swift, Quick Draw +3`."""
    names = list(dict.fromkeys(names))
    shown = max(sum(len(", ".join(names[: at + 1])) <= _NAMES_SHOWN for at in range(min(len(names), 12))), 1)
    return shortened(", ".join(names[:shown]), _NAMES_SHOWN) + (
        f" +{len(names) - shown}" if names[shown:] else ""
    )


class TalentChips:
    """Adds its chips to a `flow`. The first few are in view, and a chip opens the rest."""

    def __init__(self, draft: CheckDraft, flow: Flow, owner: QWidget, most: int = _BESIDE) -> None:
        self._draft, self._most = draft, most
        self._chips = Repeater(flow, lambda _: Chip(padding=8))
        self._chips.pair(range(min(most, _BESIDE)))
        self._rest = Chip(name="All that is counted or offered", padding=8, on_click=self._open_rest)
        self._later = Chip(name="Later", look=Look.FLAT, padding=5, on_click=self._open_later)
        self._by_hand = Chip(name="By hand", look=Look.FLAT, padding=5, on_click=self._open_by_hand)
        self._warning = Label(ink="bad", bold=True)
        for each in (self._rest, self._later, self._by_hand, self._warning):
            each.setParent(owner)
            if most == _BESIDE:
                flow.addWidget(each)

    def show(self) -> None:
        check, book = self._draft.check, self._draft.context.book
        has_setback = any(
            each.change is Change.SETBACK and each.amount for each in self._draft.to_roll.check.modifiers
        )
        # An offer that only removes Setback dice waits at the end until there are any.
        offers = sorted(
            check.brought.offers,
            key=lambda offer: (
                not has_setback and all(each.does is Change.REMOVE_SETBACK for each in offer.results)
            ),
        )
        every: list[Counted | Offer] = [*counted_in(check, book), *offers]
        if len(every) > self._most:
            # Neither kind may crowd the other out of view.
            room = max(self._most - len(offers), self._most // 2)
            every = [
                *every[: len(every) - len(offers)][:room],
                *offers,
                *every[: len(every) - len(offers)][room:],
            ]
        for chip, each in self._chips.pair(every[: self._most]):
            if isinstance(each, Counted):
                self._show_counted(chip, each)
            else:
                self._show_offer(chip, each)
        is_beside = self._most == _BESIDE
        self._rest.set_runs(f"{len(every) - self._most} more", quiet("▾"))
        self._rest.setVisible(is_beside and len(every) > self._most)
        later = [name for each in check.brought.later + check.brought.usable for name in each.names]
        for chip, word, names in (
            (self._later, "Later", later),
            (self._by_hand, "By hand", [each.name for each in check.brought.by_hand]),
        ):
            chip.setVisible(is_beside and bool(names))
            if names:
                chip.set_runs(quiet(word, 12), Words(names_in_brief(names), size=12), quiet("▾"))
        warnings = " ".join(check.in_hand.warnings) if check.in_hand else ""
        self._warning.setText(warnings)
        self._warning.setVisible(is_beside and bool(warnings))

    def _show_counted(self, chip: Chip, counted: Counted) -> None:
        source = counted.source
        ticked = source.id not in self._draft.plan.unticked
        chip.set_runs(
            "✓" if ticked else quiet("✕"), Words(source.label), quiet(shortened(counted.words, 48), 12)
        )
        chip.setAccessibleName(source.label)
        chip.set_chosen(ticked)
        set_tip(chip, "Leave it out of this check" if ticked else "Put it back into this check")
        chip.on_click = lambda: self._draft.change(unticked=self._draft.plan.unticked ^ {source.id})

    def _show_offer(self, chip: Chip, offer: Offer) -> None:
        """Shows what a click would cost and do. Clicks pay more, up to the ranks, and then leave it again."""
        context, draft = self._draft.context, self._draft
        times = min(draft.plan.times_taken(offer.id), offer.most)
        does = offer_words(offer, context.book, times or 1)
        shows_odds = not times and context.settings.now.show_odds
        chance = chance_with(context.campaign, draft.to_roll, offer, 1) if shows_odds else None
        terms = ", ".join(filter(None, [offer.situation, price_words(offer, times or 1)]))
        effect: Run = (
            Words(shortened(does, 36), size=12) if chance is None else strong(percent(chance), size=12)
        )
        chip.set_runs(
            "✓" if times else quiet("○"), Words(offer.label), quiet(shortened(terms, 40), 12), effect
        )
        chip.setAccessibleName(f"Offer {offer.label}")
        chip.set_chosen(bool(times))
        more = f"Each click pays once more, up to {offer.most} times." if offer.most > 1 else ""
        paying = "It is paid for on rolling." if offer.cost else ""
        set_tip(
            chip, "\n".join(filter(None, [does, terms.capitalize(), offer.holder.text[:400], more, paying]))
        )
        chip.on_click = lambda: draft.set_plan(draft.plan.with_taken(offer, (times + 1) % (offer.most + 1)))

    def _open_rest(self) -> None:
        popover, flow = Popover(self._rest), Flow()
        area = scrolling(column(flow, None))
        area.setFixedHeight(300)
        every = TalentChips(self._draft, flow, popover, _MOST)
        every.show()
        self._draft.changed.connect(every.show)
        popover.closed.connect(lambda: self._draft.changed.disconnect(every.show))
        popover.open(column(heading("Counted and offered"), area), width=680)

    def _open_by_hand(self) -> None:
        def describe(each: Named) -> list[Run]:
            text = each.text[:_TEXT_SHOWN] or "It has no text yet. Write one, or give it rules, on the sheet."
            return [strong(each.name), quiet(each.owner, 12), BREAK, quiet(text)]

        _open_list(
            self._by_hand, "Rimward does not act on these", self._draft.check.brought.by_hand, describe
        )

    def _open_later(self) -> None:
        # Late, as the Table starts without it.
        from rimward.ui.parts.check.picking import use_offer

        context, brought = self._draft.context, self._draft.check.brought

        def describe(each: Offer) -> list[Run]:
            terms = ", ".join(filter(None, [_WHEN.get(each.moment), each.situation, price_words(each)]))
            return [strong(each.label), quiet(terms, 12), BREAK, quiet(offer_words(each, context.book))]

        def pick(offer: Offer) -> None:
            if offer.moment is Moment.USE:
                use_offer(context, self._later, offer)

        _open_list(self._later, "Not for this pool", brought.later + brought.usable, describe, pick)


def _open_list(
    anchor: Chip,
    title: str,
    values: Sequence[T],
    describe: Callable[[T], list[Run]],
    on_pick: Callable[[T], object] = lambda _: None,
) -> None:
    popover = Popover(anchor)

    def picked(value: T) -> None:
        popover.close()
        with refusals(anchor):
            on_pick(value)

    rows = RunList(title, describe, picked, wrap=True)
    rows.set_values(values)
    rows.setFixedHeight(min(20 + 56 * len(values), 340))
    popover.open(column(heading(title), rows), width=480, focus=rows)


def show_waiting(chip: Chip, check: ReadyCheck) -> None:
    """Names what is offered or by hand on one chip, where a pool has no room for more beside it."""
    offered = [each.label for each in check.brought.offers]
    by_hand = [each.name for each in check.brought.by_hand]
    kinds = [
        (word, names_in_brief(names)) for word, names in (("Offered", offered), ("By hand", by_hand)) if names
    ]
    chip.setVisible(bool(kinds))
    chip.set_runs(*(run for word, names in kinds for run in (quiet(word, 11), Words(names, size=11))))
    set_tip(chip, "\n".join(f"{word}: {names}" for word, names in kinds))
