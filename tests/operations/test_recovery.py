from dataclasses import replace

import pytest

from rimward.errors import Refusal
from rimward.operations.fights import start_on_the_spot
from rimward.operations.recovery import apply_treatment, recover_strain, rest, roll_treatment, use_stimpack
from rimward.queries.characters import character
from rimward.queries.checks import ready_check
from rimward.rules.characters.effect import Effect
from rimward.rules.characters.item import Item
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.combat.recovery import treatment_plan
from rimward.rules.rolling.throwing import Throwing
from tests.helpers.fighting import fighter

NOBODY = "Nobody carries a stimpack, so none was used up."


def plan(campaign, healer, patient, injury=None):
    return treatment_plan(character(campaign, healer), character(campaign, patient), injury)


def test_a_days_stimpacks_heal_less_and_less_until_a_nights_rest(campaign):
    who = fighter(campaign, "A", Item("Stimpack", count=2), wounds=30, strain=7)
    healed = [use_stimpack(campaign, who).text for _ in range(5)]
    assert healed[:2] == ["Heals 5 wounds", "Heals 4 wounds"]
    assert healed[2:] == [f"Heals {n}. {NOBODY}" for n in ("3 wounds", "2 wounds", "1 wound")]
    with pytest.raises(Refusal, match="does nothing"):
        use_stimpack(campaign, who)
    rest(campaign, [who])
    one = character(campaign, who)
    assert (one.wounds, one.strain, one.items[0].count) == (14, 0, 0)
    assert use_stimpack(campaign, who).text == f"Heals 5 wounds. {NOBODY}"


def test_a_stimpack_is_the_givers_or_else_the_patients_and_never_a_bystanders(campaign):
    patient, empty_handed = fighter(campaign, "A", Item("Stimpack"), wounds=20), fighter(campaign, "B")
    bystander = fighter(campaign, "C", Item("Stimpack"))
    assert use_stimpack(campaign, patient, empty_handed).text == "Heals 5 wounds"
    remarked = use_stimpack(campaign, patient).text
    assert remarked == "Heals 4 wounds. A carries no stimpack, and none was taken from C."
    assert [character(campaign, who).items[0].count for who in (patient, bystander)] == [0, 1]


@pytest.mark.parametrize(("wounds", "dice"), [(6, 1), (7, 2), (12, 2), (13, 3)])
def test_medicine_is_harder_for_worse_wounds_on_oneself_and_without_equipment(campaign, wounds, dice):
    patient, doctor = fighter(campaign, "A", wounds=wounds), fighter(campaign, "B", Item("Medpac"))
    healers = (doctor, fighter(campaign, "C"), patient)
    pools = [str(ready_check(campaign, plan(campaign, each, patient)).pools[0].pool) for each in healers]
    assert [pool.count("p") for pool in pools] == [dice, dice + 1, dice + 3]


def test_a_droid_is_mended_with_mechanics_and_tools(campaign):
    mending = plan(
        campaign, fighter(campaign, "A", Item("Tool kit")), fighter(campaign, "B", species="Droid")
    )
    assert (mending.approach.skill, mending.modifiers) == ("MECH", ())


def test_one_check_an_encounter_heals_wounds_and_strain_once(campaign):
    patient = fighter(campaign, "A", wounds=5, strain=4)
    check = plan(campaign, fighter(campaign, "B"), patient)
    roll = roll_treatment(campaign, check, Throwing(("2s3a",))).id
    assert apply_treatment(campaign, roll).text == "Heals 2 wounds and 3 strain"
    with pytest.raises(Refusal, match="applied already"):
        apply_treatment(campaign, roll)
    with pytest.raises(Refusal, match="once in this encounter"):
        roll_treatment(campaign, check)
    before = character(campaign, patient)
    start_on_the_spot(campaign)
    assert character(campaign, patient) == replace(before, wounds=3, strain=1, treated=False)


@pytest.mark.parametrize(("symbols", "left"), [("1s", 0), ("2a", 1)])
def test_an_injury_is_healed_by_a_check_at_its_severity(campaign, symbols, left):
    injury = Effect("Blinded", severity=3)
    patient = fighter(campaign, "A", wounds=2, effects=(injury,))
    check = plan(campaign, fighter(campaign, "B"), patient, injury)
    apply_treatment(campaign, roll_treatment(campaign, check, Throwing((symbols,))).id)
    one = character(campaign, patient)
    assert (check.difficulty, len(one.effects), one.wounds, one.treated) == (3, left, 2, False)


def test_each_success_after_an_encounter_recovers_one_strain(campaign):
    ids = [fighter(campaign, name, strain=3) for name in "ABC"]
    recover_strain(campaign, [CheckPlan(Approach(who, "COOL")) for who in ids], Throwing(("2s", "5s", "2a")))
    assert [character(campaign, who).strain for who in ids] == [1, 0, 3]
