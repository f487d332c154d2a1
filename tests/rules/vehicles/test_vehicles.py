from dataclasses import replace

import pytest

from rimward.rules.checks.builder import build_pool
from rimward.rules.checks.check import Check, Ratings
from rimward.rules.combat import harm
from rimward.rules.combat.hit import Hit
from rimward.rules.vehicles import piloting
from rimward.rules.vehicles.critical_hits import collision_bonus, current, damage_of, take_critical, why_out
from rimward.rules.vehicles.vehicle import CriticalHit, Vehicle, Zone

FORE, AFT = Zone.FORE, Zone.AFT
SHIP = Vehicle("Skiff", speed=4, defence={FORE: 2, AFT: 2}, armour=3, hull_threshold=11, strain_threshold=9)
BARE = replace(SHIP, defence={FORE: 0, AFT: 0})


def dice(modifiers):
    return str(build_pool(Check(Ratings(0), modifiers=modifiers)).pool)


def test_handling_and_terrain_become_dice():
    assert [dice(piloting.handling(n)) for n in (2, 0, -1)] == ["bb", "", "k"]
    flights = [(3, 6), (3, 4), (9, 1)]
    assert [dice(piloting.terrain(*each)) for each in flights] == ["rrpppp", "rrpp", "rpppp"]


def test_gunnery_goes_by_the_difference_in_silhouette():
    sizes = [replace(SHIP, silhouette=n) for n in range(9)]
    assert [piloting.gunnery_difficulty(each.silhouette, SHIP.silhouette) for each in sizes] == [
        1,
        1,
        2,
        2,
        2,
        3,
        4,
        5,
        5,
    ]
    assert [piloting.chooses_zone(each) for each in sizes[4:6]] == [True, False]


def test_a_hit_counts_against_armour_on_its_own_scale():
    assert harm.struck(SHIP, Hit(8, is_personal=False)).hull_trauma == 5
    assert harm.struck(SHIP, Hit(8, breach=2, is_personal=False)).hull_trauma == 7
    assert [harm.struck(SHIP, Hit(damage)).hull_trauma for damage in (39, 40)] == [0, 1]


def test_each_row_of_the_table_ends_where_it_should():
    ends = [9, 18, 27, 36, 45, 54, 63, 72, 81, 90, 99, 108, 117, 126, 133, 138, 144, 153]
    rows = [damage_of(CriticalHit(total)) for total in range(1, 300)]
    assert [total for total in range(1, 299) if rows[total - 1] != rows[total]] == ends


@pytest.mark.parametrize(
    ("ship", "total", "changes"),
    [
        (SHIP, 1, {"system_strain": 1}),
        (SHIP, 19, {"defence": {FORE: 1, AFT: 2}}),
        (BARE, 19, {"system_strain": 1}),
        (SHIP, 55, {"defence": {FORE: 1, AFT: 1}}),
        (BARE, 55, {"system_strain": 2}),
        (SHIP, 82, {"defence": {FORE: 0, AFT: 1}}),
        (BARE, 82, {"system_strain": 4}),
        (SHIP, 91, {"speed": 3}),
        (replace(SHIP, speed=1), 91, {}),
        (SHIP, 100, {"defence": BARE.defence, "system_strain": 2}),
        (BARE, 100, {"armour": 2, "system_strain": 2}),
        (SHIP, 109, {"speed": 0}),
        (SHIP, 134, {"hull_threshold": 5, "strain_threshold": 4}),
        (SHIP, 139, {"system_strain": 2}),
        *((SHIP, total, {}) for total in (10, 28, 37, 46, 64, 73, 118, 127, 145)),
    ],
)
def test_a_critical_hit_changes_the_totals(ship, total, changes):
    assert current(take_critical(ship, total, FORE)) == replace(ship, **changes)


def test_defence_softens_a_collision_and_old_hits_worsen_it():
    hurt = take_critical(SHIP, 10, FORE)
    assert [collision_bonus(hurt, AFT, major=major) for major in (False, True)] == [-10, 0]
    assert take_critical(SHIP, 0, FORE, minor=True) == SHIP
    assert take_critical(SHIP, -4, FORE).criticals == (CriticalHit(1),)


def test_a_ship_is_out_only_above_a_threshold():
    assert not why_out(piloting.damaged(SHIP, 11, 9))
    assert "hull" in why_out(piloting.damaged(SHIP, hull=12))
    assert "strain" in why_out(piloting.damaged(SHIP, strain=10))
    assert "hull" in why_out(take_critical(piloting.damaged(SHIP, hull=6), 134, FORE))
    assert why_out(take_critical(SHIP, 154, FORE)) == "Vaporized"
