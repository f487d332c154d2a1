from dataclasses import replace
from datetime import date

import pytest

from rimward.errors import Refusal
from rimward.rules.characters import advancement, totals
from rimward.rules.characters.character import Character
from rimward.rules.characters.creation import d20_character
from rimward.rules.characters.ledger import available
from rimward.rules.characters.refunds import refunded
from rimward.rules.characters.stats import Stat
from rimward.rules.characters.talent import Talent
from rimward.rules.combat.aiming import weapons_of
from rimward.rules.creation.commitment import BONUSES, Commitment, Track
from rimward.rules.creation.making import narrative_character, with_purchases_of
from rimward.rules.creation.origin import CAREER, SPECIALIZATION, Origin, free_ranks, questions, with_answer
from rimward.rules.definitions.stock import stock_careers, stock_species, stock_talents
from rimward.rules.games import GameKey
from rimward.rules.trees.tree import Tree
from rimward.storage.stock import stock_rulebook

BOOK, DAY = stock_rulebook(GameKey.NARRATIVE), date(2026, 5, 4)
SPECIES = {each.name: each for each in stock_species().values()}
CAREERS = {each.name: each for each in stock_careers().values()}


def make(species="Human", career="Smuggler", **choices):
    return narrative_character(
        Character("Kessa"), Origin(SPECIES[species], CAREERS[career], **choices), BOOK, DAY
    )


def answered(origin, asked, *skills):
    for skill in skills:
        question = next(each for each in questions(origin, BOOK) if each.id == asked)
        origin = with_answer(origin, BOOK, question, skill)
    return origin


def thresholds(who):
    return tuple(totals.stat(who, each).value for each in (Stat.WOUND_THRESHOLD, Stat.STRAIN_THRESHOLD))


@pytest.mark.parametrize(
    ("species", "characteristics", "wounds", "strain", "xp"),
    [
        ("Human", "222222", 12, 12, 110),
        ("Bothan", "122322", 11, 13, 100),
        ("Droid", "111111", 11, 11, 175),
        ("Gand", "222231", 12, 13, 100),
        ("Rodian", "232212", 12, 11, 100),
        ("Trandoshan", "312222", 15, 11, 90),
        ("Twi'lek", "122223", 11, 13, 100),
        ("Wookiee", "322212", 17, 9, 90),
    ],
)
def test_each_species_starts_with_its_figures(species, characteristics, wounds, strain, xp):
    who = make(species)
    assert "".join(map(str, who.characteristics.values())) == characteristics
    assert (*thresholds(who), available(who.ledger)) == (wounds, strain, xp)


@pytest.mark.parametrize(
    ("species", "talents", "soak", "fists"),
    [
        ("Human", [], 2, (2, 5)),
        ("Bothan", ["Convincing Demeanor"], 1, (1, 5)),
        ("Droid", ["Enduring", "Inorganic"], 2, (1, 5)),
        ("Gand", [], 2, (2, 5)),
        ("Rodian", ["Expert Tracker"], 2, (2, 5)),
        ("Trandoshan", ["Regeneration"], 3, (4, 3)),
        ("Twi'lek", ["Used to Heat"], 1, (1, 5)),
        ("Wookiee", ["Wookiee Rage"], 3, (3, 5)),
    ],
)
def test_each_species_brings_its_talents_and_one_unarmed_attack(species, talents, soak, fists):
    who = make(species)
    assert ([each.name for each in who.talents], totals.stat(who, Stat.SOAK).value) == (talents, soak)
    assert [(each.stats.damage, each.stats.critical) for each in weapons_of(who, BOOK)] == [fists]


def test_a_species_talent_goes_with_the_species_and_a_bought_rank_stays():
    droid = advancement.buy_talent(make("Droid"), BOOK, stock_talents()["ENDUR"], 1, DAY)
    human = with_purchases_of(droid, make(), BOOK)
    assert [each.ranks for who in (droid, human) for each in who.talents if each.key == "ENDUR"] == [2, 1]


def test_each_career_has_its_number_of_known_skills():
    assert (len(CAREERS), sum(each.uses_force for each in CAREERS.values())) == (18, 6)
    for name, career in CAREERS.items():
        assert len(make(career=name).career_skills) == (6 if career.uses_force else 8)
    assert " ".join(make().career_skills) == "COORD DECEP UND PERC PILOTSP SKUL SW VIGIL"


@pytest.mark.parametrize(
    ("species", "career", "due", "more", "force"),
    [("Human", "Smuggler", 4, 2, 0), ("Droid", "Smuggler", 6, 3, 0), ("Human", "Mystic", 3, 2, 1)],
)
def test_free_ranks_are_counted(species, career, due, more, force):
    skills, others = CAREERS[career].skills, ("ASTRO", "COOL", "MED", "MECH")
    origin = Origin(SPECIES[species], CAREERS[career], specialization=Tree("Own", skills=others))
    origin = answered(answered(origin, CAREER, *skills[:due]), SPECIALIZATION, *others[:more])
    who = narrative_character(Character("Kessa"), origin, BOOK, DAY)
    assert (sum(who.ranks.values()), totals.stat(who, Stat.FORCE_RATING).value) == (due + more, force)
    for asked, extra in ((CAREER, skills[due]), (SPECIALIZATION, others[more])):
        with pytest.raises(Refusal, match="Unpick one"):
            answered(origin, asked, extra)


def test_free_ranks_stack_to_two_and_no_further():
    origin = Origin(SPECIES["Bothan"], CAREERS["Smuggler"], specialization=Tree("Own", skills=("SW", "COOL")))
    origin = answered(origin, CAREER, "SW")
    assert free_ranks(origin, BOOK) == {"SW": 2}
    with pytest.raises(Refusal, match="at most rank 2"):
        answered(origin, SPECIALIZATION, "SW")


@pytest.mark.parametrize(
    ("track", "size", "taken", "xp", "credits", "value"),
    [
        (Track.OBLIGATION, 10, [0, 2], 5, 1000, 20),
        (Track.OBLIGATION, 20, [1, 3], 10, 2500, 40),
        (Track.DUTY, 15, [1, 2], 10, 1000, 0),
        (Track.MORALITY, 10, [0, 2], 5, 1000, 50),
        (Track.MORALITY, 10, [4], 0, 0, 29),
    ],
)
def test_obligation_duty_or_morality_buys_xp_or_credits(track, size, taken, xp, credits, value):
    commitment = Commitment(track, size=size)
    for at in taken:
        commitment = commitment.toggled(BONUSES[track][at])
    who = make(commitment=commitment)
    assert (available(who.ledger), who.credits) == (110 + xp, 500 + credits)
    assert next((each.size for each in (*who.obligations, *who.duties)), who.morality) == value


@pytest.mark.parametrize(("track", "words"), [(Track.OBLIGATION, "at most double"), (Track.DUTY, "Only the")])
def test_no_more_is_taken_than_the_starting_size(track, words):
    with pytest.raises(Refusal, match=words):
        Commitment(track).toggled(BONUSES[track][1]).toggled(BONUSES[track][0])


def test_thresholds_are_fixed_at_creation_and_only_talents_add_to_them():
    who = advancement.buy_characteristic(make(), BOOK, "BR", DAY)
    assert thresholds(who) == (13, 12)
    assert thresholds(refunded(who, who.ledger[-1].id)) == (12, 12)
    for talent in (Talent("Dedication (Brawn)"), stock_talents()["TOUGH"], stock_talents()["GRIT"]):
        who = advancement.buy_talent(who, BOOK, talent, 1, DAY)
    assert (*thresholds(who), totals.stat(who, Stat.SOAK).value) == (15, 13, 4)


def test_purchases_are_priced_anew_when_the_species_changes():
    spent = advancement.buy_characteristic(make(), BOOK, "BR", DAY)
    wookiee = with_purchases_of(spent, make("Wookiee"), BOOK)
    assert (wookiee.characteristics["BR"], available(wookiee.ledger)) == (4, 50)


def test_a_d20_character_has_its_levels_xp_and_no_more_than_its_picks():
    book, who = stock_rulebook(GameKey.D20), Character("Ro", level=2, ranks={"NAV": 2, "MED": 2})
    assert available(d20_character(who, book, DAY).ledger) == 500
    with pytest.raises(Refusal, match="1 expertise pick more"):
        d20_character(replace(who, ranks=who.ranks | {"HACK": 1}), book, DAY)
