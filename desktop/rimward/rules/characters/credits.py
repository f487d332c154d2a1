"""Credits as a dated ledger. A sheet stores its balance too, which includes any opening sum."""

import re
from collections.abc import Iterable
from datetime import date

from rimward.errors import Refusal
from rimward.frozen import frozen
from rimward.rules.limits import identity, number

MAX_CREDITS = 999_999_999
_AMOUNT = r"[0-9]{1,3}(?:[, .'][0-9]{3})+|[0-9]{1,12}"
_TYPED = re.compile(
    rf"(?:(?P<balance>-?(?:{_AMOUNT})) ?(?=[+-]))?"
    rf"(?P<sign>[+-]?) ?(?P<amount>{_AMOUNT})(?: (?P<reason>\D.*))?"
)


@frozen
class Deal:
    """What credits were paid or got for in the shop, so that a merge keeps goods and credits together.

    `item`, `part` and `mod` are the ids of an item, and of any attachment and mod that it was about.
    """

    item: str
    # The key of the item's definition, and how many were bought or, below 0, sold.
    key: str = ""
    count: int = number(0, -99_999, 99_999)
    part: str = ""
    mod: str = ""
    # Goods that the GM moved. They are somewhere else now, so a merge cannot call that off.
    is_handed: bool = False


@frozen
class CreditEntry:
    """Credits gained or spent. Its id stays the same in every file, so it counts once."""

    on: date
    amount: int = number(0, -2 * MAX_CREDITS, 2 * MAX_CREDITS)
    reason: str = ""
    id: str = identity()
    deal: Deal | None = None


def ledger_sum(entries: Iterable[CreditEntry]) -> int:
    return sum(each.amount for each in entries)


def typed_change(text: str, balance: int) -> tuple[int, str]:
    """The change that a line asks for, and its reason.

    `+400 bounty` adds, `-400` subtracts, and `400` sets the balance. `1,000+400` sets it to the sum, as
    happens when a change is typed after the figure in the field.
    """
    found = _TYPED.fullmatch(" ".join(text.replace("−", "-").split()))
    if not found:
        raise Refusal(
            "Type +400 to add credits, -400 to spend them, or the new balance. A reason may follow."
        )
    amount, start = (int(re.sub(r"[^0-9-]", "", each or "0")) for each in found.group("amount", "balance"))
    if found["sign"]:
        amount = (start if found["balance"] else balance) + (amount if found["sign"] == "+" else -amount)
    return amount - balance, found["reason"] or ""
