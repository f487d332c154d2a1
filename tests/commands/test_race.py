import pytest

from rimward.exchange.scenario_file import stock_scenario, write_scenario

SPEEDS = {"A-wing": 6, "TIE Interceptor": 6, "X-wing": 5, "Y-wing": 4, "Scyk": 5, "HLAF-500": 4}


def test_one_race_is_told_stage_by_stage(shell):
    race = shell.json("race --seed 3 --stance evasive")
    assert race == shell.json("race --seed 3 --stance evasive")
    start = {each["name"]: each for each in race["stages"][0]["racers"]}
    assert {name: each["speed"] for name, each in start.items()} == SPEEDS
    assert (start["Y-wing"]["pool"], start["Y-wing"]["stance"]) == ("yyggp", "evasive")
    scores = [start[each["name"]]["score"] for each in race["stages"][1]["racers"]]
    assert scores == sorted(scores, reverse=True)
    assert set(race["finish"]) == {each["name"] for each in race["stages"][4]["racers"]}
    assert f"1st  {race['finish'][0]}" in shell.text("race --seed 3 --stance evasive")


def test_many_races_give_shares(shell):
    win = shell.json("race --runs 50 --seed 1")["win"]
    assert (set(win), sum(win.values())) == (set(SPEEDS), pytest.approx(1))
    assert "50 runs" in shell.text("race --runs 50")


def test_a_file_is_played_like_a_stock_scenario(shell, tmp_path):
    write_scenario(tmp_path / "talk.json", stock_scenario("debate"))
    assert shell.text(f"race '{tmp_path / 'talk.json'}' --seed 1") == shell.text("race debate --seed 1")


def test_bad_input_is_one_line(shell):
    assert "no such file" in shell.complaint("race nowhere.json")
    assert "--runs must be from 1" in shell.complaint("race --runs 0")
    assert "invalid choice" in shell.complaint("race --stance sideways")
