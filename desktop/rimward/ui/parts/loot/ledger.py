"""How a line of a ledger of credits and goods reads."""

from rimward.rules.characters.credits import CreditEntry
from rimward.ui.kit.widgets.runs import Run, quiet, strong


def credit_entry_runs(entry: CreditEntry) -> list[Run]:
    """Goods that came or went for nothing have no sum."""
    sum_words = f"{entry.amount:+,}".replace("-", "−") if entry.amount or not entry.deal else ""
    amount = strong(sum_words, "good" if entry.amount > 0 else "text")
    return [quiet(entry.on.isoformat(), 12), amount, " ".join(entry.reason[:200].split())]
