"""The popover that gives one thing from a sheet."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from rimward.errors import Refusal
from rimward.operations.loot import transfer
from rimward.queries.loot import those_who_came
from rimward.rules.loot.goods import Goods
from rimward.rules.loot.sharing import Goes, Portion, transfers
from rimward.rules.text import folded
from rimward.ui.kit.widgets.layout import column, row
from rimward.ui.kit.widgets.lists import RunList
from rimward.ui.kit.widgets.messages import tell
from rimward.ui.kit.widgets.picker import Option, SearchField
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.kit.widgets.stepper import Stepper
from rimward.ui.kit.widgets.text import Label
from rimward.ui.parts.context import Context
from rimward.ui.parts.loot.options import taker_options
from rimward.ui.parts.loot.shares import take_typing


class Give(Popover):
    """Asks how many and to whom. A click on a name gives them. It opens when made."""

    def __init__(self, anchor: QWidget, context: Context, goods: Goods) -> None:
        if goods.count < 1:
            raise Refusal(f"There {f'is no {goods.name} left' if goods.item else 'are no credits'} to give.")
        super().__init__(anchor)
        self._campaign, self._goods = context.campaign, goods
        self._options = taker_options(context, goods.giver, may_stay=False)
        if goods.item and goods.count == 1:
            self._options = [each for each in self._options if each.value is not Goes.SPLIT]
        self._count: Stepper = Stepper(
            name="How many",
            low=1,
            high=goods.count,
            on_change=lambda n: self._count.set_value(n),
            written="{:,}".format,
        )
        self._count.set_value(1 if goods.item else goods.count)
        self._list: RunList[Option[str | Goes]] = RunList(
            "Takers", lambda each: (each.label, *each.detail), self._give, empty="Nobody has that name."
        )
        self._list.set_values(self._options, 0)
        self._list.setFixedHeight(min(len(self._options), 9) * 31 + 4)
        search = SearchField(self._list, "To whom")
        search.textChanged.connect(self._filter)
        self._count.field.returnPressed.connect(search.setFocus)
        title = Label(f"Give {goods.name if goods.item else 'credits'}", size=15, bold=True)
        has_many = goods.count > 1
        many = [self._count, Label(f"of {goods.count:,}", ink="quiet")] if has_many else []
        if not has_many:
            self._count.setParent(self)
            self._count.hide()
        layout = column(row((title, 1), *many), search, self._list, gap=6)
        self.open(layout, width=380, focus=search if goods.item else self._count.field, margin=10)

    def _filter(self, text: str) -> None:
        words = folded(text).split()
        self._list.set_values([e for e in self._options if all(w in folded(e.label) for w in words)], 0)

    def _give(self, option: Option[str | Goes]) -> None:
        take_typing(self)
        window, count = self._anchor.window(), self._count.value
        portion = Portion(0, replace(self._goods, count=count), option.value)
        entries = transfer(self._campaign, transfers([portion], those_who_came(self._campaign)))
        self.close()
        tell(window, " ".join(each.text for each in entries))
