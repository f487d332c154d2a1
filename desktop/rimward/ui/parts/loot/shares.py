"""A row for each lot of goods, in which the GM says who gets how many."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from rimward.errors import Refusal
from rimward.operations.loot import transfer
from rimward.queries.library import catalogue
from rimward.queries.loot import find_holder, share_words, those_who_came
from rimward.rules.characters.credits import MAX_CREDITS
from rimward.rules.characters.item import Repair
from rimward.rules.loot.goods import MOST_IN_A_PILE
from rimward.rules.loot.notes import notes_on
from rimward.rules.loot.sharing import Goes, Portion, divided, recounted, transfers
from rimward.rules.loot.stash import PARTY_STASH
from rimward.rules.text import shortened
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.fields import commit_typing
from rimward.ui.kit.widgets.layout import STRETCH, Repeater, column, row, scrolling
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.messages import current_message
from rimward.ui.kit.widgets.pager import Pager
from rimward.ui.kit.widgets.picker import Picker
from rimward.ui.kit.widgets.ruled import Ruled
from rimward.ui.kit.widgets.runs import BREAK, Run, Words, quiet, strong
from rimward.ui.kit.widgets.stepper import Stepper
from rimward.ui.kit.widgets.text import Label, set_tip
from rimward.ui.parts.context import Context
from rimward.ui.parts.editors.words import description, dotted, summary
from rimward.ui.parts.loot.options import staying, taker_options

ROW_HEIGHT = 48
_TAKER_WIDTH = 190


def take_typing(form: QWidget) -> None:
    """Takes the numbers that are being typed. If one is refused, the one before must not go in its place."""
    commit_typing(form)
    if refused := current_message(form):
        raise Refusal(refused)


class Shares(QWidget):
    """Goods and where each is to go. Nothing is stored until `hand_out`."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context
        self.portions: list[Portion] = []
        self.giver: str | None = None
        self._with_notes = False
        # The places among the portions of those on view.
        self._page: Sequence[int] = ()
        self._all = Picker("All to", lambda: taker_options(context, self.giver), self._send_all)
        tip = "Without it, the party gets the library's description, and your own is kept in the log for you"
        self._notes = Chip(name="With your notes", tip=tip, on_click=self._toggle_notes)
        self._pager, self._empty = Pager("goods", self._show), Label(ink="quiet", wrap=True)
        rows = column(gap=0)
        self.area = scrolling(column(self._empty, rows, STRETCH, gap=0))
        self.setLayout(column((self.area, 1), row(self._notes, self._pager, STRETCH, self._all), gap=4))
        self._rows = Repeater(rows, lambda at: _Row(self, at))

    def offer(self, portions: Sequence[Portion], giver: str | None = None, *, empty: str = "") -> None:
        self.portions, self.giver = list(portions), giver
        self._empty.setText(empty)
        self._show()

    def hand_out(self, reason: str = "", then: Callable[[], object] | None = None) -> str:
        """Moves the goods as one undo step, and gives what the log says of it."""
        take_typing(self)
        campaign = self.context.campaign
        moves = transfers(self.portions, those_who_came(campaign))
        with_notes = self._with_notes and not self._notes.isHidden()
        entries = transfer(campaign, moves, reason, with_notes=with_notes, then=then)
        self._with_notes = False
        return shortened(" ".join(each.text for each in entries), 300)

    def _show(self) -> None:
        self._page = self._pager.page_of(range(len(self.portions)))
        for each, at in self._rows.pair(self._page):
            each.set_value(self.portions[at])
        self._empty.setVisible(not self.portions)
        self._all.setVisible(len(self.portions) > 1)
        self._notes.setVisible(any(map(self.notes_on, self.portions)))
        self._notes.set_ticked(self._with_notes, "With your notes")

    def notes_on(self, portion: Portion) -> str:
        """The GM's text on an item that is not the party's yet."""
        campaign, goods = self.context.campaign, portion.goods
        giver = find_holder(campaign, goods.giver) if goods.giver else None
        is_known = giver and giver.is_the_partys
        return notes_on(goods.item, catalogue(campaign)) if goods.item and not is_known else ""

    def _toggle_notes(self) -> None:
        self._with_notes = not self._with_notes
        self._show()

    def _send_all(self, to: str | Goes) -> None:
        commit_typing(self)
        self.portions = [replace(each, to=to) for each in self.portions]
        self._show()

    @property
    def _rest_to(self) -> str | Goes:
        return Goes.NOWHERE if self.giver else PARTY_STASH

    def at(self, place: int) -> Portion:
        return self.portions[self._page[place]]

    def send(self, place: int, to: str | Goes) -> None:
        commit_typing(self)
        self.portions[self._page[place]] = replace(self.at(place), to=to)
        self._show()

    def recount(self, place: int, count: int) -> None:
        self.portions = recounted(self.portions, self._page[place], count, self._rest_to)
        self._show()

    def divide(self, place: int) -> None:
        self.portions = divided(self.portions, self._page[place], self._rest_to)
        self._show()


class _Row(Ruled):
    def __init__(self, shares: Shares, place: int) -> None:
        super().__init__()
        self._shares, context = shares, shares.context
        self._about = Line()
        self._credits, self._items = (
            Stepper(
                name="How many",
                low=1,
                high=most,
                on_change=lambda n: shares.recount(place, n),
                written="{:,}".format,
            )
            for most in (MAX_CREDITS, MOST_IN_A_PILE)
        )
        tip = "Set some apart for somebody else"
        self._divide = Chip(
            quiet("÷", 16), look=Look.FLAT, padding=6, tip=tip, on_click=lambda: shares.divide(place)
        )
        self._to = Picker(
            "Who gets it",
            lambda: taker_options(context, shares.at(place).goods.giver),
            lambda to: shares.send(place, to),
        )
        self._to.setFixedWidth(_TAKER_WIDTH)
        self._to.left_aligned = True
        self.setLayout(row((self._about, 1), self._divide, self._credits, self._items, self._to, gap=6))
        self.setFixedHeight(ROW_HEIGHT)

    def set_value(self, portion: Portion) -> None:
        goods, shares = portion.goods, self._shares
        is_part = sum(each.lot == portion.lot for each in shares.portions) > 1
        for stepper, is_used in ((self._items, bool(goods.item)), (self._credits, not goods.item)):
            stepper.setVisible(is_used and (goods.count > 1 or is_part))
            stepper.set_value(goods.count)
            stepper.field.setAccessibleName(f"Number of {goods.name}")
        self._divide.setVisible(goods.count > 1)
        self._divide.setAccessibleName(f"Divide {goods.name}")
        notes = shares.notes_on(portion)
        mark = Words("has notes" if notes else "", "threat", size=11)
        self._about.set_runs(strong(goods.name), mark, BREAK, self._detail(portion))
        set_tip(self._about, shortened(notes, 600))
        self._to.set_value(portion.to, *self._taker(portion))
        self._to.setAccessibleName(f"Who gets {goods.name}")
        self._to.set_chosen(portion.to is not Goes.NOWHERE and goods.giver is not None)

    def _detail(self, portion: Portion) -> Run:
        context, goods = self._shares.context, portion.goods
        if not portion.is_known:
            return Words("Not in the library: plain gear", "accent_text", size=12)
        giver = find_holder(context.campaign, goods.giver) if goods.giver else None
        whose = f"On {giver.name}" if giver and giver.id != self._shares.giver else ""
        if not (item := goods.item):
            return quiet(whose, 12)
        state = "" if item.repair is Repair.SOUND else item.repair.label
        about = summary(item, context.book) or " ".join(description(item)[:200].split())
        return Words(dotted(whose, state, about), "quiet", size=12, is_prose=True)

    def _taker(self, portion: Portion) -> list[Run]:
        campaign, to = self._shares.context.campaign, portion.to
        if to is Goes.SPLIT:
            return ["Split", quiet(share_words(portion.goods.count, len(those_who_came(campaign))), 12)]
        if isinstance(to, Goes):
            return ["Take it away" if to is Goes.AWAY else quiet(staying(portion.goods.giver))]
        taker = find_holder(campaign, to)
        return [taker.title if taker else "Nobody"]
