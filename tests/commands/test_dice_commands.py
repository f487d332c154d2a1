import json

import pytest

from tests.helpers.by_hand import FACES, read


@pytest.mark.parametrize(
    ("line", "pool"),
    [
        ("3/1", "ygg"),
        ("0/0", ""),
        ("2/3 --helper 3/1 --difficulty Hard", "yyyppp"),
        ("--helper 1/1 2/3 --helper 3/1 --difficulty 1", "yyybp"),
        ("2/0 --against 2/3", "ggrrp"),
        ("2/2 --downgrade 1 --upgrade 1 --boost 1 --boost 1 --setback 1", "yggbbk"),
        ("1/0 --difficulty 2 --upgrade-difficulty 3 --downgrade-difficulty 1", "grpp"),
    ],
)
def test_pool(shell, line, pool):
    assert shell.json(f"pool {line}") == {"pool": pool}
    assert shell.text(f"pool {line}").splitlines()[0] == (pool or "No dice")


def test_odds_of_a_check(shell):
    expected = {"success": 11 / 32, "advantage": 16 / 64, "threat": 23 / 64, "triumph": 0, "despair": 0}
    assert shell.json("odds '1P 1g'") == expected
    assert shell.json("odds w")["light"] == 5 / 12
    assert "34.38%" in shell.text("odds gp")
    assert ">99.99%" in shell.text("odds 12y")


def test_odds_of_a_contest(shell):
    odds = shell.json("odds yggppp yyygppp")
    assert [*odds["win"], odds["draw"]] == pytest.approx([0.2482, 0.5924, 0.1594], abs=5e-5)
    odds = shell.json("odds d20+5 --difficulty 25 d20+3")
    assert [*odds["win"], odds["draw"]] == pytest.approx([0.05, 0, 0.95])
    assert shell.json("odds d20 d20")["draw"] == pytest.approx(0.05)


@pytest.mark.parametrize(
    ("against", "chance"),
    [
        ("--difficulty moderate", 0.6),
        ("--difficulty 14", 0.6),
        ("--difficulty 0", 1),
        ("--difficulty difficult", 0.4),
        *((f"--difficulty {name}", 0.2) for name in ("'Very Difficult'", "very-difficult", "very_difficult")),
        ("--difficulty verydifficult", 0.2),
        ("--difficulty very difficult", 0.2),
        ("--against d20+5", 0.475),
    ],
)
def test_odds_of_a_d20(shell, against, chance):
    assert shell.json(f"odds d20+5 {against}") == {"success": pytest.approx(chance)}


def test_a_seed_repeats_rolls_whose_faces_add_up(shell):
    line = "roll 1r y --times 200 --json --seed"
    out = shell.text(f"{line} 0")
    assert out == shell.text(f"{line} 0") != shell.text(f"{line} 1")
    rolls = [json.loads(each) for each in out.splitlines()]
    assert len(rolls) == 200
    assert [{roll["faces"][at] for roll in rolls} for at in (0, 1)] == [set(FACES["y"]), set(FACES["r"])]
    for roll in rolls:
        assert tuple(roll[key] for key in ("success", "advantage", "triumph", "despair")) == read(
            "".join(roll["faces"])
        )


def test_rolling_a_d20_and_the_force(shell):
    roll = shell.json("roll d20-1 --seed 3")
    (face,) = roll["faces"]
    assert roll == {"faces": [face], "total": face - 1}
    assert shell.text("roll d20-1 --seed 3") == f"{face} − 1 = {face - 1}\n"
    roll = shell.json("roll w")
    assert roll["light"] + roll["dark"] == len(roll["faces"][0])


@pytest.mark.parametrize(
    ("line", "winner", "by"),
    [("ssaa sxttt", 1, "triumph"), ("- s", 1, "success"), ("2S1a ss -", 0, "advantage"), ("- -", None, None)],
)
def test_judge(shell, line, winner, by):
    verdict = shell.json(f"judge {line}")
    assert (verdict["winner"], verdict["by"]) == (winner, by)


def test_judge_says_what_is_left_to_resolve(shell):
    headline, first, second = shell.text("judge ssaa sxttt").splitlines()
    assert headline == "Contestant 2 wins on the Triumph"
    assert first.endswith("2 Advantage") and second.endswith("3 Threat")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("pool", "No rating"),
        ("pool 3", "not a rating"),
        ("pool 11/2", "0 to 10"),
        ("pool 2/3/4", "A rank"),
        ("pool -1/2", "-1/2"),
        ("pool 2/3 --boost -1", "--boost"),
        ("pool 2/3 --boost 58", "60 dice"),
        ("pool 2/3 --upgrade 99999999999", "--upgrade"),
        ("pool 2/3 --setback", "--setback"),
        ("pool 2/3 --difficulty moderate", "formidable"),
        ("pool 2/3 --difficulty ''", "not a difficulty"),
        ("pool 2/3 --difficulty -1", "not -1"),
        ("pool 2/3 --difficulty 2 --against 1/1", "not allowed with"),
        ("pool 2/3" + " --helper 1/1" * 12, "helpers"),
        ("odds", "No pool"),
        ("odds 61y", "60 dice"),
        ("odds" + " y" * 13, "2 to 12"),
        ("odds d20 yy", "mixed"),
        ("odds 'y d20' --difficulty 3", "mixed"),
        ("odds d20 --against yy", "mixed"),
        ("odds d20+5", "--difficulty"),
        ("odds d20 --difficulty hard", "moderate"),
        ("odds yy --difficulty hard", "into the pool"),
        ("odds yy --against pp", "into the pool"),
        ("odds d20 d20 --against d20", "one roller"),
        ("roll", "no dice"),
        ("roll yq", "'q'"),
        ("roll y --times 0", "--times"),
        ("roll y --times 1000001", "1,000,000"),
        ("roll y --seed " + "9" * 5000, "--seed"),
        ("roll y '--a\nb'", "Unrecognized"),
        ("judge s", "2 to 12"),
        ("judge s y", "not a symbol"),
        ("judge s 999999999999s", "number of symbols"),
    ],
    ids=lambda text: text[:40],
)
def test_bad_input_gets_one_line_with_the_cause(shell, line, cause):
    assert cause in shell.complaint(line)
