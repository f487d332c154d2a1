import shlex
from itertools import product

import pytest

from rimward.rules.games import GameKey
from rimward.rules.rolling.pool import parse_pool
from rimward.rules.rolling.tally import Tally
from tests.helpers.duel import Duel
from tests.helpers.fighting import fighter
from tests.helpers.fixtures import add


def check(campaign, line):
    return f"check {shlex.quote(str(campaign.path))} {shlex.quote(line)}"


def test_a_check_is_told_in_three_states_and_nothing_changes(shell, campaign):
    Duel(
        campaign,
        "Convincing Demeanor, Intense Focus, Natural Charmer, Dockside Patter",
        "Nobody’s Fool 2, Jump Up",
    )
    before = campaign.path.read_bytes()
    told = shell.json(check(campaign, "ana deception vs bo 2k 1a = 2s"))
    assert (told["pool"], told["symbols"], told["result"]) == ("ggrrk", "a", "Success")
    assert (told["offered"], told["by_hand"]) == (
        ["Intense Focus", "Natural Charmer"],
        ["Dockside Patter", "Jump Up"],
    )
    assert told["odds"].keys() == shell.json("odds ggrrk").keys()
    assert "By hand: Dockside Patter, Jump Up" in shell.text(check(campaign, "ana deception vs bo"))
    assert shell.json(check(campaign, "ana cool"))["pool"] == "gg"
    assert campaign.path.read_bytes() == before


def test_harm_is_told_and_not_dealt(shell, campaign):
    fighter(campaign, "Bo", wounds=10)
    before = campaign.path.read_bytes()
    assert shell.json(check(campaign, "bo 7 damage")) == {
        "does": "damage",
        "says": "Bo · 7 damage − soak 3 → 4 wounds, incapacitated, a critical injury",
        "changes": [{"name": "Bo", "wounds": 4, "strain": 0, "conditions": []}],
    }
    assert shell.json(check(campaign, "party rests"))["changes"][0]["wounds"] == -1
    assert shell.text(check(campaign, "bo prone")).strip() == "Bo · Prone"
    assert campaign.path.read_bytes() == before


@pytest.mark.parametrize(
    ("symbols", "hit", "critical"),
    [("f3a", None, None), ("s", {"wounds": 6, "strain": 0}, None), ("s3a", {"wounds": 6, "strain": 0}, 20)],
)
def test_an_attack_gives_its_first_hit(shell, campaign, symbols, hit, critical):
    Duel(campaign, "Lethal Blows 2", "Durable, Parry, Dodge", "Vicious 1, Pierce 1, Burn 1")
    told = shell.json(check(campaign, f"ana attacks bo with gun medium aim = {symbols}"))
    assert (told["pool"], told["hit"], told["critical"], told["offered"]) == (
        "ggbpp",
        hit,
        critical,
        ["Dodge", "Burn"],
    )


def test_an_attacks_odds_are_those_of_counting_every_roll(shell, campaign):
    Duel(campaign, "Point Blank", "Enduring 6", ranks={"RANGLT": 1})
    odds = shell.json(check(campaign, "ana attack bo"))["odds"]
    rolls = [Tally.of(faces) for faces in product(*(die.faces for die in parse_pool("ygp").dice))]
    past = [max(each.success - 1, 0) for each in rolls]
    criticals = [
        n > 0 and (each.triumph > 0 or each.advantage >= 3) for each, n in zip(rolls, past, strict=True)
    ]
    wanted = [sum(each) / len(rolls) for each in ([each.success > 0 for each in rolls], past, criticals)]
    assert [odds[key] for key in ("hit", "mean_damage", "critical")] == pytest.approx(wanted)


def test_a_contest_gives_each_check_and_a_d20_its_total(shell, campaign, make_campaign):
    Duel(campaign, "Stalker")
    assert [each["pool"] for each in shell.json(check(campaign, "ana bo stealth easy"))["checks"]] == [
        "ggbp",
        "ggp",
    ]
    add(other := make_campaign(GameKey.D20), "Ro", STR=2)
    assert shell.json(check(other, "ro strength 11"))["odds"] == {"success": 0.6}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("ana attack", "Name the target"),
        ("ana attack nobody", "not a character or a vehicle"),
        ("ana attack bo with spoon", "not one of the attacker's weapons"),
        ("ana attack bo with", "Name the weapon"),
        ("ana attack bo with club long", "no further than engaged"),
        ("ana attack bo short long", "one range"),
        ("ana cool attack bo", "Leave out Cool"),
        ("ana attack ana", "somebody else"),
        ("ana co", "can mean"),
        ("ana", "Choose a skill"),
        ("2y1g", "rimward odds"),
        ("ana cool = 2q", "not a symbol"),
        ("ana " * 200, "at most 400"),
    ],
)
def test_a_bad_line_is_named(shell, campaign, line, cause):
    Duel(campaign)
    assert cause in shell.complaint(check(campaign, line))
