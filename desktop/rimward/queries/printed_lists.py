"""The lists and prose of a printed character. The GM's notes are not among them."""

from collections.abc import Iterator
from dataclasses import dataclass

from rimward.rules.characters.character import Character, ObligationOrDuty
from rimward.rules.characters.effect import Effect
from rimward.rules.characters.item import Item, ItemKind
from rimward.rules.characters.talent import ForcePower, Talent
from rimward.rules.mechanisms.words import rules_words
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import counted


@dataclass(frozen=True)
class Entry:
    name: str = ""
    details: str = ""
    text: str = ""


def dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def printed_lists(book: Rulebook, character: Character) -> dict[str, list[Entry]]:
    """A sheet's lists by heading, the empty ones too. Weapons are not here, as they have pools."""
    items = [each for each in character.items if not each.weapon]
    effects = character.effects
    morality = Entry(f"Morality {character.morality}", f"Conflict {character.conflict}")
    return {
        "Talents": [_talent(book, each) for each in character.talents if not each.is_ability],
        "Abilities": [_talent(book, each) for each in character.talents if each.is_ability],
        "Force powers": [entry for each in character.powers for entry in _power(each)],
        "Armour": [item_entry(book, each) for each in items if each.kind is ItemKind.ARMOUR],
        "Gear": [item_entry(book, each) for each in items if each.kind is not ItemKind.ARMOUR],
        "Critical injuries": [_effect(book, each) for each in effects if each.is_injury],
        "Conditions": [_effect(book, each) for each in effects if not each.is_injury],
        "Obligation": [_obligation_or_duty(each) for each in character.obligations],
        "Duty": [_obligation_or_duty(each) for each in character.duties],
        "Morality": [] if character.morality is None else [morality],
        "Motivation": _prose(character.motivation),
        "Story": _prose(character.story),
        "Notes": _prose(character.notes) + _prose(character.import_notes),
    }


def item_entry(book: Rulebook, item: Item) -> Entry:
    unused = "not worn" if item.kind is ItemKind.ARMOUR else "not equipped" if item.rules else ""
    details = dotted(
        rules_words(item.rules, book),
        f"encumbrance {item.encumbrance}" if item.encumbrance else "",
        "not carried" if not item.carried else "" if item.equipped else unused,
    )
    return Entry(item.name + (f" ×{item.count:,}" if item.count != 1 else ""), details, item.text)


def _prose(text: str) -> list[Entry]:
    return [Entry(text=text)] if text.strip() else []


def _ranked(name: str, ranks: int) -> str:
    return f"{name} {ranks}" if ranks > 1 else name


def _obligation_or_duty(entry: ObligationOrDuty) -> Entry:
    return Entry(f"{entry.name} {entry.size}", text=entry.text)


def _talent(book: Rulebook, talent: Talent) -> Entry:
    details = rules_words(talent.rules, book, talent.ranks, talent.choice)
    return Entry(_ranked(talent.name, talent.ranks), details, talent.description)


def _power(power: ForcePower) -> Iterator[Entry]:
    committed = f"{counted(power.committed, 'Force die', 'Force dice')} committed" if power.committed else ""
    yield Entry(power.name, committed, power.text)
    yield from (Entry(f"› {_ranked(each.name, each.ranks)}", text=each.text) for each in power.upgrades)


def _effect(book: Rulebook, effect: Effect) -> Entry:
    severity = f"severity {effect.severity}" if effect.severity else ""
    return Entry(effect.name, dotted(severity, rules_words(effect.rules, book)), effect.text)
