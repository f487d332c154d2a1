"""The Loot window: new loot, what fights left, the stash, the holds and what each one carries."""

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from rimward.operations.loot import leave_spoils
from rimward.queries.characters import party, scene
from rimward.queries.loot import (
    HolderKind,
    find_holder,
    goods_of,
    goods_words,
    holder,
    holds_in_use,
    spoils,
    those_who_came,
)
from rimward.rules.characters.credits import CreditEntry
from rimward.rules.loot.sharing import Goes, Portion
from rimward.rules.loot.stash import PARTY_STASH
from rimward.rules.text import MAX_NAME
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.dialog import Dialog
from rimward.ui.kit.widgets.fields import LineEdit
from rimward.ui.kit.widgets.layout import Card, boxed, column, row
from rimward.ui.kit.widgets.lists import RunList
from rimward.ui.kit.widgets.messages import tell
from rimward.ui.kit.widgets.picker import Option, Picker
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.kit.widgets.runs import BREAK, quiet, strong
from rimward.ui.kit.widgets.text import Label, heading
from rimward.ui.parts.context import Context
from rimward.ui.parts.loot.ledger import credit_entry_runs
from rimward.ui.parts.loot.new_loot import LootWords
from rimward.ui.parts.loot.options import holder_options
from rimward.ui.parts.loot.shares import Shares

NEW_LOOT = ""
_EMPTY = "Nothing here. Choose New loot or an owner on the left, and send something here."


class LootDialog(Dialog):
    """Opens at the holder `giver`, or else at new loot, which goes to any `taker` at first."""

    def __init__(
        self, parent: QWidget, context: Context, giver: str = NEW_LOOT, taker: str | None = None
    ) -> None:
        super().__init__(parent, "Loot")
        self._context, self._campaign, self._giver = context, context.campaign, giver
        # How many steps were made here, and so how many Undo may take back.
        self._steps = 0
        self._holders: RunList[Option[str]] = RunList(
            "Holders", lambda each: (strong(each.label), BREAK, *each.detail), self._picked, wrap=True
        )
        self._holders.marks_current = True
        other = Picker("Somebody else", lambda: holder_options(context), self._ask_for)
        side = boxed(column(heading("From"), (self._holders, 1), other))
        side.setFixedWidth(230)
        self._title = Label(size=19, bold=True)
        self._ledger = Chip("Ledger", quiet("▾"), name="Ledger", look=Look.FLAT, on_click=self._open_ledger)
        self._leave = Chip(
            "Leave the rest", tip="Takes this fight off the list", on_click=self._leave_the_rest
        )
        self.shares = Shares(context)
        self._words = LootWords(self.shares, taker=taker)
        self._reason = LineEdit()
        self._reason.setAccessibleName("Reason")
        self._reason.setPlaceholderText("Why, if you like. The players read this")
        self._reason.setMaxLength(MAX_NAME)
        self._undo = Chip("Undo", on_click=self._take_back)
        QShortcut(QKeySequence.StandardKey.Undo, self).activated.connect(self._undo.click)
        go = Chip("Hand it out", look=Look.PRIMARY, on_click=self._hand_out)
        self.set_main_button(go)
        for field in (self._words, self._reason):
            field.returnPressed.connect(go.click)
        top = row((self._title, 1), self._leave, self._ledger)
        foot = row((self._reason, 1), self._undo, Chip("Done", on_click=self.accept), go)
        page = column(top, self._words, (Card(column(self.shares), margin=10), 1), foot)
        self.setLayout(row(side, (page, 1), gap=14, margin=16))
        self.resize(980, 520)
        self.use_large_windows()
        self._refresh()
        (self._words if giver == NEW_LOOT else self._holders).setFocus()

    def _listed(self) -> list[Option[str]]:
        campaign = self._campaign
        pcs, fights = [each.id for each in party(campaign)], spoils(campaign)
        holds = holds_in_use(campaign)
        # The one on view stays, though it has just been emptied.
        ids = (*fights, PARTY_STASH, *holds, *pcs, *(each.id for each in scene(campaign)), self._giver)
        options = [Option("New loot", NEW_LOOT, [quiet("Credits and items, in words", 12)])]
        for found in filter(None, (find_holder(campaign, each) for each in dict.fromkeys(ids))):
            has = goods_words(goods_of(campaign, found.id)) or "Nothing"
            options.append(Option(found.title, found.id, [quiet(has, 12)]))
        return options

    def _refresh(self) -> None:
        options = self._listed()
        at = next((at for at, each in enumerate(options) if each.value == self._giver), 0)
        self._giver = options[at].value
        self._holders.set_values(options, at)
        self._title.setText(options[at].label)
        self._undo.setEnabled(self._steps > 0)
        kind = holder(self._campaign, self._giver).kind if self._giver else None
        self._words.setVisible(kind is None)
        self._leave.setVisible(kind is HolderKind.SPOILS)
        self._ledger.setVisible(kind not in (None, HolderKind.SPOILS))
        if kind is None:
            self._words.read()
            return
        is_split = kind is HolderKind.SPOILS and bool(those_who_came(self._campaign))
        portions = [
            Portion(lot, each, Goes.SPLIT if is_split and not each.item else Goes.NOWHERE)
            for lot, each in enumerate(goods_of(self._campaign, self._giver))
        ]
        self.shares.offer(
            portions, self._giver, empty="All is taken." if kind is HolderKind.SPOILS else _EMPTY
        )

    def _picked(self, option: Option[str]) -> None:
        if option.value != self._giver:
            self._giver = option.value
            self._refresh()
        if self._giver == NEW_LOOT:
            self._words.setFocus()

    def _ask_for(self, giver: str) -> None:
        self._giver = giver
        self._refresh()

    def _hand_out(self) -> None:
        if self._giver == NEW_LOOT:
            self._words.check()
        told = self.shares.hand_out(self._reason.text())
        if self._giver == NEW_LOOT:
            self._words.clear()
        self._reason.clear()
        self._done(told)

    def _leave_the_rest(self) -> None:
        leave_spoils(self._campaign, self._giver)
        self._done("The rest is left behind.")

    def _done(self, told: str, steps: int = 1) -> None:
        self._steps += steps
        self._refresh()
        tell(self.shares, told)

    def _take_back(self) -> None:
        name = self._campaign.undo_name
        self._campaign.undo()
        self._done(f"Undone: {name}", -1)

    def _open_ledger(self) -> None:
        entries: RunList[CreditEntry] = RunList(
            "Entries", credit_entry_runs, empty="Nothing has come or gone."
        )
        entries.set_values(holder(self._campaign, self._giver).has.credit_ledger[::-1])
        entries.setFixedHeight(260)
        Popover(self._ledger).open(column(entries), width=520, focus=entries)
