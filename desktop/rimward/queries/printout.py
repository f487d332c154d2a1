"""What a printed sheet or stat card says about a character."""

from dataclasses import replace

from rimward.errors import Refusal
from rimward.frozen import frozen
from rimward.queries.campaigns import rulebook
from rimward.queries.library import catalogue
from rimward.queries.vehicles import crewed_by
from rimward.rules.characters import totals
from rimward.rules.characters.character import Character, Kind
from rimward.rules.characters.effect import without_expired
from rimward.rules.characters.item import Item
from rimward.rules.characters.stats import Stat
from rimward.rules.characters.weapon import Weapon
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.checks.ready import ready
from rimward.rules.mechanisms.rule import Until
from rimward.rules.players.sheet import player_sheet
from rimward.rules.rolling.pool import Pool
from rimward.rules.rulebook import Rulebook, Skill
from rimward.rules.trees.of_a_sheet import trees_of
from rimward.rules.trees.tree import Tree
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.storage.campaign import Campaign

_USUAL_GROUP = 4


@frozen
class Figure:
    """A number in a box. One with `suffered` has room beside it for a pencil."""

    label: str
    value: str
    suffered: int | None = None
    suffering: str = "taken"


@frozen
class SkillLine:
    """One skill on a printed sheet.

    A minion's group skill has a pool for each size from 1. None stands for more dice than a pool holds.
    """

    skill: Skill
    characteristic: str
    rank: int
    is_career: bool
    is_modified: bool
    pools: tuple[Pool | None, ...]


@frozen
class WeaponLine:
    item: Item
    skill: str
    pool: Pool | None
    has_skill: bool
    figures: dict[str, str]
    qualities: str


@frozen
class Printout:
    book: Rulebook
    character: Character
    portrait: bytes | None
    characteristics: tuple[Figure, ...]
    totals: tuple[Figure, ...]
    skills: tuple[SkillLine, ...]
    weapons: tuple[WeaponLine, ...]
    trees: tuple[Tree, ...] = ()
    vehicles: tuple[Vehicle, ...] = ()


def printout(book: Rulebook, character: Character, portrait: bytes | None = None) -> Printout:
    """All that is printed about a character.

    Paper outlasts the next check, so a bonus that waits for it is left out.
    """
    if character.is_pc:
        character = player_sheet(character).as_character()
    effects = without_expired(character.effects, lambda each: each.until is Until.NEXT_CHECK)
    character = replace(character, effects=effects)
    characteristics = tuple(
        Figure(each.name, book.game.written(totals.characteristic(character, each.key).value))
        for each in book.characteristics
    )
    skills = {skill.key: _skill(book, character, skill) for skill in book.skills}
    weapons = tuple(
        _weapon(book, character, item, item.weapon, skills.get(item.weapon.skill))
        for item in character.holdings.items
        if item.weapon
    )
    figures = _totals(book, character)
    return Printout(book, character, portrait, characteristics, figures, tuple(skills.values()), weapons)


def _totals(book: Rulebook, character: Character) -> tuple[Figure, ...]:
    value = {which: totals.stat(character, which).value for which in Stat}
    threshold = str(value[Stat.WOUND_THRESHOLD])
    if not book.game.has_combat_rules:
        return (Figure("Health", threshold, character.wounds, "lost"),)
    wounds = "Wounds each" if character.kind is Kind.MINION else "Wounds"
    figures = [Figure(wounds, threshold, character.wounds)]
    if character.has_strain:
        figures.append(Figure("Strain", str(value[Stat.STRAIN_THRESHOLD]), character.strain))
    figures += [
        Figure("Soak", str(value[Stat.SOAK])),
        Figure("Melee defence", str(value[Stat.MELEE_DEFENCE])),
        Figure("Ranged defence", str(value[Stat.RANGED_DEFENCE])),
    ]
    if character.is_pc:
        load = totals.encumbrance(character).value
        figures.append(Figure("Encumbrance", f"{load}/{value[Stat.ENCUMBRANCE_THRESHOLD]}"))
    rare = (each for each in (Stat.FORCE_RATING, Stat.SILHOUETTE) if value[each] != totals.given_base(each))
    return (*figures, *(Figure(which.label, str(value[which])) for which in rare))


def _skill(book: Rulebook, character: Character, skill: Skill) -> SkillLine:
    rollers = [character]
    if character.kind is Kind.MINION and skill.key in character.group_skills:
        largest = min(max(character.group_size, _USUAL_GROUP), totals.MAX_GROUP_RANK + 1)
        rollers = [replace(character, group_size=size, wounds=0) for size in range(1, largest + 1)]
    plan = CheckPlan(Approach(character.id, skill.key))
    rank, is_career = totals.rank(character, skill.key), skill.key in character.career_skills
    try:
        checks = [ready(plan, book, {character.id: roller}) for roller in rollers]
    except Refusal:
        return SkillLine(skill, skill.characteristic, rank, is_career, True, (None,))
    pools = tuple(check.pools[0].pool for check in checks)
    return SkillLine(skill, checks[0].characteristic, rank, is_career, bool(checks[0].modifiers), pools)


def _weapon(
    book: Rulebook, character: Character, item: Item, weapon: Weapon, line: SkillLine | None
) -> WeaponLine:
    damage = str(weapon.damage) if book.game.has_combat_rules else weapon.dice or "–"
    if weapon.adds_brawn:
        damage = f"{weapon.damage + totals.characteristic(character, 'BR').value} (+{weapon.damage})"
    figures = {"Damage": damage}
    if book.game.has_combat_rules:
        figures |= {"Critical": str(weapon.critical or "–"), "Range": weapon.range.capitalize()}
    qualities = ", ".join(map(str, weapon.qualities))
    if line is None:
        return WeaponLine(item, weapon.skill, None, False, figures, qualities)
    plan = CheckPlan(Approach(character.id, weapon.skill), item=item.id)
    try:
        pool = ready(plan, book, {character.id: replace(character, wounds=0)}).pools[0].pool
    except Refusal:
        pool = None
    return WeaponLine(item, line.skill.name, pool, True, figures, qualities)


def printout_in(campaign: Campaign, character: Character, portrait: bytes | None) -> Printout:
    """A printout with a PC's trees, and the vehicles that they crew."""
    found = printout(rulebook(campaign), character, portrait)
    if not character.is_pc:
        return found
    trees = tuple(each for each in trees_of(character, catalogue(campaign)) if each.cells)
    # A vehicle's notes are the GM's.
    fleet = (replace(each, notes="", import_notes="") for each in crewed_by(campaign, [character.id]))
    return replace(found, trees=trees, vehicles=tuple(fleet))
