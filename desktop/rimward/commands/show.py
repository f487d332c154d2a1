"""rimward show: a campaign's characters. It only reads, so the campaign may be open in the window."""

from argparse import ArgumentParser, Namespace
from collections import Counter
from pathlib import Path

from rimward.commands.output import answer
from rimward.queries.campaigns import overview
from rimward.queries.characters import all_characters
from rimward.queries.library import catalogue
from rimward.queries.vehicles import all_vehicles
from rimward.rules.characters import ledger, totals
from rimward.rules.characters.character import Character, Kind
from rimward.rules.characters.stats import BLOCK_STATS, Stat, block_stats
from rimward.rules.characters.weapon import Weapon
from rimward.rules.definitions.library import Library
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import counted
from rimward.rules.trees.of_a_sheet import trees_of
from rimward.rules.trees.standing import standing
from rimward.rules.trees.tree import TreeKind
from rimward.rules.vehicles.crew import mounted_weapon, piloting_skill
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.storage.campaign import Campaign

_FIGURES = ("silhouette", "speed", "handling", "armour", "hull_threshold", "strain_threshold")
_TREES = {
    TreeKind.SPECIALIZATION: "specializations",
    TreeKind.POWER: "force_powers",
    TreeKind.SIGNATURE: "signature_abilities",
}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("campaign", type=Path, metavar="CAMPAIGN", help="a .rimward file")


def run(arguments: Namespace) -> int:
    with Campaign(arguments.campaign, read_only=True) as campaign, campaign.reading():
        about = overview(campaign)
        characters = sorted(all_characters(campaign), key=lambda each: (not each.is_pc, each.stock))
        fleet, offered = all_vehicles(campaign), catalogue(campaign)
    book = about.rulebook
    data = {
        "name": about.name,
        "game": book.game_key,
        "characters": [
            _data(character, book) | {"trees": _trees(character, offered)} for character in characters
        ],
        "vehicles": [_vehicle_data(each, book) for each in fleet],
    }
    lines = [f"{about.name} · {book.game.name} · {counted(len(characters), 'character')}"]
    lines += [line for each in characters for line in _lines(each, book)]
    for vehicle in fleet:
        figures = (f"{name.replace('_', ' ').capitalize()} {n}" for name, n in _figures(vehicle).items())
        lines += ["", f"{vehicle.name} · Vehicle" + " · Stock" * vehicle.stock, f"  {', '.join(figures)}"]
    answer(arguments.json, data, lines)
    return 0


def _characteristics(character: Character, book: Rulebook) -> dict[str, int]:
    return {each.name: totals.characteristic(character, each.key).value for each in book.characteristics}


def _skills(character: Character, book: Rulebook) -> dict[str, int]:
    return {skill.name: character.ranks[skill.key] for skill in book.skills if skill.key in character.ranks}


def _group_skills(character: Character, book: Rulebook) -> list[str]:
    keys = character.group_skills if character.kind is Kind.MINION else ()
    return [skill.name for skill in book.skills if skill.key in keys]


def _figures(vehicle: Vehicle) -> dict[str, int]:
    return {name: getattr(vehicle, name) for name in _FIGURES}


def _skill_name(key: str, book: Rulebook) -> str | None:
    return book.skill[key].name if key in book.skill else None


def _weapon_data(name: str, weapon: Weapon, book: Rulebook, brawn: int = 0) -> dict[str, object]:
    return {
        "name": name,
        "skill": _skill_name(weapon.skill, book),
        "damage": weapon.damage + (brawn if weapon.adds_brawn else 0),
        "critical": weapon.critical,
        "qualities": [str(each) for each in weapon.qualities],
    }


def _vehicle_data(vehicle: Vehicle, book: Rulebook) -> dict[str, object]:
    weapons = (mounted_weapon(vehicle, each, book) for each in vehicle.mounts)
    return {
        "name": vehicle.name,
        "stock": vehicle.stock,
        **_figures(vehicle),
        "defence": vehicle.defence,
        "skill": _skill_name(piloting_skill(vehicle), book),
        "weapons": [_weapon_data(each.name, each.stats, book) for each in weapons],
    }


def _talents(character: Character) -> dict[str, int]:
    ranks: Counter[str] = Counter()
    for each in character.talents:
        if not each.is_ability:
            ranks[each.name] += each.ranks
    return ranks


def _trees(character: Character, offered: Library) -> dict[str, dict[str, object]]:
    found: dict[str, dict[str, object]] = {each: {} for each in _TREES.values()}
    for tree in trees_of(character, offered):
        now = standing(character, tree)
        found[_TREES[tree.kind]][tree.key] = {"owned": sorted(now.owned), "next": now.open}
    return found


def _data(character: Character, book: Rulebook) -> dict[str, object]:
    earned, brawn = ledger.earned(character.ledger), totals.characteristic(character, "BR").value
    return {
        "name": character.name,
        "kind": character.kind,
        "stock": character.stock,
        "level": character.level if book.gated else None,
        "characteristics": _characteristics(character, book),
        "skills": _skills(character, book),
        "group_skills": _group_skills(character, book),
        **{which.value: totals.stat(character, which).value for which in BLOCK_STATS},
        "encumbrance_threshold": totals.stat(character, Stat.ENCUMBRANCE_THRESHOLD).value,
        "credits": character.credits,
        "xp": {"earned": earned, "spent": earned - ledger.available(character.ledger)},
        "talents": _talents(character),
        "by_hand": [each.name for each in character.holdings.by_hand],
        "weapons": [
            _weapon_data(i.name, i.weapon, book, brawn) for i in character.holdings.items if i.weapon
        ],
    }


def _lines(character: Character, book: Rulebook) -> list[str]:
    kind = "PC" if character.is_pc else character.kind.capitalize()
    heading = [character.name, kind, f"Level {character.level}" if book.gated else "", character.concept]
    heading += ["Stock"] * character.stock
    ratings = [f"{name} {book.game.written(n)}" for name, n in _characteristics(character, book).items()]
    skills = [f"{name} {rank}" for name, rank in _skills(character, book).items()]
    skills += [f"{name} (group)" for name in _group_skills(character, book)]
    figures = [
        f"{each.called(book)} {n}" for each in block_stats(book) if (n := totals.stat(character, each).value)
    ]
    return [
        "",
        " · ".join(filter(None, heading)),
        *(f"  {', '.join(row)}" for row in (ratings, figures, skills) if row),
    ]
