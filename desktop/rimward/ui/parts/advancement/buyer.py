"""Who is spending XP or credits: a stored character, or one still being made."""

from collections.abc import Callable
from datetime import date
from functools import partial

from rimward.frozen import frozen
from rimward.operations.advancement import advance, today
from rimward.queries.library import catalogue
from rimward.rules.characters.character import Character
from rimward.rules.definitions.library import Library
from rimward.rules.rulebook import Rulebook
from rimward.ui.parts.context import Context


@frozen
class Buyer:
    """A character who spends, with the rules, all that is on offer, and the way to change them.

    `change` takes the name of an undo step, and what to do to the character. One who is still being made has
    no `context`, and so rolls no dice and edits no tree.
    """

    character: Character
    book: Rulebook
    catalogue: Library
    today: date
    change: Callable[[str, Callable[[Character], Character]], object]
    context: Context | None = None

    @property
    def creating(self) -> bool:
        return self.context is None

    @property
    def may_grant(self) -> bool:
        """The GM may, and so may a player who is copying a paper sheet."""
        return self.context is not None and (not self.context.for_player or self.character.edits_freely)


def stored_buyer(context: Context, character: Character) -> Buyer:
    campaign = context.campaign
    change = partial(advance, campaign, character.id)
    return Buyer(character, context.book, catalogue(campaign), today(campaign), change, context)
