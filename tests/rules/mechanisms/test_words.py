import re

import pytest

from rimward.queries.campaigns import rulebook
from rimward.rules.characters.talent import Talent
from rimward.rules.mechanisms.table import stock_rules
from rimward.rules.mechanisms.words import rules_words
from tests.helpers.stock_rules import RULED


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Skilled Jockey 2", "Remove Setback ×2 on Piloting"),
        ("Dodge 2", "Upgrade difficulty on attacks against them: 1 strain each (up to 2)"),
        ("Parry 2", "Turns 4 damage aside when hit by a melee attack while holding a melee weapon: 3 strain"),
        ("Dedication (Brawn)", "Brawn +1 (to 6 at most)"),
        ("Natural Pilot", "Reroll after a check of Piloting (Space) or Gunnery: once a session"),
        (
            "Knockdown",
            "Leaves the target Prone after a successful melee attack against a person: "
            "1 Triumph, once a roll",
        ),
        (
            "Improved Inspiring Rhetoric",
            "+1 Boost for 1 ally per success for 1 round per rank in Leadership, "
            "if Inspiring Rhetoric succeeds",
        ),
    ],
)
def test_a_talent_reads_as_a_sentence(campaign, name, words):
    talent = Talent(name)
    assert rules_words(talent.rules, rulebook(campaign), talent.ranks, talent.choice) == words


def test_no_row_shows_a_key_or_a_gap(campaign):
    for table, key in RULED:
        words = rules_words(stock_rules(table, key), rulebook(campaign), 2)
        assert words and not re.search(r"[A-Z]{2}|[_{]|  |^[ a-z]|[ ,]$| [,:]|\(\)", words), words
