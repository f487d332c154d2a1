"""What a combatant has done in a turn, and what the next manoeuvre costs. Nothing here forbids anything."""

from dataclasses import replace
from enum import StrEnum

from rimward.frozen import frozen
from rimward.rules.characters.character import Character, Kind
from rimward.rules.characters.effect import WINDED
from rimward.rules.combat.injuries import DISTRACTED, HAMSTRUNG, LAME, SENSELESS, STUNNED, is_pending
from rimward.rules.limits import number
from rimward.rules.text import counted

STRAIN_FOR_A_MANOEUVRE = 2
_MOST_MANOEUVRES = 2
# The key of what a critical hit leaves on a pilot who loses their manoeuvres.
OFF_COURSE = "OFFCOURSE"


class Payment(StrEnum):
    """What a manoeuvre beyond the free one is paid with. `NOTHING` is for Advantage or a talent."""

    STRAIN = "strain"
    ACTION = "action"
    NOTHING = "nothing"

    @property
    def words(self) -> str:
        return {"strain": f"{STRAIN_FOR_A_MANOEUVRE} strain", "action": "the action"}.get(self, self)


@frozen
class Turn:
    """`piloting` counts the manoeuvres that only a pilot can make, and `pays_with` is the GM's choice."""

    actions: int = number()
    manoeuvres: int = number()
    piloting: int = number()
    paid: tuple[Payment, ...] = ()
    pays_with: Payment | None = None
    # Advantage has paid the vehicle's system strain for a second manoeuvre.
    spares_the_ship: bool = False
    # The vehicle has been moved at speed 0.
    flew_at_rest: bool = False


def _cause(sheet: Character, conditions: tuple[str, ...] = (), injuries: tuple[str, ...] = ()) -> str:
    """The name of the first of these that holds: a condition, or an injury that is still felt."""
    keys = (*conditions, *(each for each in injuries if is_pending(sheet, each)))
    return next((each.name for each in sheet.effects if each.key in keys), "")


def why_no_action(sheet: Character) -> str:
    return _cause(sheet, ("STAGGERED",), (STUNNED, SENSELESS))


def why_no_manoeuvre(sheet: Character) -> str:
    return _cause(sheet, ("IMMOBILISED", "ENSNARED", OFF_COURSE))


def next_payment(sheet: Character, turn: Turn) -> Payment | None:
    """What the next manoeuvre is paid with, or None while it is free."""
    if not turn.manoeuvres and not _cause(sheet, injuries=(DISTRACTED, HAMSTRUNG)):
        return None
    if turn.manoeuvres >= _MOST_MANOEUVRES:
        return Payment.NOTHING
    may_strain = sheet.kind is not Kind.MINION and not is_pending(sheet, WINDED)
    return turn.pays_with or (
        Payment.STRAIN if may_strain and Payment.STRAIN not in turn.paid else Payment.ACTION
    )


def with_manoeuvres(sheet: Character, turn: Turn, count: int) -> tuple[Turn, int]:
    """The turn after so many more manoeuvres, and the strain that they cost."""
    before = turn.paid.count(Payment.STRAIN)
    for _ in range(count):
        payment = next_payment(sheet, turn)
        turn = replace(
            turn,
            actions=turn.actions + (payment is Payment.ACTION),
            manoeuvres=turn.manoeuvres + 1,
            paid=(*turn.paid, *filter(None, [payment])),
            pays_with=turn.pays_with if payment is None else None,
        )
    return turn, STRAIN_FOR_A_MANOEUVRE * (turn.paid.count(Payment.STRAIN) - before)


def most_manoeuvres(sheet: Character) -> int:
    return 0 if why_no_manoeuvre(sheet) else 1 if sheet.suffers(LAME) else _MOST_MANOEUVRES


def overdrawn(sheet: Character, turn: Turn) -> list[str]:
    """What has been done in this turn beyond what the rules allow."""
    most, found = most_manoeuvres(sheet), []
    if turn.manoeuvres > most:
        found.append(f"{counted(turn.manoeuvres, 'manoeuvre')}, where {most or 'none'} can be made.")
    if turn.actions > (not why_no_action(sheet)):
        found.append(
            f"{counted(turn.actions, 'action')}, where {'none' if why_no_action(sheet) else 1} can be taken."
        )
    return found
