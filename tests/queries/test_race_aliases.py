from dataclasses import replace

from rimward.exchange.scenario_file import stock_scenario
from rimward.operations import races
from rimward.operations.characters import set_alias
from rimward.operations.race_setup import choose_scenario, set_pilot
from rimward.queries.for_players import as_players_know_it, public_race
from rimward.queries.races import race
from rimward.rules.characters.character import Kind
from tests.helpers.fighting import fighter


def test_a_racer_whose_name_has_been_numbered_goes_by_the_alias_too(campaign):
    ring, vex = stock_scenario(), fighter(campaign, "Vex Tarn", kind=Kind.RIVAL)
    field = tuple(replace(each, name="Vex Tarn") for each in ring.field[:2])
    choose_scenario(campaign, replace(ring, field=field))
    set_pilot(campaign, 1, vex)
    set_alias(campaign, vex, "The stranger")
    races.start_race(campaign)
    assert [each.name for each in race(campaign).scenario.field] == ["Vex Tarn", "Vex Tarn 2"]
    known = as_players_know_it(campaign, race(campaign)).scenario.field
    assert [each.name for each in known] == ["The stranger", "The stranger 2"]
    assert "The stranger 2" in (shown := repr(public_race(campaign))) and "Tarn" not in shown
