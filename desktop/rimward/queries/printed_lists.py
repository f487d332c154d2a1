"""The lists and prose of a printed character. The GM's notes are not among them."""

from collections.abc import Mapping

from rimward.frozen import frozen
from rimward.rules.characters.character import Character, ObligationOrDuty
from rimward.rules.characters.effect import Effect
from rimward.rules.characters.item import Item, ItemKind, Repair
from rimward.rules.characters.item_words import ammunition_words, beyond_figures
from rimward.rules.characters.learned import WHEN_ATTACKED, guards, limited_uses
from rimward.rules.characters.talent import ForcePower, Learned, Talent, Upgrade
from rimward.rules.characters.weapon import QualityKey, rating_of
from rimward.rules.mechanisms.names import name_of
from rimward.rules.mechanisms.words import rules_words
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import counted, signed
from rimward.rules.trees.words import as_read, under_its_power, without_pages
from rimward.rules.vehicles.gunnery import band_name
from rimward.rules.vehicles.vehicle import Vehicle

_MOST_BOXES = 12


@frozen
class Entry:
    """`boxes` are for a pencil, one for each use or shot. Those that are True are ticked already."""

    name: str = ""
    details: str = ""
    text: str = ""
    boxes: tuple[bool, ...] = ()


def dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def printed_lists(book: Rulebook, character: Character) -> dict[str, list[Entry]]:
    """A sheet's lists by heading, the empty ones too. Weapons are not here, as they have pools."""
    items = [each for each in character.holdings.items if not each.weapon]
    effects, uses = character.effects, limited_uses(character)
    morality = Entry(f"Morality {character.morality}", f"Conflict {character.conflict}")
    talents: dict[str, list[Entry]] = {WHEN_ATTACKED: [], "Talents": [], "Abilities": []}
    for each in character.talents:
        title = WHEN_ATTACKED if guards(each) else "Abilities" if each.is_ability else "Talents"
        talents[title].append(_learned(book, each, uses))
    return {
        **talents,
        "Force powers": [
            _learned(book, each, uses) for each in character.learned if not isinstance(each, Talent)
        ],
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
    """What is printed of a fitted item, but for a weapon's figures and qualities."""
    does_something = item.rules or item.qualities or item.attachments
    unused = "not worn" if item.kind is ItemKind.ARMOUR else "not equipped" if does_something else ""
    details = dotted(
        "" if item.weapon else ", ".join(map(str, item.qualities)),
        beyond_figures(item, book),
        f"encumbrance {item.encumbrance}" if item.encumbrance else "",
        f"hard points {item.hard_points_used}/{item.hard_points}"
        if item.hard_points or item.attachments
        else "",
        "" if item.repair is Repair.SOUND else item.repair.label.lower(),
        ammunition_words(item),
        "not carried" if not item.carried else "" if item.equipped else unused,
    )
    boxes = _boxes(rating_of(item.all_qualities, QualityKey.LIMITED_AMMO), item.fired)
    return Entry(
        item.name + (f" ×{item.count:,}" if item.count != 1 else ""),
        details,
        as_read(item.name, item.text),
        boxes,
    )


def _boxes(count: int, ticked: int) -> tuple[bool, ...]:
    return tuple(at < ticked for at in range(count)) if count <= _MOST_BOXES else ()


def _prose(text: str) -> list[Entry]:
    return [Entry(text=text)] if text.strip() else []


def _ranked(name: str, ranks: int) -> str:
    return f"{name} {ranks}" if ranks > 1 else name


def _obligation_or_duty(entry: ObligationOrDuty) -> Entry:
    return Entry(f"{entry.name} {entry.size}", text=entry.text)


def _learned(book: Rulebook, entry: Learned, uses: Mapping[str, int]) -> Entry:
    choice = entry.choice if isinstance(entry, Talent) else ""
    does, text = rules_words(entry.rules, book, entry.ranks, choice), under_its_power(entry)
    committed = f"{counted(entry.committed, 'Force die', 'Force dice')} committed" if entry.committed else ""
    return Entry(
        "› " * isinstance(entry, Upgrade) + _ranked(entry.name, entry.ranks),
        dotted(does, committed),
        without_pages(text) if does and not isinstance(entry, ForcePower) else text,
        _boxes(uses.get(entry.id, 0), entry.used),
    )


def _effect(book: Rulebook, effect: Effect) -> Entry:
    severity = f"severity {effect.severity}" if effect.severity else ""
    return Entry(effect.name, dotted(severity, rules_words(effect.rules, book)), effect.text)


def vehicle_entry(book: Rulebook, ship: Vehicle) -> Entry:
    """A vehicle's figures, and a line for each of its weapons."""
    figures = dotted(
        ship.model,
        f"Silhouette {ship.silhouette}",
        f"Speed {ship.speed}",
        f"Handling {signed(ship.handling)}",
        f"Armour {ship.armour}",
        "Defence " + ", ".join(f"{zone} {n}" for zone, n in ship.defence.items()),
        f"Hull trauma {ship.hull_trauma or '____'} of {ship.hull_threshold}",
        f"System strain {ship.system_strain or '____'} of {ship.strain_threshold}",
    )
    weapons = (
        dotted(
            each.name,
            name_of(each.weapon.skill, book),
            f"Damage {each.weapon.damage}",
            f"Critical {each.weapon.critical or '–'}",
            band_name(each.weapon.range).capitalize(),
            *map(str, each.weapon.qualities),
        )
        for each in ship.mounts
    )
    return Entry(ship.name, figures, "\n".join(weapons))
