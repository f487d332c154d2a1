"""The XP ledger, newest first. A click on an entry corrects or refunds it."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from rimward.errors import Refusal
from rimward.rules.characters.ledger import MAX_XP, LedgerEntry, available, earned
from rimward.rules.characters.refunds import corrected, refunded
from rimward.rules.text import signed, typed_date
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.fields import LineField
from rimward.ui.kit.widgets.layout import STRETCH, Card, column, row
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.lists import RunList
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.kit.widgets.runs import Run, quiet, strong
from rimward.ui.kit.widgets.stepper import Stepper
from rimward.ui.kit.widgets.text import Label, heading
from rimward.ui.parts.advancement.buyer import Buyer


def _amount_and_reason(entry: LedgerEntry) -> list[Run]:
    amount = strong(
        f"{entry.xp:+,}".replace("-", "−") if entry.xp else signed(0), "good" if entry.xp > 0 else "text"
    )
    return [amount, " ".join(entry.reason[:200].split()) or "Award"]


def _describe(entry: LedgerEntry) -> list[Run]:
    return [quiet(entry.on.isoformat(), 12), *_amount_and_reason(entry)]


def _newest_first(buyer: Buyer) -> list[LedgerEntry]:
    return sorted(buyer.character.ledger, key=lambda entry: entry.on)[::-1]


class Ledger(Card):
    _buyer: Buyer

    def __init__(self, *, spends: bool = True) -> None:
        super().__init__()
        self._spends = spends
        self._totals = Line()
        self._award: Chip = Chip(
            "Award XP…", on_click=lambda: LedgerEntryForm(self._award, self._buyer, None)
        )
        self._entries: RunList[LedgerEntry] = RunList(
            "XP ledger", _describe, self._picked, empty="XP that is earned and spent will be listed here."
        )
        self._hint = Label(ink="quiet", size=12)
        self.setLayout(column(row((self._totals, 1), self._award), (self._entries, 1), self._hint, margin=12))
        self.setFixedWidth(330)

    def set_buyer(self, buyer: Buyer) -> None:
        self._buyer, ledger = buyer, buyer.character.ledger
        left = available(ledger)
        of = f"of {earned(ledger):,} XP left" if self._spends else "XP earned"
        self._totals.set_runs(strong(f"{left:,}", "bad" if left < 0 else "accent_text", 23), quiet(of))
        self._award.setHidden(buyer.creating)
        self._hint.setText(
            f"Click an entry to correct or {'refund' if self._spends else 'remove'} it." if ledger else ""
        )
        self._entries.set_values(_newest_first(buyer))

    def _picked(self, entry: LedgerEntry) -> None:
        LedgerEntryForm(self._totals, self._buyer, entry)


class ShortLedger(Card):
    """The entries alone, for beside a tree."""

    _buyer: Buyer

    def __init__(self) -> None:
        super().__init__()
        title = heading("Ledger")
        self._entries: RunList[LedgerEntry] = RunList(
            "Latest XP",
            _amount_and_reason,
            lambda entry: LedgerEntryForm(title, self._buyer, entry),
            empty="No XP has been earned or spent.",
        )
        self.setLayout(column(title, (self._entries, 1), gap=2, margin=10))

    def set_buyer(self, buyer: Buyer) -> None:
        self._buyer = buyer
        if (entries := _newest_first(buyer)) != self._entries.values:
            self._entries.set_values(entries)


class LedgerEntryForm(Popover):
    """A popover that corrects or refunds a ledger entry. Without an entry, it makes an award."""

    def __init__(self, anchor: QWidget, buyer: Buyer, entry: LedgerEntry | None) -> None:
        super().__init__(anchor)
        self._buyer, self._is_new = buyer, entry is None
        self._entry = entry = entry or LedgerEntry(buyer.today)
        self._sign = -1 if entry.purchase else 1
        self._xp: Stepper = Stepper(
            "Price" if entry.purchase else "XP",
            low=0 if entry.purchase else -MAX_XP,
            high=MAX_XP,
            on_change=lambda xp: self._xp.set_value(xp),
        )
        self._xp.set_value(entry.xp * self._sign)
        self._reason = LineField("Reason", lambda _: None, placeholder="What it was for")
        self._reason.set_value(entry.reason)
        self._date = LineField("Date", lambda _: None, placeholder="Year-month-day")
        self._date.set_value(entry.on.isoformat())
        done = Chip(
            "Add it" if self._is_new else "Correct it",
            on_click=self.then_close(self._store),
            look=Look.PRIMARY,
        )
        for field in (self._xp.field, self._reason, self._date):
            field.returnPressed.connect(done.click)
        back = Chip("Refund" if entry.purchase else "Remove", on_click=self.then_close(self._refund))
        buttons = row(STRETCH, done) if self._is_new else row(back, STRETCH, done)
        self.open(
            column(row(self._xp, (self._date, 1)), self._reason, buttons), width=330, focus=self._xp.field
        )

    def _store(self) -> None:
        on = typed_date(self._date.text())
        entry = replace(
            self._entry, on=on, xp=self._xp.value * self._sign, reason=self._reason.text().strip()
        )
        if not self._is_new:
            self._buyer.change("Correct an XP entry", lambda old: corrected(old, entry))
        elif entry.xp:
            self._buyer.change(
                f"Award {entry.xp:,} XP", lambda old: replace(old, ledger=(*old.ledger, entry))
            )
        else:
            raise Refusal("An award needs some XP.")

    def _refund(self) -> None:
        entry = self._entry
        step = f"Refund {entry.reason[:60]}" if entry.purchase else "Remove an XP entry"
        self._buyer.change(step, lambda old: refunded(old, entry.id))
