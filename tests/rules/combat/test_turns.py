from random import Random

import pytest

from rimward.errors import Refusal
from rimward.rules.combat.encounter import rolled_slot
from rimward.rules.combat.turns import Slot, Turns
from rimward.rules.games import NARRATIVE
from rimward.rules.rolling.tally import Tally


def lined_up(*names):
    """Capitals are PCs; the first rolled best."""
    able = {who: who.isupper() for who in names}
    return Turns().joined([(who, Slot(able[who], (-at, 0))) for at, who in enumerate(names)], able), able


def test_slots_go_by_successes_then_advantage_then_pcs_and_never_by_triumph():
    results = {"a": "xa", "B": "sa", "c": "saa", "d": "ss", "E": "aaaa"}
    rolled = [
        (who, rolled_slot(NARRATIVE, who, who.isupper(), Tally.of([each]))) for who, each in results.items()
    ]
    assert [(each.score, each.is_pc) for each in Turns().joined(rolled, {}).slots] == [
        ((2, 0), False),
        ((1, 2), False),
        ((1, 1), True),
        ((1, 1), False),
        ((0, 4), True),
    ]


def test_when_the_npc_who_rolled_first_falls_that_slot_stays_and_the_last_goes_unused():
    turns, able = lined_up("a", "B", "c")
    del able["a"]
    assert turns.unused(able) == {2}
    turns = turns.moved_on(able)
    assert (turns.current, turns.acting) == (0, "c")
    turns = turns.moved_on(able).moved_on(able)
    assert (turns.round, turns.current, turns.acting) == (2, 0, "c")


def test_one_who_falls_after_acting_costs_the_others_no_turn():
    turns, able = lined_up("a", "c", "B")
    turns = turns.claimed("a")
    del able["a"]
    assert turns.moved_on(able).acting == "c"


def test_with_nobody_able_the_order_stays():
    with pytest.raises(Refusal, match="Nobody"):
        lined_up("a", "B")[0].moved_on({})


def test_a_turn_in_progress_stays_with_its_slot_when_the_order_is_corrected():
    turns, able = lined_up("a", "B", "c")
    assert turns.reordered(1, 0, able).acting == "B"
    turns = turns.claimed("c").moved_on(able).reordered(0, 2, able)
    assert (turns.current, turns.acting, turns.acted) == (0, "B", {"c"})


@pytest.mark.parametrize("owned", [False, True])
def test_whatever_happens_each_who_stays_up_acts_exactly_once_a_round(owned):
    for seed in range(150):
        random, able, sides = Random(seed), {}, {}

        def imported(random=random, able=able, sides=sides):
            who = str(len(sides))
            able[who] = sides[who] = random.random() < 0.4
            return who, Slot(able[who], (random.randrange(4), random.randrange(3)), who if owned else None)

        turns = Turns().joined([imported() for _ in range(random.randint(2, 8))], able)
        due, acted = set(able), []
        for _ in range(60):
            if not turns.acting and (candidates := turns.candidates(able)):
                turns = turns.claimed(random.choice(candidates))
            if who := turns.acting:
                assert who in able
                assert turns.slots[turns.current].is_pc == sides[who]
                acted.append(who)
            luck = random.random()
            if luck < 0.15 and len(able) > 1:
                del able[fallen := random.choice(sorted(able))]
                due.discard(fallen)
            elif luck < 0.25:
                turns = turns.joined([imported()], able)
                assert turns.acting == who
            assert [each.rank for each in turns.slots] == sorted((s.rank for s in turns.slots), reverse=True)
            before, turns = turns, turns.moved_on(able)
            if turns.round > before.round:
                assert len(set(acted)) == len(acted)
                assert due <= set(acted)
                due, acted = set(able), []
