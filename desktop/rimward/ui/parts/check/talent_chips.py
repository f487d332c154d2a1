"""The chips beside a pool for all that is counted, offered or left to the GM."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.checks.ready import ReadyCheck
from rimward.rules.mechanisms.holdings import Named
from rimward.rules.mechanisms.offer_words import offer_words, price_words
from rimward.rules.mechanisms.offers import Offer
from rimward.rules.mechanisms.when import Moment
from rimward.rules.text import counted, shortened
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.layout import Flow, boxed, column, scrolling
from rimward.ui.kit.widgets.lists import RunList
from rimward.ui.kit.widgets.messages import refusals
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.kit.widgets.prose import prose_runs
from rimward.ui.kit.widgets.runs import BREAK, Run, Words, quiet, strong
from rimward.ui.kit.widgets.text import Label, heading, set_tip
from rimward.ui.parts.check.choice_chips import ChoiceChips
from rimward.ui.parts.check.draft import CheckDraft
from rimward.ui.parts.context import Context

# Beside the pool, and in the popover that has the rest.
_BESIDE, _MOST = 7, 200
_NAMES_SHOWN, _NAMES_CRAMPED = 44, 24
_TEXT_SHOWN = 1500
T = TypeVar("T")
_WHEN = {Moment.AFTER: "after the roll", Moment.HIT: "when hit"}


def names_in_brief(names: Sequence[str], room: int = _NAMES_SHOWN) -> str:
    """As many of the names as fit on a chip: `Swift, Quick Draw, 3 more`."""
    names = list(dict.fromkeys(names))
    room -= len("more ") * (len(", ".join(names)) > room and len(names) > 1)
    shown = max(sum(len(", ".join(names[: at + 1])) <= room for at in range(min(len(names), 12))), 1)
    return shortened(", ".join(names[:shown]), room) + (
        f", {len(names) - shown} more" if names[shown:] else ""
    )


def _name_on(chip: Chip, word: str, names: Sequence[str], room: int) -> None:
    chip.setVisible(bool(names))
    if names:
        chip.set_runs(*_named(word, names, room))


def _named(word: str, names: Sequence[str], room: int) -> tuple[Words, ...]:
    return quiet(word, 12), Words(names_in_brief(names, room), size=12), quiet("▾")


class TalentChips:
    """Adds its chips to a `flow`. The first few are in view, and a chip opens the rest."""

    def __init__(self, draft: CheckDraft, flow: Flow) -> None:
        self._rest = Chip(name="All that is counted or offered", padding=8, on_click=self._open_rest)
        self._later = Chip(name="Later", look=Look.FLAT, padding=5, on_click=self._open_later)
        self._by_hand = Chip(name="By hand", look=Look.FLAT, padding=5, on_click=self._open_by_hand)
        self._warning = Label(ink="bad", bold=True)
        for each in (self._rest, self._later, self._by_hand, self._warning):
            flow.addWidget(each)
        self._draft, self._choices = draft, ChoiceChips(draft, flow, _BESIDE, self._rest)

    def show(self, fits: Callable[[Mapping[QWidget, bool]], bool] | None = None) -> None:
        """Call it only once the flow is on a widget. Chips go behind Also until the flow `fits`."""
        check, room = self._draft.check, _NAMES_CRAMPED if fits else _NAMES_SHOWN
        later = [name for each in check.brought.later + check.brought.usable for name in each.names]
        _name_on(self._later, "Later", later, room)
        _name_on(self._by_hand, "By hand", [each.name for each in check.brought.by_hand], room)
        warnings = " ".join(check.in_hand.warnings) if check.in_hand else ""
        self._warning.setText(warnings)
        self._warning.setVisible(bool(warnings))

        def fits_with(chips: Mapping[QWidget, bool], rest: list[str]) -> bool:
            self._rest.set_runs(*_named("Also", rest, room))
            return not fits or fits({**chips, self._rest: bool(rest)})

        _name_on(self._rest, "Also", self._choices.show(fits_with if fits else None), room)

    def _open_rest(self) -> None:
        popover, flow = Popover(self._rest), Flow()
        area = scrolling(column(flow, None))
        area.setFixedHeight(300)
        every = ChoiceChips(self._draft, flow, _MOST)
        every.show()
        self._draft.changed.connect(every.show)
        popover.open(column(heading("Counted and offered"), area), width=680)

    def _open_by_hand(self) -> None:
        def describe(each: Named) -> list[Run]:
            text = each.text[:_TEXT_SHOWN] or "It has no text yet. Write one, or give it rules, on the sheet."
            return [strong(each.name), quiet(each.owner, 12), *prose_runs(text, "quiet")]

        _open_list(
            self._by_hand, "Rimward does not act on these", self._draft.check.brought.by_hand, describe
        )

    def _open_later(self) -> None:
        # Late, as the Table starts without it.
        from rimward.ui.parts.check.picking import use_offer

        context, brought = self._draft.context, self._draft.check.brought

        def describe(each: Offer) -> list[Run]:
            when = "click to use it" if each in brought.usable else _WHEN.get(each.moment)
            terms = ", ".join(filter(None, [when, each.situation, price_words(each)]))
            return [strong(each.label), quiet(terms, 12), BREAK, quiet(offer_words(each, context.book))]

        def pick(offer: Offer) -> None:
            if offer in brought.usable:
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


class TalentsChip(Chip):
    """One chip for all that a check offers or leaves by hand, in a list of rollers. A click opens them."""

    def __init__(
        self, context: Context, on_change: Callable[[CheckPlan], object], *, as_a_count: bool = False
    ) -> None:
        super().__init__(look=Look.FLAT, padding=3, on_click=self._open)
        self._context, self._on_change = context, on_change
        self._plan, self._as_a_count = CheckPlan(Approach("")), as_a_count

    def show_check(self, check: ReadyCheck) -> None:
        """Call it only once the chip is on a widget."""
        self._plan = check.plan
        offered, by_hand = [each.label for each in check.brought.offers], check.brought.by_hand
        show_waiting(self, check, as_a_count=True)
        if offered and not self._as_a_count:
            taken = [each.label for each, _ in check.taken]
            self.set_runs(
                "✓" if taken else quiet("○"), Words(shortened(names_in_brief(taken or offered), 22), size=12)
            )
        elif by_hand and not self._as_a_count:
            self.set_runs(quiet(f"{len(by_hand)} by hand", 12))
        self.setAccessibleName(f"Talents of {check.leader.name}")
        self.set_chosen(bool(check.taken))
        # A flat chip that can be chosen is grey until it is, which would hide an offer.
        self.setCheckable(bool(check.taken))

    def _open(self) -> None:
        popover, flow = Popover(self), Flow()
        draft = CheckDraft(self._context, self._plan, popover, offers=False)
        chips, holder = TalentChips(draft, flow), boxed(flow)
        chips.show()
        draft.changed.connect(chips.show)
        draft.changed.connect(lambda: self._on_change(draft.plan))
        popover.open(column(holder), width=460)


def show_waiting(chip: Chip, check: ReadyCheck, *, as_a_count: bool = False) -> None:
    """Names what is offered or by hand on one chip, where a pool has no room for more beside it."""
    offered = [each.label for each in check.brought.offers]
    by_hand = [each.name for each in check.brought.by_hand]
    kinds = [
        (word, names_in_brief(names)) for word, names in (("Offered", offered), ("By hand", by_hand)) if names
    ]
    chip.setVisible(bool(kinds))
    if not kinds:
        return
    if as_a_count:
        # Those by hand would drown the few that can change this roll.
        chip.set_runs(
            Words(counted(len(offered), "offer"), "accent_text", size=11)
            if offered
            else quiet(f"{len(by_hand)} by hand", 11)
        )
    else:
        chip.set_runs(*(run for word, names in kinds for run in (quiet(word, 11), Words(names, size=11))))
    set_tip(chip, "\n".join(f"{word}: {names}" for word, names in kinds))
