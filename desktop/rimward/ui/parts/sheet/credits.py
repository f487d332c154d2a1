"""A character's credits: the field that changes them, and their ledger."""

from dataclasses import replace

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QWidget

from rimward.operations.credits import add_credits, remove_credit_entry, save_credit_entry
from rimward.rules.characters.character import Character
from rimward.rules.characters.credits import MAX_CREDITS, CreditEntry, ledger_sum, typed_change
from rimward.rules.loot.goods import Goods
from rimward.rules.text import typed_date
from rimward.ui.kit.widgets.chip import ENTER_KEYS, Chip, Look
from rimward.ui.kit.widgets.fields import LineField, commit_typing
from rimward.ui.kit.widgets.layout import STRETCH, column, row
from rimward.ui.kit.widgets.lists import RunList
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.kit.widgets.runs import quiet
from rimward.ui.kit.widgets.stepper import Stepper
from rimward.ui.kit.widgets.text import Label, set_tip
from rimward.ui.parts.context import Context
from rimward.ui.parts.loot.ledger import credit_entry_runs
from rimward.ui.parts.sheet.section import Section

_TIP = "+400 adds, -400 spends, and 400 sets the balance.\nA reason may follow: -250 docking fees"


class Credits(Section):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._field = _BalanceField("Credits", self._typed, bold=True)
        self._field.setFixedWidth(128)
        self._field.setAlignment(Qt.AlignmentFlag.AlignRight)
        set_tip(self._field, _TIP)
        self._ledger = Chip(
            "Credits", quiet("▾"), name="Ledger of credits", look=Look.FLAT, padding=5, on_click=self._open
        )
        self.setLayout(row(self._ledger, self._field, gap=2))

    def refresh(self) -> None:
        self._field.set_value(f"{self.character.credits:,}")

    def _typed(self, text: str) -> None:
        add_credits(self.campaign, self.character.id, *typed_change(text, self.character.credits))
        self.refresh()

    def _open(self) -> None:
        commit_typing(self)
        _Ledger(self._ledger, self.context, self.character)


class _BalanceField(LineField):
    """Selects its figure at a click, so that what is typed next replaces it."""

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        QTimer.singleShot(0, self, self._select)

    def _select(self) -> None:
        if not self.isModified():
            self.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if event.key() in ENTER_KEYS:
            self._select()


class _Ledger(Popover):
    """The entries, newest first. A click on one corrects or removes it."""

    def __init__(self, anchor: QWidget, context: Context, owner: Character) -> None:
        super().__init__(anchor)
        self._context, self._campaign, self._owner = context, context.campaign, owner.id
        entries: RunList[CreditEntry] = RunList(
            "Credit entries",
            credit_entry_runs,
            self._edit,
            empty="Type +400 or -400 in the field, and it is listed here.",
        )
        entries.set_values(sorted(owner.credit_ledger, key=lambda each: each.on)[::-1])
        entries.setFixedHeight(220)
        opening = owner.credits - ledger_sum(owner.credit_ledger)
        foot = Label(f"Began with {opening:,}. Click an entry to correct it.", ink="quiet", size=12)
        top = row((Label(f"{owner.credits:,} credits", size=17, bold=True), 1))
        if not (context.for_player or owner.stock):
            top.addWidget(Chip("Give…", name="Give credits", on_click=lambda: self._give(owner.credits)))
            top.addWidget(Chip("Award…", name="Award loot", tip="Credits and items", on_click=self._award))
        self.open(column(top, entries, foot), width=460, focus=entries)

    def _give(self, credits: int) -> None:
        # Late, as a sheet opens without them.
        from rimward.ui.parts.loot.give import Give

        anchor, context, goods = self._anchor, self._context, Goods(credits, giver=self._owner)
        if credits > 0:
            self.close()
        Give(anchor, context, goods)

    def _award(self) -> None:
        from rimward.ui.parts.loot.dialog import LootDialog

        self.close()
        LootDialog(self._anchor, self._context, taker=self._owner).open()

    def _edit(self, entry: CreditEntry) -> None:
        campaign, owner, anchor = self._campaign, self._owner, self._anchor
        self.close()
        form = Popover(anchor)
        amount: Stepper = Stepper(
            "Amount", low=-MAX_CREDITS, high=MAX_CREDITS, on_change=lambda n: amount.set_value(n)
        )
        amount.set_value(entry.amount)
        on, reason = (
            LineField("Date", lambda _: None),
            LineField("Reason", lambda _: None, placeholder="What it was for"),
        )
        on.set_value(entry.on.isoformat())
        reason.set_value(entry.reason)

        def correct() -> None:
            changed = replace(
                entry, on=typed_date(on.text()), amount=amount.value, reason=reason.text().strip()
            )
            save_credit_entry(campaign, owner, changed)

        done = Chip("Correct it", on_click=form.then_close(correct), look=Look.PRIMARY)
        remove = Chip(
            "Remove", on_click=form.then_close(lambda: remove_credit_entry(campaign, owner, entry.id))
        )
        for field in (amount.field, on, reason):
            field.returnPressed.connect(done.click)
        form.open(
            column(row(amount, (on, 1)), reason, row(remove, STRETCH, done)), width=400, focus=amount.field
        )
