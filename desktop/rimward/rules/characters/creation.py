"""A new character from the choices that each game asks for."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date

from rimward.errors import Refusal
from rimward.rules.characters import advancement
from rimward.rules.characters.character import Character, Kind, ObligationOrDuty, valid_character
from rimward.rules.characters.item import Item, ItemKind
from rimward.rules.characters.ledger import Bought, LedgerEntry
from rimward.rules.characters.levels import LEVEL_XP, picks_left
from rimward.rules.characters.stats import Stat
from rimward.rules.characters.talent import Talent
from rimward.rules.characters.weapon import FISTS, UNARMED
from rimward.rules.definitions.origins import Career, Claws, Species, specializations_named
from rimward.rules.definitions.stock import stock_talents
from rimward.rules.limits import new_id
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import counted

STARTING_CREDITS = 500
USUAL_HEALTH = 10
SPECIALIZATION_SKILLS = 4
# What more Obligation buys. As XP, it buys its own size.
CREDITS_FOR_OBLIGATION = {0: 0, 5: 1000, 10: 2500}


@dataclass(frozen=True)
class Origin:
    """Everything that is chosen for a narrative character before XP is spent."""

    species: Species
    career: Career
    species_ranks: tuple[str, ...] = ()
    career_ranks: tuple[str, ...] = ()
    specialization: str = ""
    specialization_skills: tuple[str, ...] = ()
    specialization_ranks: tuple[str, ...] = ()
    obligation: str = ""
    obligation_size: int = 10
    obligation_for_xp: int = 0
    obligation_for_credits: int = 0

    @property
    def free_career_ranks(self) -> int:
        return 6 if self.species.is_droid else 3 if self.career.uses_force else 4

    @property
    def free_specialization_ranks(self) -> int:
        return 3 if self.species.is_droid else 2

    @property
    def total_obligation(self) -> int:
        return self.obligation_size + self.obligation_for_xp + self.obligation_for_credits

    @property
    def xp(self) -> int:
        return self.species.xp + self.obligation_for_xp

    @property
    def credits(self) -> int:
        return STARTING_CREDITS + CREDITS_FOR_OBLIGATION[self.obligation_for_credits]


def blank(who: Character, book: Rulebook) -> Character:
    """Starts a sheet for free entry.

    It has the thresholds of an average person, so that the first wound does not fell them.
    """
    if not book.game.has_combat_rules:
        return replace(who, bases={Stat.WOUND_THRESHOLD: USUAL_HEALTH})
    wounds = 5 if who.kind is Kind.MINION else 12
    return as_kind(replace(who, bases={Stat.WOUND_THRESHOLD: wounds}), who.kind, book)


def as_kind(who: Character, kind: Kind, book: Rulebook) -> Character:
    """Makes the character another kind. Whoever starts to track strain gets a threshold for it."""
    who = replace(who, kind=kind)
    if who.has_strain and book.game.has_strain:
        usual = Species("").strain + who.characteristics.get("WIL", book.game.usual_characteristic)
        return replace(who, bases={Stat.STRAIN_THRESHOLD: usual} | who.bases)
    return who


def without_lost_ranks(old: Origin, new: Origin) -> Origin:
    """Drops from `new` the free ranks that another species, career or list of skills no longer gives."""
    if (old.career_ranks, old.specialization_ranks) != (new.career_ranks, new.specialization_ranks):
        return new
    career = [key for key in new.career_ranks if key in new.career.skills]
    specialization = [key for key in new.specialization_ranks if key in new.specialization_skills]
    return replace(
        new,
        career_ranks=tuple(career[: new.free_career_ranks]),
        specialization_ranks=tuple(specialization[: new.free_specialization_ranks]),
    )


def free_ranks(origin: Origin, book: Rulebook) -> dict[str, int]:
    """The ranks that the species, career and specialization give, by skill.

    Fewer than are due may be taken, but not more.
    """
    for whose, chosen, among, due in (
        ("career", origin.career_ranks, origin.career.skills, origin.free_career_ranks),
        (
            "specialization",
            origin.specialization_ranks,
            origin.specialization_skills,
            origin.free_specialization_ranks,
        ),
    ):
        if len(chosen) > due or len(set(chosen) & set(among)) < len(chosen):
            raise Refusal(f"The {whose} gives a free rank in {due} of its skills. Unpick one first.")
    ranks = Counter((*origin.species_ranks, *origin.career_ranks, *origin.specialization_ranks))
    for key, rank in ranks.items():
        if rank > advancement.HIGHEST_RANK_AT_CREATION:
            raise Refusal(f"{book.skill[key].name} can have at most rank 2 at creation.")
    return dict(ranks)


def inborn_talents(species: Species) -> tuple[Talent, ...]:
    return tuple(replace(stock_talents()[key], id=new_id()) for key in species.talents)


def unarmed(claws: Claws | None = None) -> Item:
    """The item that stands for bare fists, or for the claws that take their place."""
    weapon = replace(FISTS, damage=claws.damage, critical=claws.critical) if claws else FISTS
    return Item("Unarmed", ItemKind.WEAPON, weapon=weapon, key=UNARMED)


def narrative_character(who: Character, origin: Origin, book: Rulebook, on: date) -> Character:
    """Makes a narrative character from an origin.

    `who` brings the name and the level. The starting XP is in the ledger, still to be spent.
    """
    species, career = origin.species, origin.career
    values = {key: species.characteristics.get(key, 2) for key in book.characteristic}
    skills = dict.fromkeys((*career.skills, *origin.specialization_skills))
    awards = {"Starting XP": species.xp, "Extra Obligation": origin.obligation_for_xp}
    obligation = ObligationOrDuty(origin.obligation.strip() or "Obligation", origin.total_obligation)
    made = replace(
        who,
        species=species.name,
        species_key=species.key,
        is_droid=species.is_droid,
        career=career.name,
        career_key=career.key,
        specializations=specializations_named([origin.specialization]),
        career_skills=tuple(key for key in skills if key in book.skill),
        characteristics=values,
        ranks=free_ranks(origin, book),
        bases={
            Stat.WOUND_THRESHOLD: species.wounds + values.get("BR", 0),
            Stat.STRAIN_THRESHOLD: species.strain + values.get("WIL", 0),
            **({Stat.FORCE_RATING: 1} if career.uses_force else {}),
        },
        talents=inborn_talents(species),
        items=(unarmed(species.claws),) if species.claws else (),
        ledger=tuple(LedgerEntry(on, xp, reason) for reason, xp in awards.items() if xp),
        obligations=(obligation,) if obligation.size else (),
        morality=50 if career.uses_force else None,
        credits=origin.credits,
    )
    return valid_character(made, book)


def with_purchases_of(spent: Character, fresh: Character, book: Rulebook) -> Character:
    """Buys the same things again after an earlier choice has changed, as far as XP and the limits allow."""
    talents = {each.id: each for each in spent.talents}
    specializations = {each.key: each for each in spent.specializations}
    for entry in spent.ledger:
        if not (bought := entry.purchase):
            continue
        with suppress(Refusal):
            if bought.what is Bought.CHARACTERISTIC:
                fresh = advancement.buy_characteristic(fresh, book, bought.key, entry.on)
            elif bought.what is Bought.RANK:
                fresh = advancement.buy_rank(fresh, book, bought.key, entry.on, creating=True)
            elif bought.what is Bought.TALENT:
                fresh = advancement.buy_talent(fresh, book, talents[bought.key], bought.step, entry.on)
            else:
                outside = -entry.xp > advancement.STEP_PRICE[bought.what] * bought.step
                fresh = advancement.buy_specialization(
                    fresh, specializations[bought.key], bought.skills, entry.on, outside=outside
                )
    return fresh


def d20_character(who: Character, book: Rulebook, on: date) -> Character:
    """Makes a d20 character, with the XP of its level so that awards count on from there."""
    who = valid_character(who, book)
    if (left := picks_left(who)) < 0:
        raise Refusal(f"That is {counted(-left, 'expertise pick')} more than level {who.level} gives.")
    xp = LEVEL_XP[who.level - 1]
    return replace(who, ledger=(LedgerEntry(on, xp, f"Started at level {who.level}"),) if xp else ())
