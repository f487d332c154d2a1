"""What is left of a roll to spend."""

from rimward.errors import Refusal
from rimward.queries.log import entry
from rimward.rules.record import Attempt
from rimward.rules.text import within
from rimward.storage.campaign import Campaign


def attempt(campaign: Campaign, entry_id: str, who: int) -> Attempt:
    """`who` counts the entry's rollers from 0."""
    record = entry(campaign, entry_id).record
    if record is None:
        raise Refusal("That entry is not a roll.")
    within(who + 1, 1, len(record.attempts), "The roller's place")
    return record.attempts[who]


def unspent(campaign: Campaign, entry_id: str, who: int) -> str:
    """Symbol letters, such as `xaa`."""
    return attempt(campaign, entry_id, who).unspent
