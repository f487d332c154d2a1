"""From an origin to a character, the purchases that follow, and what is still to do."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date
from enum import StrEnum

from rimward.errors import Refusal
from rimward.rules.characters import advancement
from rimward.rules.characters.character import (
    Character,
    ObligationOrDuty,
    valid_character,
    with_credit_ledger,
)
from rimward.rules.characters.credits import CreditEntry
from rimward.rules.characters.item import INBORN, Item
from rimward.rules.characters.ledger import Bought, LedgerEntry, Purchase, available
from rimward.rules.characters.stats import Stat
from rimward.rules.characters.talent import Talent
from rimward.rules.creation.commitment import USUAL_MORALITY, Track
from rimward.rules.creation.origin import (
    Origin,
    career_skills,
    free_ranks,
    questions,
)
from rimward.rules.definitions.origins import Specialization
from rimward.rules.definitions.species import Trait
from rimward.rules.limits import stable_id
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import counted, listed
from rimward.rules.trees import buying
from rimward.rules.trees.tree import Gained, TreeKind

STARTING_CREDITS = 500


class Step(StrEnum):
    """The steps of making a character."""

    SPECIES = "Species"
    CAREER = "Career"
    RANKS = "Free ranks"
    MOTIVES = "Motives"
    SKILLS = "Skills"
    TALENTS = "Talents"
    FORCE = "Force"
    GEAR = "Gear"
    REVIEW = "Review"


def inborn_talents(who: str, traits: list[Trait]) -> tuple[Talent, ...]:
    """The traits' talents and abilities. One that two of them give has two ranks."""
    found: dict[str, Talent] = {}
    for each in (talent for trait in traits for talent in trait.talents):
        more = found[each.key].ranks if each.key in found and not each.is_ability else 0
        found[each.key] = replace(each, id=stable_id(who, INBORN, each.key), ranks=each.ranks + more)
    return tuple(found.values())


def inborn_weapons(who: str, traits: list[Trait]) -> tuple[Item, ...]:
    found = {each.key: each for trait in traits for each in trait.weapons}
    return tuple(
        replace(each, id=stable_id(who, INBORN, key), source_key=INBORN) for key, each in found.items()
    )


def narrative_character(who: Character, origin: Origin, book: Rulebook, on: date) -> Character:
    """Makes a narrative character from an origin.

    `who` brings the name and the level. The starting XP is in the ledger, still to be spent.
    """
    species, career, tree, commitment = (
        origin.species,
        origin.career,
        origin.specialization,
        origin.commitment,
    )
    values = {key: species.characteristics.get(key, 2) for key in book.characteristic}
    awards = {"Starting XP": origin.xp, f"For {commitment.track}": commitment.xp}
    entry = ObligationOrDuty(commitment.name.strip() or commitment.track, commitment.value)
    has_force = (career.uses_force or (tree and tree.gives_force)) and not species.is_droid
    morality = USUAL_MORALITY if career.uses_force else None
    feelings = {"Strength": commitment.name, "Weakness": commitment.weakness}
    said = [
        f"{side}: {name}" for side, name in feelings.items() if name and commitment.track is Track.MORALITY
    ]
    choices = [each.name for each in origin.traits if each.group and not (each.ranks or each.picks)]
    made = replace(
        who,
        species=species.name,
        species_key=species.key,
        is_droid=species.is_droid,
        career=career.name,
        career_key=career.key,
        specializations=(Specialization(tree.name, tree.key),) if tree else (),
        trees=(tree,) if tree and tree.cells else (),
        career_skills=career_skills(origin, book),
        characteristics=values,
        ranks=free_ranks(origin, book),
        bases={
            Stat.WOUND_THRESHOLD: species.wounds + values.get("BR", 0),
            Stat.STRAIN_THRESHOLD: species.strain + values.get("WIL", 0),
            **({Stat.FORCE_RATING: 1} if has_force else {}),
        },
        talents=inborn_talents(who.id, origin.traits),
        items=inborn_weapons(who.id, origin.traits),
        ledger=tuple(LedgerEntry(on, xp, reason) for reason, xp in awards.items() if xp),
        obligations=(entry,) if commitment.track is Track.OBLIGATION else (),
        duties=(entry,) if commitment.track is Track.DUTY else (),
        morality=commitment.value if commitment.track is Track.MORALITY else morality,
        motivation="\n".join(filter(None, [origin.motivation, *said])),
        notes=f"{species.name}: {listed(choices)}" if choices else "",
        credits=STARTING_CREDITS + commitment.credits,
    )
    return valid_character(made, book)


def with_purchases_of(spent: Character, fresh: Character, book: Rulebook) -> Character:
    """Buys the same things again after an earlier choice has changed, as far as XP and the limits allow.

    The shopping stays, even if it now costs more than there is.
    """
    edited = {each.id: each.as_a_definition() for each in spent.trees}
    fresh = replace(fresh, trees=tuple(edited.get(each.id, each) for each in fresh.trees))
    waiting = [each for each in spent.ledger if each.purchase]
    # A cell may have been bought before the one that now leads to it.
    for _ in range(2):
        for entry in list(waiting):
            with suppress(Refusal):
                assert entry.purchase
                fresh = _bought_again(spent, fresh, book, entry, entry.purchase)
                waiting.remove(entry)
    for tree in (each for each in spent.trees if each.goal and fresh.tree(each.id)):
        fresh = buying.with_goal(fresh, tree, tree.goal)
    items = (*fresh.items, *(each for each in spent.items if each.source_key != INBORN))
    return with_credit_ledger(replace(fresh, items=items), spent.credit_ledger)


def _bought_again(
    spent: Character, fresh: Character, book: Rulebook, entry: LedgerEntry, bought: Purchase
) -> Character:
    on, key = entry.on, bought.key
    if bought.what is Bought.CHARACTERISTIC:
        return advancement.buy_characteristic(fresh, book, key, on)
    if bought.what is Bought.RANK:
        return advancement.buy_rank(fresh, book, key, on, creating=True)
    if bought.what is Bought.TALENT:
        talent = next(each for each in spent.talents if each.id == key)
        return advancement.buy_talent(fresh, book, talent, bought.step, on)
    if bought.what is Bought.CELL:
        tree_id, _, cell = key.rpartition(" ")
        tree = next(each for each in spent.trees if each.id == tree_id)
        answers = buying.Answers(tree.held[cell].choice or tree.attached_to, bought.skills)
        copy = replace(tree.as_a_definition(), has_mentor=tree.has_mentor)
        return buying.buy_cell(
            fresh, book, copy, cell, on, answers, granted=tree.held[cell].how is Gained.GRANTED
        )
    if own := spent.tree(f"{TreeKind.SPECIALIZATION}:{key}"):
        answers = buying.Answers(skills=bought.skills)
        return buying.buy_specialization(
            fresh, book, own.as_a_definition(), on, answers, granted=not bought.step
        )
    named = next(each for each in spent.specializations if each.key == key)
    outside = -entry.xp > advancement.STEP_PRICE[bought.what] * bought.step
    return advancement.buy_specialization(fresh, named, bought.skills, on, outside=outside)


def with_pocket_money(character: Character, d100: int, on: date) -> Character:
    entries = (CreditEntry(on, d100, "Pocket money"),) if d100 else ()
    return with_credit_ledger(character, (*character.credit_ledger, *entries))


def unfinished(origin: Origin, character: Character, book: Rulebook) -> Iterator[tuple[Step, str]]:
    """What a new character still lacks, or has against the rules, each with the step that mends it."""
    for group in origin.species.groups(origin.options):
        if origin.options.isdisjoint(each.id for each in group):
            yield Step.SPECIES, f"{origin.species.name}: nothing is chosen for {group[0].group}."
    if not (tree := origin.specialization):
        yield Step.CAREER, "There is no specialization."
    elif origin.career.key not in tree.careers:
        yield Step.CAREER, f"The first specialization must be the career's own, and {tree.name} is not."
    if origin.species.is_droid and origin.career.uses_force:
        yield Step.CAREER, "A droid has no Force rating, whatever its career."
    for each in questions(origin, book):
        if left := each.due - len(origin.skills.get(each.id, ())):
            yield Step.RANKS, f"{each.whose}: {counted(left, each.what)} still to choose."
    yield from ((Step.MOTIVES, each) for each in _unfinished_motives(origin))
    if (xp := available(character.ledger)) >= advancement.STEP_PRICE[Bought.RANK]:
        yield Step.SKILLS, f"{xp} XP are unspent. They keep, but characteristics can be bought only now."
    if character.credits < 0:
        yield Step.GEAR, f"The gear costs {-character.credits:,} credits more than there are."
    elif not character.credit_ledger:
        yield Step.GEAR, "Nothing has been bought."


def _unfinished_motives(origin: Origin) -> Iterator[str]:
    commitment = origin.commitment
    if commitment.track is Track.MORALITY:
        if not (commitment.name and commitment.weakness):
            yield "Morality needs an emotional strength and a weakness."
        if not commitment.bonuses:
            yield "Morality gives a bonus, and none is chosen."
    elif commitment.track is not Track.NONE and not commitment.name:
        yield f"The {commitment.track} has no name."
    if not origin.motivation:
        yield "There is no motivation."
