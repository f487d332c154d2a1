"""The card beside the shop's list, at which one thing is bought, fitted, sold or given a mod."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from PySide6.QtCore import Qt

from rimward.errors import Refusal
from rimward.rules.characters.character import Character
from rimward.rules.characters.credits import MAX_CREDITS
from rimward.rules.characters.item import Attachment, Item
from rimward.rules.characters.sheet import as_owned
from rimward.rules.checks.builder import difficulty_name
from rimward.rules.checks.plan import CheckPlan
from rimward.rules.mechanisms.names import name_of
from rimward.rules.rolling.tally import Tally
from rimward.rules.text import counted, signed
from rimward.rules.trade import fitting, market
from rimward.rules.trees.words import beside_its_source
from rimward.ui.kit.widgets.chip import Chip, Choices, Look
from rimward.ui.kit.widgets.fields import commit_typing
from rimward.ui.kit.widgets.layout import STRETCH, Card, Flow, boxed, column, row, scrolling
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.messages import tell
from rimward.ui.kit.widgets.picker import Option, Picker
from rimward.ui.kit.widgets.prose import line_runs, prose_runs
from rimward.ui.kit.widgets.runs import BREAK, quiet
from rimward.ui.kit.widgets.stepper import Stepper
from rimward.ui.kit.widgets.text import Label
from rimward.ui.parts.advancement.buyer import Buyer
from rimward.ui.parts.editors.words import description, dotted, summary, trade_words
from rimward.ui.parts.shop.mods import Mods
from rimward.ui.parts.shop.rolling import Deal, roll_for

Goods: TypeAlias = Item | Attachment
_SHARES = {"¼": 1, "½": 2, "¾": 3}


class Counter(Card):
    _buyer: Buyer

    def __init__(self) -> None:
        super().__init__()
        self._goods: Goods | None = None
        self._is_own, self._market, self._host, self._share = False, 0, "", 1
        self._is_price_typed = False
        self._title, self._about = Label(size=17, bold=True, wrap=True), Line(wrap=True)
        self._mods = Mods()
        self._count = Stepper("How many", low=1, high=market.MOST_AT_ONCE, on_change=self._set_count)
        self._price: Stepper = Stepper(
            "Credits", name="Price to pay", high=MAX_CREDITS, on_change=self._agree_on
        )
        self._shares = Choices(_SHARES, self._set_share, padding=8)
        self._on: Picker[str] = Picker("Fit it to", self._hosts, self._set_host)
        places = [Option(name, n, [quiet(f"rarity {signed(n)}", 11)]) for name, n in market.MARKETS.items()]
        self._where: Picker[int] = Picker("Where", lambda: places, self._set_market, Look.FLAT)
        self._check = Chip(name="Roll to trade", on_click=self._roll)
        self._deal = Chip(look=Look.PRIMARY, on_click=self._close_the_deal)
        self._why_not = Label(ink="bad", wrap=True)
        self._till = boxed(
            column(
                Flow(self._check, self._where, gap=4),
                Flow(self._on, self._count, self._shares, gap=4),
                self._why_not,
                row(self._price, STRETCH, self._deal, gap=4),
                gap=5,
            )
        )
        page = scrolling(column(self._title, self._about, self._mods, STRETCH, gap=6))
        self.setLayout(column((page, 1), self._till, margin=12))

    def show_goods(self, buyer: Buyer, goods: Goods | None, *, is_own: bool) -> None:
        is_new = not (goods and self._goods) or goods.id != self._goods.id or goods != self._goods
        self._buyer, self._goods, self._is_own = buyer, goods, is_own
        self._till.setVisible(goods is not None)
        self._title.setText(goods.name if goods else "")
        self._mods.show_item(buyer, goods if is_own and isinstance(goods, Item) else None)
        if not goods:
            self._about.set_runs()
            return
        figures = [
            run
            for each in summary(goods, buyer.book, owner=buyer.character).split(" · With ")
            for run in (BREAK, *line_runs(each))
        ]
        text = prose_runs(beside_its_source(description(goods), goods.source), "quiet", 12)
        self._about.set_runs(quiet(self._terms(goods), 12), *figures, *text, BREAK, quiet(goods.source, 11))
        if is_new:
            self._share, self._host = 1, ""
            self._set_count(1)
        self._show()

    def focus_deal(self) -> None:
        if self._goods:
            self._deal.setFocus(Qt.FocusReason.TabFocusReason)

    def _terms(self, goods: Goods) -> str:
        if isinstance(goods, Attachment):
            mods = ", ".join(each.name + f" ×{each.most}" * (each.most > 1) for each in goods.mods)
            return dotted(
                trade_words(goods),
                f"takes {counted(goods.hard_points, 'hard point')}",
                mods and f"mods: {mods}",
            )
        whole = as_owned(self._buyer.character, goods)
        free = f"{counted(whole.hard_points - whole.hard_points_used, 'hard point')} free" * bool(
            whole.hard_points
        )
        return dotted(trade_words(self._as_traded(goods)), f"encumbrance {whole.encumbrance}", free)

    def _show(self) -> None:
        buyer, goods = self._buyer, self._goods
        assert goods
        is_part, can_roll = isinstance(goods, Attachment), self._plan() is not None
        self._on.setVisible(is_part)
        self._count.setVisible(not is_part)
        self._shares.setVisible(self._is_own and not buyer.creating)
        self._shares.set_value(self._share)
        for each in (self._check, self._where):
            each.setVisible(can_roll)
        if plan := self._plan():
            check = f"{difficulty_name(plan.difficulty)} {name_of(plan.approach.skill or '', buyer.book)}"
            self._check.set_runs("Find a buyer" if self._is_own else "Find a seller", quiet(check, 12))
            self._where.set_value(self._market, quiet(f"Rarity {signed(self._market)} here", 12))
        reason = self._choose_host(goods) if isinstance(goods, Attachment) else ""
        self._why_not.setText(reason)
        self._why_not.setVisible(bool(reason))
        self._deal.set_runs(self._verb)

    @property
    def _is_return(self) -> bool:
        return self._is_own and self._buyer.creating

    @property
    def _verb(self) -> str:
        if self._is_own:
            return "Return it" if self._buyer.creating else "Sell"
        return "Buy and fit" if isinstance(self._goods, Attachment) else "Buy"

    def _hosts(self) -> list[Option[str]]:
        """The items that it is made for: those with room first, and of those the newest."""
        part = self._goods
        assert isinstance(part, Attachment)
        items = [
            each for each in reversed(self._buyer.character.items) if fitting.is_made_for(each, part.fits)
        ]
        items.sort(key=lambda each: bool(fitting.why_not(each, part)))
        return [Option(each.name, each.id, [quiet(fitting.why_not(each, part), 11)]) for each in items]

    def _choose_host(self, part: Attachment) -> str:
        """Keeps the chosen item, or takes the likeliest. Gives the reason why it would not fit."""
        hosts, who = {each.value: each.label for each in self._hosts()}, self._buyer.character
        self._host = self._host if self._host in hosts else next(iter(hosts), "")
        self._on.set_value(self._host, quiet("On"), hosts.get(self._host, "nothing"))
        if not self._host:
            return f"{who.name} has nothing that it is made for."
        host = market.owned_item(who, self._host)
        # Just after it is fitted, that it is there already must not look like a failure.
        self._why_not.set_ink("quiet" if any(each.key == part.key for each in host.attachments) else "bad")
        return fitting.why_not(host, part)

    def _list_price(self) -> int:
        goods = self._goods
        assert goods
        if self._is_return and isinstance(goods, Item):
            return market.price_paid(self._buyer.character, goods, self._count.value)
        return self._as_traded(goods).price * self._count.value

    def _as_traded(self, goods: Goods) -> Goods:
        if self._is_own and isinstance(goods, Item):
            return market.as_traded(goods, self._buyer.catalogue)
        return goods

    def _set_count(self, count: int) -> None:
        if self._is_own and isinstance(self._goods, Item) and count > max(self._goods.count, 1):
            raise Refusal(f"{self._buyer.character.name} has only {self._goods.count}.")
        self._count.set_value(count)
        self._set_share(self._share)

    def _set_share(self, share: int) -> None:
        """Before play, what is returned gives back all that was paid for it."""
        self._share, whole = share, self._list_price()
        self._shares.set_value(share)
        price = market.selling_price(whole, share) if self._is_own and not self._is_return else whole
        self._price.set_value(min(price, MAX_CREDITS))
        self._is_price_typed = False

    def _agree_on(self, price: int) -> None:
        self._price.set_value(price)
        self._is_price_typed = True

    def _set_host(self, item_id: str) -> None:
        self._host = item_id
        self._show()

    def _set_market(self, modifier: int) -> None:
        self._market = modifier
        self._show()

    def _plan(self) -> CheckPlan | None:
        buyer, goods = self._buyer, self._goods
        if not goods or buyer.creating:
            return None
        plan = market.trade_check(buyer.character.id, self._as_traded(goods), self._market)
        return plan if buyer.book.game.has_combat_rules and plan.approach.skill in buyer.book.skill else None

    def _change_at(self) -> Callable[[int], Callable[[Character], Character]]:
        """The deal that is on the counter now, at any price."""
        goods, count, on = self._goods, self._count.value, self._buyer.today
        assert goods
        if isinstance(goods, Attachment) and self._why_not.text():
            raise Refusal(self._why_not.text())
        if not (self._list_price() or self._is_price_typed or self._is_return):
            raise Refusal(f"{goods.name} has no price. Type one beside Credits, or 0 for a gift.")
        if isinstance(goods, Attachment):
            deal = partial(fitting.fit_attachment, item_id=self._host, definition=goods, on=on)
        elif self._is_own:
            deal = partial(market.sell_item, item_id=goods.id, count=count, on=on)
        else:
            deal = partial(market.buy_item, definition=goods, count=count, on=on)
        return lambda price: partial(deal, price=price)

    def _close_the_deal(self) -> None:
        commit_typing(self)
        assert self._goods
        name, price, is_sale = self._goods.name, self._price.value, self._is_own
        change, where = self._change_at()(price), ""
        if isinstance(self._goods, Attachment):
            where = f", and fitted it to {market.owned_item(self._buyer.character, self._host).name}"
        self._buyer.change(f"{self._verb.split()[0]} {name}", change)
        # Not by the button, where it would hide the controls for the next deal.
        tell(self, f"{'Got' if is_sale else 'Paid'} {price:,} credits for {name}{where}.")

    def _roll(self) -> None:
        commit_typing(self)
        goods, plan, agreed = self._goods, self._plan(), self._price.value
        whole = self._list_price() or agreed
        assert goods
        assert plan
        is_own, verb, change_at = self._is_own, self._verb, self._change_at()

        def deal(tally: Tally) -> Deal:
            if tally.success < 1:
                return Deal(f"Nobody here {'wants' if is_own else 'has'} {goods.name}.")
            price = market.selling_price(whole, tally.success) if is_own else agreed
            words = (
                f"A buyer offers {price:,} of the {whole:,} credits that it is worth."
                if is_own
                else "Somebody has it."
            )
            return Deal(words, f"{verb} for {price:,}", f"{verb.split()[0]} {goods.name}", change_at(price))

        roll_for(
            self._check, self._buyer, plan, f"{'A buyer for' if is_own else 'A seller of'} {goods.name}", deal
        )
