"""Making the sheets of the NPCs that a few words ask for."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from itertools import cycle, islice
from random import Random

from rimward.rules.characters import gate
from rimward.rules.characters.character import Character, Kind, fitted, valid_character
from rimward.rules.characters.item import Item, ItemKind
from rimward.rules.characters.stats import Stat
from rimward.rules.characters.talent import Talent
from rimward.rules.creation.making import inborn_talents, inborn_weapons
from rimward.rules.definitions.species import Species
from rimward.rules.limits import new_id
from rimward.rules.npcs.names import offered_name
from rimward.rules.npcs.table import Role, Tier
from rimward.rules.npcs.wish import Vocabulary, Wish
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import MAX_NAME, shortened, spelling

_AVERAGE = Species("Human")
_HIGHEST = 5
_BEAST = {"INT": 1, "PR": 1}
_D20_BEAST = {"INT": -3}
_HEALTH_PER_LEVEL, _HEALTH_PER_STRENGTH = 3, 2
# The levels that a quirk such as `veteran` is worth in the d20 game.
_LEVELS_PER_RANK = 2


def is_one_group(wish: Wish, book: Rulebook) -> bool:
    """Whether those wished for share one sheet, as minions do."""
    return wish.kind is Kind.MINION and book.game.has_tiers and wish.count > 1


def names_for(
    wish: Wish, words: Vocabulary, random: Random, taken: Collection[str], *, is_first_offer: bool
) -> list[str]:
    """A name for each sheet. A group or a beast is first offered what it is, and then whose it is."""
    is_group = is_one_group(wish, words.book)
    if is_group or wish.is_beast:
        what = (wish.concept if is_group else words.concept_of_one(wish)) or "Minions"
        what = what.partition(" with ")[0]
        if not is_first_offer or what in taken:
            owner = offered_name("", random, [each.partition("'")[0] for each in taken]).split()[0]
            keeps_capital = wish.species_name and what.startswith(wish.species_name)
            what = f"{owner}'s {what if keeps_capital else what[0].lower() + what[1:]}"
        what = shortened(what, MAX_NAME - 4)
        return [what] if is_group or wish.count == 1 else [f"{what} {n + 1}" for n in range(wish.count)]
    names: list[str] = []
    for _ in range(wish.count):
        names.append(offered_name(wish.species_name, random, [*taken, *names]))
    return names


def make_npc(wish: Wish, words: Vocabulary, name: str) -> Character:
    """One sheet, ready to roll. What the campaign's rules no longer list is left out of it."""
    book, tier = words.book, words.table.tier(wish.kind)
    role = wish.roles[-1] if wish.roles else words.table.roles[0]
    is_group = is_one_group(wish, book)
    items = _items(wish, role, words)
    who = Character(
        name,
        wish.kind if book.game.has_tiers else Kind.RIVAL,
        concept=wish.concept if is_group else words.concept_of_one(wish),
        level=wish.level or tier.level,
        species=wish.species_name,
        group_size=wish.count if is_group else 1,
        items=items,
        credits=role.credits * tier.wealth,
    )
    skills = [key for key in _skills(wish, role, items, tier) if key in book.skill]
    shape = _narrative if book.game.has_tiers else _d20
    return valid_character(fitted(shape(who, wish, role, tier, skills, book), book), book)


def _items(wish: Wish, role: Role, words: Vocabulary) -> tuple[Item, ...]:
    """The role's things. A weapon or armour that was asked for takes the place of its own."""

    def named(names: Collection[str]) -> list[Item]:
        return [words.items[key] for key in map(spelling, names) if key in words.items]

    asked = [*wish.items, *named([name for each in wish.quirks for name in each.items])]
    replaced = {each.kind for each in asked} - {ItemKind.GEAR}
    if any(each.is_unarmed for each in wish.quirks):
        replaced.add(ItemKind.WEAPON)
    usual = [each for each in named(role.items) if each.kind not in replaced]
    tools = [each for other in wish.roles[:-1] for each in named(other.items) if each.kind is ItemKind.GEAR]
    items = {each.name: each for each in (*asked, *usual, *([] if role.is_beast else tools[:1]))}
    return tuple(replace(each, id=new_id()) for each in items.values())


def _skills(wish: Wish, role: Role, items: Collection[Item], tier: Tier) -> list[str]:
    """The skills, best first. That of the first weapon is always among those that the tier gets."""
    others = [each.skills[0] for each in wish.roles[:-1]]
    asked = [each.weapon.skill for each in wish.items if each.weapon]
    skills = list(dict.fromkeys([*wish.skills, *asked, role.skills[0], *others, *role.skills]))
    weapon = next((each.weapon.skill for each in items if each.weapon), None)
    last = max(len(tier.ranks), 4) - 1
    if weapon and weapon not in skills[: last + 1]:
        skills.insert(last, weapon)
    return list(dict.fromkeys(skills))


def _scores(start: dict[str, int], wish: Wish, role: Role, tier: Tier, lowest: int) -> dict[str, int]:
    scores = Counter(start)
    order = dict.fromkeys([*role.characteristics, *start])
    scores.update(dict(zip(order, tier.characteristics, strict=False)))
    for quirk in wish.quirks:
        scores.update(quirk.characteristics)
    return {key: min(max(scores[key], lowest), _HIGHEST) for key in start}


def _narrative(
    who: Character, wish: Wish, role: Role, tier: Tier, skills: list[str], book: Rulebook
) -> Character:
    species = wish.species if isinstance(wish.species, Species) else _AVERAGE
    start = dict.fromkeys(book.characteristic, book.game.usual_characteristic)
    # A droid starts from ones and is given the XP to make up for them, which an NPC does not spend.
    start |= {"PR": 1} if species.is_droid else species.characteristics
    scores = _scores(start | (_BEAST if role.is_beast else {}), wish, role, tier, 1)
    more = sum(each.ranks for each in wish.quirks)
    is_minion = who.kind is Kind.MINION
    wounds = (0 if is_minion else species.wounds) + tier.wounds + scores.get("BR", 0)
    bases = {Stat.WOUND_THRESHOLD: max(wounds + sum(each.wounds for each in wish.quirks), 1)}
    if who.has_strain:
        bases[Stat.STRAIN_THRESHOLD] = species.strain + tier.strain + scores.get("WIL", 0)
    traits = species.traits_with(())
    ranks = {key: min(max(n + more, 1), _HIGHEST) for key, n in zip(skills, tier.ranks, strict=False)}
    ranks = {key: 1 for each in traits for key in each.given_ranks} | ranks
    talents = {each.key: each for each in (*_talents(wish, role, tier), *inborn_talents(who.id, traits))}
    return replace(
        who,
        species_key=species.key if species is wish.species else who.species_key,
        is_droid=who.is_droid or species.is_droid,
        characteristics=scores,
        ranks={} if is_minion else ranks,
        group_skills=tuple(skills[: len(tier.ranks) + more]) if is_minion else (),
        bases=bases,
        talents=tuple(talents.values()),
        items=(*who.items, *inborn_weapons(who.id, traits)),
    )


def _talents(wish: Wish, role: Role, tier: Tier) -> list[Talent]:
    # A role with a third talent cannot do without its first, such as a Force rating, which comes on top.
    count = tier.talents + (tier.talents > 0 and len(role.talents) > 2)
    names = [*role.talents[:count], *(name for each in wish.quirks for name in each.talents)]
    adversary = tier.adversary + (role.fights and tier.kind is not Kind.MINION)
    return [*([Talent("Adversary", ranks=adversary)] if adversary else []), *map(Talent, names)]


def _d20(who: Character, wish: Wish, role: Role, tier: Tier, skills: list[str], book: Rulebook) -> Character:
    """Spends the level's expertise picks on the skills in turn, as far as the level's gate allows."""
    more = _LEVELS_PER_RANK * sum(each.ranks for each in wish.quirks)
    level = wish.level or max(tier.level + more, 1)
    start = dict.fromkeys(book.characteristic, book.game.usual_characteristic)
    start |= {key: n for key, n in _D20_BEAST.items() if role.is_beast and key in start}
    scores = _scores(start, wish, role, tier, -_HIGHEST)
    picks, highest = gate.expertise_picks(book, level), gate.highest_rank(book, level)
    ranks = Counter(islice(cycle(skills[:4]), picks))
    health = tier.wounds + _HEALTH_PER_LEVEL * (level - 1) + _HEALTH_PER_STRENGTH * scores.get("STR", 0)
    return replace(
        who,
        level=level,
        characteristics=scores,
        ranks={key: min(rank, highest) for key, rank in ranks.items()},
        bases={Stat.WOUND_THRESHOLD: max(health + sum(each.wounds for each in wish.quirks), 1)},
    )
