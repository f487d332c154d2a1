"""What the GM and the players read of initiative, and of an opposed d20 roll."""

import pytest

from rimward.operations.encounters import add_encounter, add_in_person, set_ally
from rimward.operations.fights import roll_initiative, start_encounter
from rimward.operations.journal import as_markdown
from rimward.operations.rolls import roll_check
from rimward.queries.campaigns import rulebook
from rimward.queries.for_players import public_entries
from rimward.queries.journal import Filter
from rimward.rules.characters.character import Kind
from rimward.rules.checks.outcome import outcome
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.games import GameKey
from rimward.rules.players.log import THE_TABLE
from rimward.rules.rolling.throwing import Throwing
from rimward.ui.kit.widgets.runs import spoken
from rimward.ui.parts.log.entries import entry_runs
from tests.helpers.fixtures import add


@pytest.mark.parametrize(
    ("game", "real"),
    [(GameKey.NARRATIVE, ("x", "sa", "2s", "2s", "5s")), (GameKey.D20, ("3", "9", "15", "15", "20"))],
)
def test_initiative_gives_the_order_without_the_hidden(make_campaign, game, real):
    campaign = make_campaign(game)
    for name in ("Ada", "Bo"):
        add(campaign, name)
    fight = add_encounter(campaign, "Alley").id
    foe, friend, lurker = (add(campaign, name, Kind.RIVAL) for name in ("Foe", "Friend", "Lurker"))
    for who in (foe, friend, lurker):
        add_in_person(campaign, fight, who, hidden=who == lurker)
    set_ally(campaign, fight, friend, True)
    start_encounter(campaign, fight)
    rolled = roll_initiative(campaign, Throwing(real))
    order = "Friend → Foe → Bo → Ada"
    assert outcome(rulebook(campaign).game, rolled.record).detail == order
    assert spoken(entry_runs(rulebook(campaign).game, rolled)).endswith(order)
    (seen,) = (each.roll for each in public_entries(campaign, Filter()) if each.roll)
    assert (seen.outcome.detail, [each.name for each in seen.attempts]) == (
        "NPC → NPC → Bo → Ada",
        ["Ada", "Bo"],
    )
    assert "Lurker" not in as_markdown(campaign, None, viewer=THE_TABLE).decode()


@pytest.mark.parametrize(("theirs", "named"), [("STEAL", ["Stealth"]), ("SCOUT", ["Stealth", "Scouting"])])
def test_an_opposed_d20_roll_names_each_skill_once_and_no_difficulty(make_campaign, theirs, named):
    campaign = make_campaign(GameKey.D20)
    plan = CheckPlan(Approach(add(campaign, "Ada"), "STEAL"), 14, Approach(add(campaign, "Bo"), theirs))
    rolled, game = roll_check(campaign, plan, Throwing(("5", "3"))), rulebook(campaign).game
    (seen,) = public_entries(campaign, Filter())
    for words in (
        spoken(entry_runs(game, rolled)),
        spoken(entry_runs(game, rolled, opened=True)),
        f"{seen.title} {seen.roll.against}",
        as_markdown(campaign, None, viewer=THE_TABLE).decode(),
    ):
        assert [words.count(each) for each in named] == [1] * len(named)
        assert "against Bo" in words and "Moderate" not in words
