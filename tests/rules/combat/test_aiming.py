from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rimward.errors import Refusal
from rimward.queries.checks import ready_check
from rimward.rules.characters import totals
from rimward.rules.characters.character import Character, Kind
from rimward.rules.characters.stats import Stat
from rimward.rules.characters.talent import Talent
from rimward.rules.checks.modifier import Change
from rimward.rules.combat import harm
from rimward.rules.combat.hit import Hit
from rimward.rules.combat.ranges import Range
from rimward.rules.mechanisms.rule import on_checks
from tests.helpers.fighting import fighter, minions, plan_of, pool_of, weapon


@pytest.mark.parametrize(
    ("skill", "band", "dice"),
    [
        *((skill, Range.ENGAGED, 2) for skill in ("BRAWL", "MELEE", "LTSABER", "RANGLT")),
        ("RANGHVY", Range.ENGAGED, 3),
        ("RANGLT", Range.SHORT, 1),
        ("RANGHVY", Range.MEDIUM, 2),
        ("GUNN", Range.LONG, 3),
        ("RANGHVY", Range.EXTREME, 4),
    ],
)
def test_weapon_and_range_give_the_difficulty(campaign, skill, band, dice):
    assert plan_of(campaign, fighter(campaign, "A", weapon(skill=skill)), None, band).difficulty == dice


@pytest.mark.parametrize(
    ("gun", "declared", "why"),
    [
        (weapon(skill="GUNN"), {"band": Range.ENGAGED}, "while engaged"),
        (weapon(reach=Range.MEDIUM), {"band": Range.LONG}, "no further than medium"),
        (weapon("Stun setting"), {"band": Range.MEDIUM, "stun": True}, "no further than short"),
        (weapon(), {"aim": 3}, "from 0 to 2"),
    ],
)
def test_what_cannot_be_done_is_refused(campaign, gun, declared, why):
    with pytest.raises(Refusal, match=why):
        plan_of(campaign, fighter(campaign, "A", gun), None, **declared)


@pytest.mark.parametrize(
    ("qualities", "stats", "declared", "pool"),
    [
        ("", {"ranged_defence": 2, "melee_defence": 1}, {}, "gggpkk"),
        ("", {"ranged_defence": 6}, {}, "gggpkkkk"),
        ("", {}, {"cover": True}, "gggpk"),
        ("", {"ranged_defence": 1}, {"cover": True}, "gggpk"),
        ("", {"adversary": 2}, {}, "gggrp"),
        ("", {}, {"aim": 2}, "gggbbp"),
        ("", {}, {"ally": "friend"}, "gggr"),
        ("Accurate 2, Inaccurate 1", {}, {}, "gggbbpk"),
        ("Auto-fire", {}, {}, "gggp"),
        ("Auto-fire", {}, {"autofire": True}, "gggpp"),
    ],
)
def test_the_target_and_the_circumstances_are_in_the_pool(campaign, qualities, stats, declared, pool):
    who, target = fighter(campaign, "A", weapon(qualities)), fighter(campaign, "B", stats=stats)
    assert pool_of(campaign, who, target, **declared) == pool


def test_fists_meet_melee_defence_and_no_cover(campaign):
    who, target = fighter(campaign, "A"), fighter(campaign, "B", stats={"melee_defence": 2})
    assert pool_of(campaign, who, target, Range.ENGAGED, cover=True) == "ggppkk"


def test_two_weapons_take_the_lower_ratings_and_the_higher_difficulty(campaign):
    ranks = {"RANGLT": 1, "RANGHVY": 2, "MELEE": 3}
    twins = fighter(campaign, "A", weapon(), weapon(), ranks=ranks)
    mixed = fighter(campaign, "B", weapon(skill="MELEE"), weapon(skill="RANGHVY"), ranks=ranks)
    assert pool_of(campaign, twins, None, weapons=2) == "yggpp"
    assert pool_of(campaign, mixed, None, Range.ENGAGED, weapons=2) == "yyppppp"


@pytest.mark.parametrize(("size", "wounds", "pool"), [(3, 0, "yygp"), (3, 12, "yggp"), (10, 0, "yyyggp")])
def test_a_group_shoots_with_the_rank_of_those_still_standing(campaign, size, wounds, pool):
    group = minions(campaign, weapon(), size=size, wounds=wounds, group_skills=("RANGLT",))
    assert pool_of(campaign, group, None) == pool


def test_a_talent_removes_a_setback_from_an_attack_too(campaign):
    steady = Talent("Steady", own_rules=(on_checks(Change.REMOVE_SETBACK, skills=("RANGLT",)),))
    who = fighter(campaign, "A", weapon(), talents=(steady,))
    assert pool_of(campaign, who, fighter(campaign, "B"), cover=True) == "gggp"


def test_every_modifier_names_its_source_and_can_be_left_out(campaign):
    who = fighter(campaign, "A", weapon("Accurate 1"))
    plan = plan_of(campaign, who, fighter(campaign, "B", stats={"adversary": 1, "ranged_defence": 1}), aim=1)
    sources = {each.source.id: each.source.label for each in ready_check(campaign, plan).modifiers}
    assert set(sources.values()) == {"Accurate (Gun)", "Defence", "B's Adversary", "Aiming"}
    assert str(ready_check(campaign, replace(plan, unticked=frozenset(sources))).pools[0].pool) == "gggp"


@pytest.mark.parametrize(
    ("skill", "band", "setbacks"), [("MELEE", Range.ENGAGED, 0), ("RANGLT", Range.SHORT, 1)]
)
def test_cover_counts_only_against_a_shot(campaign, skill, band, setbacks):
    who, other = fighter(campaign, "A", weapon(skill=skill)), fighter(campaign, "B")
    assert pool_of(campaign, who, other, band, cover=True).count("k") == setbacks


@given(
    st.sampled_from([Kind.PC, Kind.RIVAL, Kind.MINION]),
    st.tuples(st.integers(0, 6), st.integers(0, 6)),
    st.builds(Hit, st.integers(0, 14), stun=st.booleans(), less_strain=st.integers(0, 2)),
)
def test_what_is_said_to_be_enough_to_fell_is_what_does(kind, taken, hit):
    bases = {Stat.WOUND_THRESHOLD: 6, Stat.STRAIN_THRESHOLD: 6}
    who = Character(
        "Ro", kind, characteristics={"BR": 2}, bases=bases, wounds=taken[0], strain=taken[1], group_size=3
    )
    falls = totals.standing(harm.struck(who, hit)) < totals.standing(who)
    assert falls == (harm.through(who, hit) >= harm.enough_to_fell(who, hit))
