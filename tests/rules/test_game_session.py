from random import Random

import pytest

from rimward.rules.characters import totals
from rimward.rules.characters.character import Character, ObligationOrDuty
from rimward.rules.characters.stats import Stat
from rimward.rules.game_session import Opening, obligation_result, settled_morality, spans
from rimward.rules.mechanisms.rule import raises

KESSA = Character(
    "Kessa", obligations=(ObligationOrDuty("Debt", 10),), duties=(ObligationOrDuty("Spying", 100),)
)
BRAKKA = Character("Brakka", obligations=(ObligationOrDuty("Betrayal", 20), ObligationOrDuty("Paid off", 0)))


@pytest.mark.parametrize(
    ("kind", "d100", "amounts"),
    [
        (Opening.OBLIGATION, 20, [-1, -2]),
        (Opening.OBLIGATION, 21, [-2, -1]),
        (Opening.OBLIGATION, 22, [-4, -2]),
        (Opening.OBLIGATION, 30, [-2, -1]),
        (Opening.OBLIGATION, 31, []),
        (Opening.OBLIGATION, 33, []),
        (Opening.DUTY, 1, [2, 1]),
        (Opening.DUTY, 100, [4, 2]),
    ],
)
def test_the_owner_is_hit_twice_as_hard_and_doubles_double_it(kind, d100, amounts):
    stat = Stat.WOUND_THRESHOLD if kind is Opening.DUTY else Stat.STRAIN_THRESHOLD
    _, effects = obligation_result(kind, [KESSA, BRAKKA], d100)
    assert [each.rules for each in effects.values()] == [(raises(stat, n),) for n in amounts]


def test_ranges_run_from_one_without_gaps_and_the_largest_comes_first():
    random = Random(5)
    for _ in range(50):
        sizes = [random.randrange(30) for _ in range(random.randrange(6))]
        found = spans(Opening.DUTY, [Character("A", duties=(ObligationOrDuty("B", size),)) for size in sizes])
        assert [n for each in found for n in range(each.low, each.high + 1)] == [*range(1, sum(sizes) + 1)]
        assert [each.entry.size for each in found] == sorted(filter(None, sizes), reverse=True)


def test_the_effect_is_a_source_of_the_threshold():
    _, effects = obligation_result(Opening.OBLIGATION, [KESSA], 3)
    sheet = Character("Kessa", bases={Stat.STRAIN_THRESHOLD: 12}, effects=(effects[KESSA.id],))
    assert totals.stat(sheet, Stat.STRAIN_THRESHOLD).words == "Base +12\nKessa's Obligation (Debt) −2"


@pytest.mark.parametrize(
    ("morality", "conflict", "d10", "now"), [(50, 3, 7, 54), (2, 9, 1, 0), (97, 0, 10, 100)]
)
def test_morality_stays_between_0_and_100(morality, conflict, d10, now):
    assert settled_morality(Character("A", morality=morality, conflict=conflict), d10) == now
