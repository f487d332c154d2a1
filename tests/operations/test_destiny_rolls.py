from rimward.operations.amendments import enter_again
from rimward.operations.characters import add_character
from rimward.operations.destiny import set_destiny
from rimward.operations.destiny_rolls import roll_for_destiny
from rimward.queries.campaigns import overview
from rimward.rules.characters.character import Character
from rimward.rules.checks.destiny import Destiny
from rimward.rules.rolling.throwing import Throwing


def test_the_pool_follows_a_changed_destiny_die(campaign):
    who = add_character(campaign, Character("Kessa")).id
    set_destiny(campaign, Destiny(1, 1))
    rolled = roll_for_destiny(campaign, who, Throwing(("l",)))
    for pips, pool in (("ll", Destiny(3, 1)), ("nn", Destiny(1, 3))):
        rolled = enter_again(campaign, rolled.id, 0, pips)
        assert overview(campaign).destiny == pool and not rolled.record.attempts[0].unspent
