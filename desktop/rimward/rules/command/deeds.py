"""What a line does to somebody's health without a roll, and what will come of it."""

from dataclasses import replace
from enum import StrEnum

from rimward.errors import Refusal
from rimward.frozen import frozen
from rimward.rules.characters.character import Character
from rimward.rules.characters.effect import Effect, effect_key
from rimward.rules.combat import harm
from rimward.rules.combat.conditions import condition, with_condition
from rimward.rules.combat.health import healed
from rimward.rules.combat.recovery import after_night
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import counted


class Act(StrEnum):
    # Soak lessens these two, and not the next two.
    DAMAGE = "damage"
    STUN = "stun"
    WOUNDS = "wounds"
    STRAIN = "strain"
    HEAL = "heal"
    RECOVER = "recover"
    CONDITION = "condition"
    END_CONDITION = "end_condition"
    REST = "rest"


@frozen
class Deed:
    """One thing done to each of `who`. A condition's `amount` is its rounds, or 0 for the whole encounter."""

    does: Act
    who: tuple[str, ...]
    amount: int = 0
    condition: str = ""

    def __str__(self) -> str:
        rounds = f" for {counted(self.amount, 'round')}" if self.amount else ""
        return {
            Act.DAMAGE: f"{self.amount} damage",
            Act.STUN: f"{self.amount} stun damage",
            Act.WOUNDS: counted(self.amount, "wound"),
            Act.STRAIN: f"{self.amount} strain",
            Act.HEAL: f"Heal {counted(self.amount, 'wound')}",
            Act.RECOVER: f"Recover {self.amount} strain",
            Act.CONDITION: self.condition + rounds,
            Act.END_CONDITION: f"No longer {self.condition}",
            Act.REST: "A night's rest",
        }[self.does]


def ended_by(deed: Deed, sheet: Character) -> list[Effect]:
    key = effect_key(deed.condition)
    return [each for each in sheet.effects if each.key == key and not each.is_injury]


def check_possible(deed: Deed, sheets: list[Character]) -> None:
    if deed.does is Act.END_CONDITION and not any(ended_by(deed, each) for each in sheets):
        nobody = "None of them is" if sheets[1:] else f"{sheets[0].name} is not"
        raise Refusal(f"{nobody} {deed.condition}.")


def after(deed: Deed, sheet: Character, book: Rulebook) -> Character:
    """The sheet as the deed leaves it, before any critical injury of going down."""
    match deed.does:
        case Act.DAMAGE | Act.STUN:
            return harm.struck(sheet, harm.hit_by_hand(book, sheet, deed.amount, stun=deed.does is Act.STUN))
        case Act.WOUNDS | Act.STRAIN:
            return harm.harmed(sheet, deed.amount, stun=deed.does is Act.STRAIN)
        case Act.HEAL:
            return healed(sheet, wounds=deed.amount)
        case Act.RECOVER:
            return healed(sheet, strain=deed.amount)
        case Act.CONDITION:
            effect = condition(deed.condition, deed.amount)
            return with_condition(
                sheet, effect if book.game.has_combat_rules else replace(effect, rules=(), text="")
            )
        case Act.END_CONDITION:
            ended = ended_by(deed, sheet)
            return replace(sheet, effects=tuple(each for each in sheet.effects if each not in ended))
        case Act.REST:
            return after_night(sheet)


def deed_words(deed: Deed, sheets: list[Character], book: Rulebook) -> str:
    """Says what the deed will do: `Thug 1 · 7 damage − soak 3 · 4 wounds`."""
    names = ", ".join(each.name for each in sheets)
    if deed.does in (Act.CONDITION, Act.END_CONDITION):
        return f"{names} · {deed}"
    results = [_result(deed, each, book) for each in sheets]
    if sheets[1:]:
        return " · ".join(
            [str(deed), *(f"{each.name}: {result}" for each, result in zip(sheets, results, strict=True))]
        )
    if not book.game.has_combat_rules:
        return f"{names} · {results[0]}"
    working = ""
    if deed.does in (Act.DAMAGE, Act.STUN):
        hit = harm.hit_by_hand(book, sheets[0], deed.amount, stun=deed.does is Act.STUN)
        working = f" {harm.working(sheets[0], hit)}"
    # A result that only repeats the line is left out.
    if results[0] in (str(deed), f"Heals {counted(deed.amount, 'wound')}", f"Heals {deed.amount} strain"):
        return f"{names} · {deed}"
    return f"{names} · {deed}{working} → {results[0]}"


def _result(deed: Deed, sheet: Character, book: Rulebook) -> str:
    changed = after(deed, sheet, book)
    if changed.wounds != sheet.wounds and not book.game.has_combat_rules:
        return harm.health_words(sheet, changed)
    if deed.does in (Act.HEAL, Act.RECOVER, Act.REST):
        return harm.healing_words(sheet, changed)
    return harm.harm_words(sheet, changed) + ", a critical injury" * (
        book.game.has_combat_rules and harm.passes_threshold(sheet, changed)
    )
