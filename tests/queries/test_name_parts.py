import pytest

from rimward.operations import ground
from rimward.operations.characters import set_alias
from rimward.operations.log import add_note, set_secret
from rimward.queries.for_players import public_entries, public_ground
from rimward.queries.journal import Filter
from rimward.rules.characters.character import Kind
from rimward.rules.players.aliases import renamed
from rimward.rules.players.name_parts import with_parts
from tests.helpers.fighting import fight_of, fighter


@pytest.mark.parametrize(
    ("name", "typed", "read"),
    [
        ("Captain Harrow Tace", "Tace's gun; Harrow ran", "X's gun; X ran"),
        ("Captain Harrow Tace", "Captain Tace, or Harrow Tace", "X, or X"),
        ("Captain Harrow Tace", "The Captain will harrow Tacey", None),
        ("Sinasu the Hutt", "Give Sinasu the Hutt's codes, Sinasu the ring", "Give X's codes, X the ring"),
        ("Imperial Army Officer 2", "An Imperial Officer in Bay 2", None),
        ("Jaro Vess 1", "Jaro Vess, and Vess", "X, and X"),
        ("IG-72 Mark Two", "Mark IG-72", "Mark X"),
        ("Doran Varn", "Kessa Varn saw Doran", "Kessa Varn saw X"),
    ],
)
def test_only_a_word_that_is_the_bearers_own_gives_way(name, typed, read):
    assert renamed(typed, with_parts({name: "X"}, ["Kessa Varn", "Tace's driver"])) == (read or typed)


def test_a_part_that_is_in_the_alias_stays_and_a_shared_one_is_neithers():
    aliases = with_parts({"Harrow Tace": "Mister Harrow", "Mira Tace": "The pilot"}, [])
    assert renamed("Harrow and Mira met Tace", aliases) == "Harrow and The pilot met somebody"


def test_a_surname_reaches_no_player_by_a_note_or_a_spot(campaign):
    ana, tace = fighter(campaign, "Ana"), fighter(campaign, "Cool Harrow Tace", kind=Kind.RIVAL)
    note = add_note(campaign, "Tace failed at Cool.")
    set_alias(campaign, tace, "The stranger")
    set_secret(campaign, note.id, False)
    assert public_entries(campaign, Filter())[0].note == "The stranger failed at Cool."
    fight = fight_of(campaign, tace)
    ground.name_spot(campaign, fight, 4, "Tace's booth")
    ground.move(campaign, fight, ana, 4)
    assert public_ground(campaign)[-1].name == "The stranger's booth"
    assert "Tace" not in repr(public_entries(campaign, Filter()))
