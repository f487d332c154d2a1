"""Who is spending XP: a stored character, or one still being made."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date

from rimward.rules.characters.character import Character
from rimward.rules.characters.talent import Talent
from rimward.rules.rulebook import Rulebook


@dataclass(frozen=True)
class Buyer:
    """A character who spends XP, with the rules, the library and the way to change them.

    `change` takes the name of an undo step, and what to do to the character.
    """

    character: Character
    book: Rulebook
    library: tuple[Talent, ...]
    today: date
    change: Callable[[str, Callable[[Character], Character]], object]
    creating: bool = False
