"""Spending a roll's symbols. What was spent is kept with the roll."""

from collections import Counter
from dataclasses import replace

from rimward.errors import Refusal
from rimward.operations.log import write_entry
from rimward.queries.log import children, entry
from rimward.queries.spending import attempt
from rimward.rules.dice import Symbol
from rimward.rules.record import Spent
from rimward.rules.text import clean_text
from rimward.storage.campaign import Campaign


def spend(campaign: Campaign, entry_id: str, who: int, symbols: str, words: str) -> None:
    """Pays exactly these symbol letters, such as `aa` or `x`, from one roller's result."""
    roller, rolled = attempt(campaign, entry_id, who), entry(campaign, entry_id)
    assert rolled.record
    words = clean_text(" ".join(words.split()), "What the symbols buy")
    if not symbols or not words:
        raise Refusal("Choose the symbols to spend, and say what they buy.")
    if lacking := Counter(symbols) - Counter(roller.unspent):
        raise Refusal(f"This roll has too little {Symbol(next(iter(lacking))).label} left for that.")
    if any(child.record and child.record.amendment for child in children(campaign, entry_id)):
        raise Refusal("That roll was changed afterwards. Spend from the changed roll.")
    paid = replace(roller, spent=(*roller.spent, Spent(symbols, words)))
    with campaign.step("Spend symbols"):
        write_entry(campaign, replace(rolled, record=rolled.record.with_attempt(who, paid)))
