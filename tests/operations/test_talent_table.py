"""Every row of the tables of talents and powers, from a line of the command bar to its pool or its harm."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from rimward.errors import Refusal
from rimward.operations import fights
from rimward.operations.amendments import enter_again
from rimward.operations.attacks import deal_critical, deal_hit
from rimward.operations.chases import roll_round, set_in_vehicles
from rimward.operations.damage import add_condition
from rimward.operations.destiny import set_destiny
from rimward.operations.injuries import inflict_injury
from rimward.operations.journal import as_markdown
from rimward.operations.offers import reroll
from rimward.operations.recovery import apply_treatment, recover_strain, roll_treatment, use_stimpack
from rimward.operations.vehicles import edit_vehicle
from rimward.queries.campaigns import overview
from rimward.queries.chases import chase
from rimward.queries.checks import ready_check
from rimward.queries.combat import rolled_attack
from rimward.queries.ground import manoeuvres_to_reach
from rimward.queries.vehicles import vehicle
from rimward.rules.characters.character import Kind
from rimward.rules.characters.item import Item, ItemKind
from rimward.rules.characters.stats import Stat
from rimward.rules.checks.destiny import Destiny
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.combat.attack_record import AttackEffect, AttackEffectKind
from rimward.rules.combat.encounter import Encounter
from rimward.rules.combat.ground import Ground
from rimward.rules.combat.injuries import injury_for
from rimward.rules.combat.ranges import Range
from rimward.rules.combat.recovery import treatment_plan
from rimward.rules.definitions.keys import Defined, rows
from rimward.rules.mechanisms.holdings import State, state_of
from rimward.rules.mechanisms.table import stock_rules
from rimward.rules.mechanisms.when import Fact
from rimward.rules.rolling.throwing import Throwing
from rimward.rules.vehicles.chase import BANDS
from rimward.rules.vehicles.crew import speed_now
from tests.helpers.duel import HIT, Duel

SHOT, BLOW = "ana attack bo with gun short", "ana attack bo with club"
DOGFIGHT = "ana attack wasp with cannon"
CRITICAL = AttackEffect(AttackEffectKind.CRITICAL)
IDLE = [
    row["name"]
    for key, row in rows(Defined.TALENTS).items()
    if state_of(stock_rules(Defined.TALENTS, key)) is State.BY_HAND
]
SKILLS = {
    "Commanding Presence": "cool, leadership",
    "Conditioned": "athletics, coordination",
    "Convincing Demeanor": "deception, skulduggery",
    "Galaxy Mapper": "astrogation",
    "Gearhead": "mechanics",
    "Keen Eyed": "perception, vigilance",
    "Kill with Kindness": "charm, leadership",
    "Plausible Deniability": "coercion, deception",
    "Researcher": "lore, xenology, education",
    "Skilled Jockey": "piloting space, piloting planetary",
    "Street Smarts": "streetwise, underworld",
}
BOOSTS = {
    "Command": "leadership",
    "Physical Training": "athletics, resilience",
    "Sleight of Mind": "stealth",
    "Stalker": "coordination, stealth",
    "Uncanny Reactions": "vigilance",
    "Uncanny Senses": "perception",
}
REROLLS = {
    "Natural Brawler": "brawl, melee",
    "Natural Charmer": "charm, deception",
    "Natural Commando": "ranged light, stealth",
    "Natural Driver": "piloting planetary, gunnery",
    "Natural Hunter": "perception, vigilance",
    "Natural Leader": "cool, leadership",
    "Natural Negotiator": "cool, negotiation",
    "Natural Outdoorsman": "resilience, survival",
    "Natural Pilot": "piloting space, gunnery",
}


def test_every_row_that_acts_is_tried_here():
    files = (Path(__file__), Path(__file__).with_name("test_talents_and_gear.py"))
    source = "".join(each.read_text(encoding="utf-8") for each in files)
    for kind in (Defined.TALENTS, Defined.POWERS):
        acting = (
            row["name"]
            for key, row in rows(kind).items()
            if state_of(stock_rules(kind, key)) is not State.BY_HAND
        )
        patterns = {
            name: re.escape(name).replace(r":\ ", '/[^"]*' if kind is Defined.POWERS else ": ")
            for name in acting
        }
        assert not [name for name, pattern in patterns.items() if not re.search(pattern, source)]


def test_every_other_row_is_named_with_its_text_on_either_side(campaign):
    duel = Duel(campaign, ", ".join(IDLE), "Dockside Patter, Move/")
    named = duel.check("ana charm vs bo").brought.by_hand
    assert [each.name for each in named] == [*IDLE, "Dockside Patter", "Move"]
    assert all(each.text for each in named if each.name != "Dockside Patter")


@pytest.mark.parametrize(("talent", "skills"), [*SKILLS.items(), *BOOSTS.items()])
def test_dice_that_are_always_on(campaign, talent, skills):
    duel = Duel(campaign, f"{talent} 2")
    for skill in skills.split(", "):
        assert duel.pool(f"ana {skill} 3k") == ("ggk" if talent in SKILLS else "ggbbkkk")
        assert duel.pool(f"ana {skill} 3k", unticked=frozenset([duel.ana.talents[0].id])) == "ggkkk"
    assert duel.pool("ana medicine 3k") == "ggkkk"


@pytest.mark.parametrize(
    ("ana", "bo", "line", "pool"),
    [
        ("Sense Emotions 2", "", "ana coercion", "ggb"),
        ("Awkward", "", "ana coordination", "ggkkk"),
        ("", "Adversary 2", SHOT, "ggrp"),
        ("", "Adversary 2", "ana melee vs bo", "ggrr"),
        ("", "Adversary 2", "ana charm vs bo", "ggpp"),
        ("", "Nobody's Fool 2", "ana deception vs bo", "ggrr"),
        ("", "Nobody's Fool 2", "ana stealth vs bo", "ggpp"),
        ("Nobody's Fool 2", "", "ana deception vs bo", "ggpp"),
        ("", "Defensive Slicing 2", "ana computers vs bo", "ggppkk"),
        ("", "Silhouette 3", "ana attack bo with gun medium", "ggp"),
        ("", "Silhouette 2", "ana attack bo with gun medium", "ggpp"),
        ("Silhouette 2", "Silhouette 0", SHOT, "ggpp"),
        ("", "Defensive Driving 2", DOGFIGHT, "ggppkk"),
        ("", "Defensive Driving 6", DOGFIGHT, "ggppkkkk"),
        ("", "Defensive Driving 2, Starship Adversary", SHOT, "ggp"),
        ("", "Starship Adversary 1, Adversary 3", DOGFIGHT, "ggrp"),
        ("", "Tricky Target", DOGFIGHT, "ggpp"),
        ("", "Tricky Target", "ana attack wasp with gun medium", "ggpp"),
        ("", "", "ana attack wasp with gun medium", "ggp"),
        ("Enhance/", "", "ana athletics", "ggwww"),
        ("Force Power: Enhance", "", "ana athletics", "ggwww"),
        ("Force Power: Enhance, Enhance/", "", "ana athletics", "ggwww"),
        ("Enhance/Coordination", "", "ana coordination", "ggwww"),
        ("Enhance/Resilience", "", "ana resilience", "ggwww"),
        ("Enhance/Brawl", "", "ana brawl", "ggwww"),
        ("Enhance/Piloting (Planetary)", "", "ana piloting planetary", "ggwww"),
        ("Enhance/Piloting (Space)", "", "ana piloting space", "ggwww"),
        ("Enhance/Brawn+", "", "ana athletics", "gggww"),
        ("Enhance/Agility+/Brawn", "", "ana stealth", "ggg"),
        ("Influence/Skills", "", "ana negotiation", "ggwww"),
        ("Farsight/Vigilance", "", "ana perception", "ggwww"),
        ("Manipulate/Mechanics", "", "ana mechanics", "ggwww"),
        ("Seek/Skills+", "", "ana vigilance", "yg"),
        ("Seek/Skills", "", "ana vigilance", "gg"),
        ("", "Misdirect/Combat++", SHOT, "ggp tt"),
    ],
)
def test_what_is_counted(campaign, ana, bo, line, pool):
    assert Duel(campaign, ana, bo).launch().pool(line) == pool


@pytest.mark.parametrize(
    ("talent", "characteristic"),
    [
        ("Ataru Technique", "AG"),
        ("Makashi Technique", "PR"),
        ("Niman Technique", "WIL"),
        ("Soresu Technique", "INT"),
    ],
)
def test_a_technique_is_used_where_it_is_better(campaign, talent, characteristic):
    duel = Duel(campaign, talent, characteristics={characteristic: 4})
    assert duel.pool("ana attack bo with sabre") == "ggggpp"
    duel.edit("ana", characteristics={characteristic: 1})
    assert duel.pool("ana attack bo with sabre") == "ggpp"


@pytest.mark.parametrize(
    ("talent", "which", "total"),
    [
        ("Grit 2", Stat.STRAIN_THRESHOLD, 22),
        ("Toughened 2", Stat.WOUND_THRESHOLD, 24),
        ("Force Rating 2", Stat.FORCE_RATING, 5),
        ("Enduring 2", Stat.SOAK, 4),
        ("Armor Master", Stat.SOAK, 2),
        ("Dedication (Brawn)", Stat.SOAK, 3),
        ("Dedication 9 (Brawn)", Stat.SOAK, 6),
        ("Beast of Burden 10", Stat.ENCUMBRANCE_THRESHOLD, 17),
    ],
)
def test_totals(campaign, talent, which, total):
    duel = Duel(campaign, talent)
    assert duel.total("ana", which) == total
    duel.edit("ana", items=(Item("Vest", ItemKind.ARMOUR),))
    assert duel.total("ana", which) == total + (talent == "Armor Master")


@pytest.mark.parametrize(
    ("ana", "bo", "line", "taken", "strain"),
    [
        ("Quick Strike 2", "", SHOT, "ggbbp", 0),
        ("Shortcut 2", "", "ana athletics", "ggbb", 0),
        ("Hunter 2", "", "ana survival", "ggbb", 0),
        ("Inventor 2", "", "ana mechanics", "ggbb", 0),
        ("Brace 2", "", "ana athletics 3k", "ggk", 0),
        ("Bypass Security 2", "", "ana skulduggery 3k", "ggk", 0),
        ("Codebreaker 2", "", "ana computers hard 3k", "ggppk", 0),
        ("Expert Handler 2", "", "ana survival 3k", "ggk", 0),
        ("Expert Tracker 2", "", "ana survival 3k", "ggk", 0),
        ("Forager", "", "ana survival 3k", "ggk", 0),
        ("Outdoorsman 2", "", "ana athletics 3k", "ggk", 0),
        ("Used to Heat", "", "ana resilience 3k", "ggkk", 0),
        ("Confidence 2", "", "ana discipline hard", "ggp", 0),
        ("Respected Scholar 2", "", "ana charm 3r", "ggrpp", 0),
        ("Sense Danger", "", "ana cool 3k", "ggk", 0),
        ("True Aim 2", "", SHOT, "yybp", 0),
        ("Rain of Death", "", "ana attack bo with rifle short autofire", "ggp", 0),
        ("Greased Palms 2", "", "ana charm", "yy", 0),
        ("Hawk Bat Swoop", "", "ana attack bo with sabre", "ggppwww", 0),
        ("Crippling Blow", "", SHOT, "ggpp", 0),
        ("Intimidating 2", "", "ana coercion 3r", "ggrpp", 2),
        ("Congenial 2", "", "ana negotiation 3r", "ggrpp", 2),
        ("Rapid Reaction 2", "", "ana vigilance", "gg ss", 2),
        ("Frenzied Attack 2", "", BLOW, "yypp", 2),
        ("Precise Aim 2", "", f"{SHOT} cover k", "ggpk", 2),
        ("Intense Focus", "", "ana cool", "yg", 1),
        ("Guns Blazing", "", "ana attack bo with gun with gun short", "ggp", 2),
        ("Sense/Upgrade Ability+", "", SHOT, "ygp", 0),
        ("Sense/Upgrade Ability+/Strength", "", SHOT, "yyp", 0),
        ("Foresee/Initiative (Success)", "", "ana vigilance", "ggwww", 0),
        ("Known Schematic", "", "ana education", "ggppp", 0),
        ("", "Dodge 2", SHOT, "ggrp", 2),
        ("", "Side Step 2", SHOT, "ggrp", 2),
        ("", "Defensive Stance 2", BLOW, "ggrr", 2),
        ("", "Intimidating 2", "ana coercion vs bo", "ggrr", 2),
        ("", "Congenial 1", "ana charm vs bo", "ggrp", 1),
        ("", "Indistinguishable 2", "ana perception vs bo", "ggrr", 0),
        ("", "Clone Inhibitor Chip", "ana leadership vs bo", "ygpp", 0),
        ("", "Domesticable 1", "ana survival vs bo r", "ggppp", 0),
        ("", "Sense/Upgrade Difficulty+", SHOT, "ggr", 0),
        ("", "Sense/Upgrade Difficulty+/Strength", SHOT, "ggrp", 0),
    ],
)
def test_what_is_offered_is_in_the_pool_once_taken_and_paid_on_rolling(
    campaign, ana, bo, line, taken, strain
):
    duel = Duel(campaign, ana, bo)
    name = duel.check(line).brought.offers[0].names[0]
    assert duel.pool(line) != duel.pool(line, name) == taken
    assert (duel.ana.strain, duel.bo.strain) == (0, 0)
    duel.roll(line, taking=name)
    assert (duel.ana.strain, duel.bo.strain) == ((strain, 0) if ana else (0, strain))
    assert duel.ana.credits == (-100 if name == "Greased Palms" else 0)
    campaign.undo()
    assert (duel.ana.strain, duel.bo.strain, duel.ana.credits, duel.pool(line, name)) == (0, 0, 0, taken)


def test_works_like_a_charm_rolls_with_presence_once_a_session(campaign):
    duel = Duel(campaign, "Works Like a Charm", characteristics={"PR": 4})
    assert duel.pool("ana mechanics", "Works Like a Charm") == "gggg"
    plan = duel.check("ana mechanics", "Works Like a Charm").plan
    duel.roll("ana mechanics", taking="Works Like a Charm")
    assert ready_check(campaign, plan.after_roll).characteristic == "INT"
    assert not duel.check("ana mechanics").brought.offers


@pytest.mark.parametrize(
    ("talent", "injury", "line"),
    [
        ("Heroic Fortitude", 56, "ana athletics"),
        ("Mental Fortress", 46, "ana lore"),
        ("Steely Nerves", 51, "ana cool"),
    ],
)
def test_a_destiny_point_sets_injuries_aside_for_the_encounter(campaign, talent, injury, line):
    duel = Duel(campaign, talent)
    set_destiny(campaign, Destiny(1, 1))
    inflict_injury(campaign, duel.ana.id, injury_for(injury))
    assert (duel.pool(line), duel.pool(line, talent)) == ("ggp", "gg")
    duel.roll(line, taking=talent)
    assert (duel.pool(line), duel.check(line).brought.offers, overview(campaign).destiny) == (
        "gg",
        (),
        Destiny(0, 2),
    )


@pytest.mark.parametrize(
    ("ana", "bo", "line", "taking", "wounds"),
    [
        ("", "", SHOT, "", 5),
        ("Point Blank 2", "", SHOT, "", 7),
        ("Point Blank 2", "", "ana attack bo with gun medium", "", 5),
        ("Barrage 2", "", "ana attack bo with rifle long", "", 7),
        ("Barrage 2", "", "ana attack bo with rifle medium", "", 5),
        ("Feral Strength 2", "", BLOW, "", 7),
        ("Feral Strength 2", "", "ana attack bo with sabre", "", 5),
        ("Deadly Accuracy (Ranged: Light)", "", SHOT, "", 8),
        ("Deadly Accuracy (Melee)", "", SHOT, "", 5),
        ("Deadly Accuracy", "", SHOT, "Deadly Accuracy", 8),
        ("Wookiee Rage", "", BLOW, "", 5),
        ("", "Prime Positions 2", f"{SHOT} cover", "", 3),
        ("", "Prime Positions 2", SHOT, "", 5),
    ],
)
def test_damage(campaign, ana, bo, line, taking, wounds):
    duel = Duel(campaign, ana, bo, ranks={"RANGLT": 3})
    duel.hit(line, taking=taking)
    assert duel.bo.wounds == wounds


def test_added_damage_goes_to_one_hit_and_can_be_left_out(campaign):
    duel = Duel(campaign, "Prey on the Weak 2", qualities="Linked 1")
    add_condition(campaign, duel.bo.id, "Disoriented")
    deal_hit(campaign, duel.hit(SHOT, "s2a"), AttackEffect(AttackEffectKind.LINKED))
    assert duel.bo.wounds == 7 + 5
    deal_hit(campaign, duel.roll(SHOT, unticked=frozenset([duel.ana.talents[0].id])), HIT)
    assert duel.bo.wounds == 12 + 5


def test_powerful_blast_raises_only_a_blast_that_is_there(campaign):
    duel = Duel(campaign, "Powerful Blast 2")
    rolls = (duel.roller(duel.roll(f"ana attack bo with {each}")) for each in ("rifle", "gun"))
    assert [each.attack.weapons[0].rating("BLAST") for each in rolls] == [5, 0]


def test_soft_spot_adds_cunning_for_a_destiny_point_until_the_hit_is_dealt(campaign):
    duel = Duel(campaign, "Soft Spot")
    set_destiny(campaign, Destiny(2, 0))
    duel.take(roll := duel.roll(SHOT))
    deal_hit(campaign, roll, HIT)
    assert (duel.bo.wounds, overview(campaign).destiny) == (7, Destiny(1, 1))
    assert not duel.after(duel.hit(SHOT)) + duel.after(duel.roll(SHOT, "f"))


@pytest.mark.parametrize(
    ("ana", "bo", "taking", "total"),
    [
        ("Lethal Blows 2", "", "", 70),
        ("", "Durable 2", "", 30),
        ("", "Durable 9", "", 1),
        ("Hunter 1", "", "Hunter", 60),
    ],
)
def test_the_critical_roll(campaign, ana, bo, taking, total):
    duel = Duel(campaign, ana, bo)
    assert f"= {total}." in deal_critical(campaign, duel.hit(SHOT, "x", taking), CRITICAL, d100=50).text


@pytest.mark.parametrize(("resolve", "strain"), [("Resolve 2", 3), ("Resolve 9", 1)])
def test_resolve_lessens_strain_that_is_not_chosen(campaign, resolve, strain):
    duel = Duel(campaign, "", f"{resolve}, Dodge 3", "Stun Damage")
    duel.hit(SHOT, taking="Dodge")
    assert duel.bo.strain == 3 + strain


@pytest.mark.parametrize(
    ("bo", "line", "at", "harm"),
    [
        ("Parry 2", BLOW, 0, (1, 3)),
        ("Parry (Improved) 2", BLOW, 0, (1, 3)),
        ("Parry 2, Unarmed Parry", BLOW, 1, (1, 2)),
        ("Reflect 1", SHOT, 0, (2, 3)),
    ],
)
def test_a_hit_is_turned_aside(campaign, bo, line, at, harm):
    duel = Duel(campaign, "", bo)
    roll = duel.roll(line)
    deal_hit(campaign, roll, HIT, reactions=[rolled_attack(campaign, roll).reactions(duel.bo)[at].id])
    assert (duel.bo.wounds, duel.bo.strain) == harm


@pytest.mark.parametrize(
    ("bo", "line", "symbols", "picked", "wounds"),
    [
        ("Parry, Parry (Improved)", BLOW, "s3t", (), (4, 0)),
        ("Parry, Improved Parry", BLOW, "2sd", (), (4, 0)),
        ("Reflect, Reflect (Improved)", SHOT, "s3t", ("cy",), (0, 5)),
    ],
)
def test_a_clumsy_hit_that_is_turned_aside_comes_back(campaign, bo, line, symbols, picked, wounds):
    duel = Duel(campaign, "", bo)
    assert not duel.after(duel.hit(line, symbols))
    roll = duel.roll(line, symbols)
    deal_hit(campaign, roll, HIT, reactions=[rolled_attack(campaign, roll).reactions(duel.bo)[0].id])
    duel.take(roll, *picked)
    assert ((duel.ana.wounds, duel.cy.wounds), duel.after(roll), duel.roller(roll).unspent) == (
        wounds,
        [],
        "",
    )


@pytest.mark.parametrize(
    ("ana", "line", "symbols", "now", "strain"),
    [
        ("Smooth Talker 2 (Charm)", "ana charm", "x", (3, 0), 0),
        ("Knowledge Specialization 2 (Lore)", "ana lore", "xf", (2, 0), 0),
        ("Eye for Detail 2", "ana mechanics", "3s", (2, 1), 1),
        ("Enhance/", "ana athletics", "l", (1, 0), 0),
        ("Enhance/", "ana athletics", "n", (1, 0), 1),
        ("Enhance/, Dark Side Force User", "ana athletics", "n", (1, 0), 0),
        ("Enhance/, Dark Side Force User", "ana athletics", "l", (1, 0), 1),
    ],
)
def test_symbols_are_bought_after_the_roll(campaign, ana, line, symbols, now, strain):
    duel = Duel(campaign, ana)
    duel.take(roll := duel.roll(line, symbols))
    tally = duel.roller(roll).roll.tally
    assert ((tally.success, tally.advantage), duel.ana.strain, duel.ana.conflict) == (
        now,
        strain,
        int(symbols == "n"),
    )


@pytest.mark.parametrize(("talent", "skills"), REROLLS.items())
def test_a_reroll_comes_once_a_session(campaign, talent, skills):
    duel = Duel(campaign, talent)
    assert not duel.after(duel.roll("ana medicine"))
    first, second = (duel.roll(f"ana {each}", "f") for each in skills.split(", "))
    assert duel.after(first)
    again = reroll(campaign, second, 0, duel.after(second)[0].id, real="2s")
    assert (again.record.rolls[0].tally.success, again.parent_id, duel.after(first)) == (2, second, [])


def test_second_chances_rerolls_only_the_dice_that_are_picked(campaign, dice):
    duel = Duel(campaign, "Second Chances 1")
    dice.load("ggp", "- s f")
    roll = duel.roll("ana cool easy", None)
    dice.load("g", "ss")
    assert reroll(campaign, roll, 0, duel.after(roll)[0].id, [0]).record.rolls[0].showing == ["ss", "s", "f"]


@pytest.mark.parametrize(
    ("ana", "line", "symbols", "taking", "left"),
    [
        ("Disorient 2", SHOT, "s2a", "", ("Disoriented", 2)),
        ("Knockdown", BLOW, "x", "", ("Prone", 0)),
        ("Crippling Blow", SHOT, "s", "Crippling Blow", ("Crippling Blow", 0)),
    ],
)
def test_a_hit_leaves_something_on_its_target(campaign, ana, line, symbols, taking, left):
    duel = Duel(campaign, ana)
    duel.take(duel.hit(line, symbols, taking))
    assert [(each.name, each.rounds) for each in duel.bo.effects] == [left]


def test_suppressing_fire_rattles_on_a_miss(campaign):
    duel = Duel(campaign, "Suppressing Fire 2")
    assert not duel.after(duel.roll(SHOT, "sa"))
    duel.take(duel.roll(SHOT, "a"))
    assert duel.bo.strain == 2


@pytest.mark.parametrize(
    ("ana", "line", "symbols", "picked", "then", "pool"),
    [
        ("Good Cop 2", "ana charm vs bo", "2a", "cy", "cy deception", "yy"),
        ("Bad Cop 1", "ana coercion vs bo", "2a", "cy", "cy charm", "yg"),
        ("Valuable Facts", "ana lore", "s", "cy", "cy cool", "gg x"),
        ("Discredit", "ana deception", "s", "bo", "bo charm easy", "ggr"),
        ("Inspiring Rhetoric (Improved)", "ana leadership", "s", "cy", "cy cool", "ggb"),
        ("Scathing Tirade, Scathing Tirade (Improved)", "ana coercion", "s", "bo", "bo cool", "ggk"),
    ],
)
def test_a_roll_changes_the_checks_of_somebody_else(campaign, ana, line, symbols, picked, then, pool):
    duel = Duel(campaign, ana, ranks={"LEAD": 2, "COERC": 2})
    taking = next((each.names[0] for each in duel.check(line).brought.offers), "")
    duel.take(duel.roll(line, symbols, taking), picked)
    assert duel.pool(then) == pool


@pytest.mark.parametrize(
    ("ana", "line", "who", "strain", "people"),
    [
        ("Inspiring Rhetoric", "ana leadership", "cy", 4, 3),
        ("Scathing Tirade", "ana coercion", "bo", 6, 3),
        ("Field Commander", "ana leadership", "cy", 6, 2),
        ("Field Commander, Field Commander (Improved)", "ana leadership", "cy", 6, 4),
    ],
)
def test_a_speech_is_an_average_check_that_falls_on_those_picked(campaign, ana, line, who, strain, people):
    duel, name = Duel(campaign, ana), ana.split(", ")[0]
    duel.edit(who, strain=5)
    assert duel.pool(line, name) == "ggpp"
    assert not duel.after(duel.roll(line, "3s")) + duel.after(duel.roll(line, "f", name))
    roll = duel.roll(line, "3s", name)
    assert duel.after(roll)[0].people == people
    duel.take(roll, who)
    assert (getattr(duel, who).strain, duel.after(roll)) == (strain, [])


def test_supreme_rhetoric_costs_a_strain_and_advantage_recovers_more(campaign):
    duel = Duel(campaign, "Inspiring Rhetoric, Inspiring Rhetoric (Supreme)")
    duel.edit("cy", strain=5)
    roll = duel.roll("ana leadership", "s2a", "Inspiring Rhetoric (Supreme)")
    for _ in range(3):
        duel.take(roll, "cy")
    assert (duel.ana.strain, duel.cy.strain, duel.after(roll)) == (1, 2, [])


def test_hard_headed_gets_easier_with_ranks_and_ends_a_daze(campaign):
    duel = Duel(campaign, "Hard Headed 2, Hard Headed (Improved)")
    add_condition(campaign, duel.ana.id, "Staggered")
    assert duel.pool("ana discipline", "Hard Headed") == "ggppp"
    duel.take(duel.roll("ana discipline", taking="Hard Headed"))
    assert not duel.ana.effects
    duel.edit("ana", strain=25)
    assert duel.pool("ana discipline", "Hard Headed (Improved)") == "ggpppp"
    duel.take(duel.roll("ana discipline", taking="Hard Headed (Improved)"))
    assert duel.ana.strain == 19


def test_full_throttle_raises_the_top_speed_for_two_rounds_of_a_chase(campaign):
    duel = Duel(campaign, "Full Throttle")
    with pytest.raises(Refusal, match="Ana is the pilot of no vehicle"):
        duel.take(duel.roll("ana piloting space hard", taking="Full Throttle"))
    hawk = duel.launch().ids["hawk"]
    usual = speed_now(vehicle(campaign, hawk))
    for _ in range(2):
        duel.take(duel.roll("ana piloting space hard", taking="Full Throttle"))
    set_in_vehicles(campaign, True)
    for _ in range(2):
        assert speed_now(vehicle(campaign, hawk)) == usual + 1
        last = roll_round(campaign, Throwing(("s", "s")))
    assert (speed_now(vehicle(campaign, hawk)), duel.ana.effects) == (usual, ())
    enter_again(campaign, last.id, 1, "2s")
    assert BANDS[chase(campaign).gap] is Range.EXTREME
    duel.take(duel.roll("ana piloting space hard", taking="Full Throttle"))
    roll_round(campaign, Throwing(("f", "s")))
    assert (chase(campaign).is_over, speed_now(vehicle(campaign, hawk))) == (True, usual)


def test_a_pilots_action_leaves_a_reminder_for_some_rounds(campaign):
    duel = Duel(campaign, talent := "Brilliant Evasion")
    duel.take(duel.roll("ana piloting space vs bo", taking=talent))
    assert [each.rounds for each in duel.bo.effects] == [2]
    assert talent in [each.name for each in duel.check("bo cool").brought.by_hand]


@pytest.mark.parametrize(
    ("talent", "left"),
    [("Solid Repairs 2", (3, 5)), ("Fine Tuning 2", (5, 3)), ("High-G Training 2", (5, 3))],
)
def test_a_vehicle_is_mended(campaign, talent, left):
    duel = Duel(campaign, talent).launch()
    if "High-G" in talent:
        duel.use("hawk")
    else:
        duel.take(duel.roll("ana mechanics"), "hawk")
    ship = vehicle(campaign, duel.ids["hawk"])
    assert (ship.hull_trauma, ship.system_strain, duel.ana.strain) == (*left, 2 * ("High-G" in talent))


@pytest.mark.parametrize(
    ("ana", "picked", "line", "pool", "strain"),
    [
        ("Command 2", "cy", "cy discipline", "ggb", 0),
        ("Speaks Binary 2", "cy", "cy mechanics", "ggbb", 0),
        ("Body Guard 2", "cy", "bo attack cy with gun short", "ggrp", 2),
        ("Skilled Teacher 2", "cy", "cy lore", "gg ss", 2),
        ("Coordinated Assault", "cy", "cy brawl", "gg a", 0),
        ("Sense Advantage", "bo", "bo cool", "ggkk", 0),
        ("Tactical Direction", "cy", "cy cool", "ggb", 0),
        ("Trained Mount 2", "cy", "cy survival", "ggbb", 0),
        ("Etiquette and Protocol", "cy", "cy negotiation", "ggb", 0),
        ("Foresee/Defence", "cy", "bo attack cy with gun short", "ggpkk", 0),
        ("Side Step 2", "ana", "bo attack ana with gun short", "ggrp", 2),
        ("Side Step 2", "ana", "bo attack ana with club", "ggpp", 2),
        ("Intense Focus", "ana", "ana cool", "yg", 1),
    ],
)
def test_what_is_used_from_the_sheet_waits_for_its_check(campaign, ana, picked, line, pool, strain):
    duel = Duel(campaign, ana)
    duel.use(picked)
    assert (duel.pool(line), duel.ana.strain) == (pool, strain)


def test_fire_control_makes_targets_larger(campaign):
    duel = Duel(campaign, "Fire Control").launch()
    edit_vehicle(campaign, duel.ids["wasp"], "size", lambda old: replace(old, silhouette=4))
    duel.use("ana")
    assert duel.pool(DOGFIGHT) == "ggp"


def test_fearsome_sets_the_fear_check_of_those_who_engage(campaign):
    duel = Duel(campaign, "", "Fearsome 3")
    duel.use("ana", who="bo")
    assert duel.pool("ana discipline", "Fearsome") == "ggppp"
    duel.roll("ana discipline", taking="Fearsome")
    assert not duel.ana.effects


@pytest.mark.parametrize(
    ("ana", "left"),
    [
        ("Second Wind 2", (5, 3)),
        ("Intense Presence", (5, 3)),
        ("Bacta Specialist 2", (3, 5)),
        ("Healing Trance 2+", (3, 5)),
        ("Regeneration", (4, 5)),
    ],
)
def test_healing_from_the_sheet(campaign, ana, left):
    duel = Duel(campaign, ana, wounds=5, strain=5)
    duel.use("ana")
    assert (duel.ana.wounds, duel.ana.strain) == left


@pytest.mark.parametrize(("ana", "symbols", "left"), [("Rapid Recovery 2", "s", 6), ("Balance", "s2ln", 6)])
def test_recovering_strain(campaign, ana, symbols, left):
    duel = Duel(campaign, ana, strain=9)
    recover_strain(campaign, [CheckPlan(Approach(duel.ana.id, "COOL"))], Throwing((symbols,)))
    assert (duel.ana.strain, duel.pool("ana cool")) == (left, "gg")


@pytest.mark.parametrize(
    ("ana", "bo", "symbols", "left"),
    [
        ("Surgeon 2", "", "s", 6),
        ("Surgeon 2", "", "f", 9),
        ("Surgeon 2", "Droid", "s", 8),
        ("Machine Mender 2", "Droid", "s", 6),
    ],
)
def test_treatment(campaign, ana, bo, symbols, left):
    duel = Duel(campaign, ana, bo)
    duel.edit("bo", wounds=9)
    apply_treatment(
        campaign, roll_treatment(campaign, treatment_plan(duel.ana, duel.bo), Throwing((symbols,))).id
    )
    assert duel.bo.wounds == left


@pytest.mark.parametrize(("bo", "healed"), [("", [7, 6, 5, 4, 3]), ("Droid", [3] * 5)])
def test_stimpacks_and_repair_patches(campaign, bo, healed):
    duel = Duel(
        campaign,
        "Stimpack Specialization 2",
        bo,
        items=(Item("Stimpack", count=9), Item("Repair patch", count=9)),
    )
    duel.edit("bo", wounds=30)
    lines = [use_stimpack(campaign, duel.bo.id, duel.ana.id).text for _ in healed]
    assert lines == [f"Heals {n} wounds" for n in healed]
    assert [each.count for each in duel.ana.items] == ([9, 4] if bo else [4, 9])
    with pytest.raises(Refusal, match="A sixth"):
        use_stimpack(campaign, duel.bo.id)


def test_a_fight_tells_who_has_yet_to_act_and_counts_the_uses_in_a_round(campaign):
    duel = Duel(campaign, "Quick Strike", "Sense/Upgrade Difficulty+/Duration")
    fights.start_on_the_spot(campaign)
    fights.roll_initiative(campaign, Throwing(("3s", "2s", "1s")))
    fights.claim_slot(campaign, duel.ana.id)
    assert duel.pool(SHOT) == "ggbp"
    for _ in range(2):
        duel.roll(SHOT, taking="Sense: Upgrade Difficulty")
    assert not duel.check(SHOT).brought.offers
    for _ in range(3):
        fights.next_turn(campaign)
    assert duel.pool(SHOT, "Sense: Upgrade Difficulty") == "ggr"


@pytest.mark.parametrize("talent", ["Swift", "Flyer", "Hoverer", "Surefooted"])
def test_difficult_terrain_is_ignored(campaign, talent):
    duel, fight = Duel(campaign, talent), Encounter("Mire", prepared_ground=Ground(difficult=(4,)))
    assert [manoeuvres_to_reach(campaign, fight, each.id, 4) for each in (duel.ana, duel.bo)] == [1, 2]


def test_what_a_plain_check_cannot_apply_is_named(campaign):
    duel = Duel(campaign, "Point Blank, Surgeon, Shortcut")
    assert [each.name for each in duel.check("ana ranged light").brought.by_hand] == ["Point Blank"]
    assert [each.name for each in duel.check("ana medicine").brought.by_hand] == ["Surgeon"]
    assert duel.pool("ana athletics", facts=(Fact.CHASE,)) == "ggb"


def test_minions_volunteer_no_strain_and_two_copies_of_one_sheet_keep_apart(campaign):
    duel = Duel(campaign, "Intimidating")
    duel.edit("bo", talents=duel.ana.talents)
    duel.roll("ana coercion vs bo", taking="Intimidating")
    assert (duel.ana.strain, duel.bo.strain) == (1, 0)
    duel.edit("bo", kind=Kind.MINION)
    assert [each.owner for each in duel.check("ana coercion vs bo").brought.offers] == [duel.ana.id]


def test_a_secret_talent_is_not_named_on_a_players_sheet_or_in_the_players_log(campaign):
    duel = Duel(campaign, "", "Sense Advantage, Second Wind")
    campaign.in_secret = True
    duel.use("ana", who="bo")
    campaign.in_secret = False
    duel.use(who="bo")
    assert "SENSEADV" not in str(duel.ana).upper().replace(" ", "")
    assert duel.pool("ana cool") == "ggkk"
    assert not re.search(b"Sense|Second", as_markdown(campaign, None))
