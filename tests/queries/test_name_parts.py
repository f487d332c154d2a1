import pytest

from rimward.operations import ground
from rimward.operations.characters import delete_character, set_alias
from rimward.operations.encounters import add_copy, add_encounter
from rimward.operations.fights import start_encounter
from rimward.operations.game_sessions import end_session, start_session
from rimward.operations.journal import as_markdown
from rimward.operations.library import save_library_entry
from rimward.operations.log import add_note, set_secret
from rimward.operations.page_files import export_pages
from rimward.operations.pages import add_page, share_page
from rimward.operations.vehicles import add_vehicle, collide
from rimward.queries.characters import party
from rimward.queries.encounters import aliases, encounter
from rimward.queries.for_players import public_campaign, public_entries, public_ground
from rimward.queries.game_sessions import game_sessions
from rimward.queries.journal import Filter
from rimward.queries.loot import holder
from rimward.rules.characters.character import Kind
from rimward.rules.definitions.species import Species
from rimward.rules.players.aliases import renamed
from rimward.rules.players.name_parts import with_parts
from rimward.rules.vehicles.vehicle import Vehicle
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
        ("Varn", "Kessa Varn saw Varn", "Kessa Varn saw X"),
        ("Harrow Tace", "WANTED: HARROW TACE, _Tace_, Harrow\nTace", "WANTED: X, _X_, X"),
        ("Mos Eisley Bartender", "In Mos Eisley, the Mos Eisley Bartender", "In Mos Eisley, the X"),
        ("Doran Varn", "Kessa Varn saw Doran", "Kessa Varn saw X"),
    ],
)
def test_only_a_word_that_is_the_bearers_own_gives_way(name, typed, read):
    assert renamed(typed, with_parts({name: "X"}, ["Kessa Varn", "Tace's driver"])) == (read or typed)


def test_a_part_that_is_in_the_alias_stays_and_a_shared_one_is_neithers():
    aliases = with_parts({"Harrow Tace": "Mister Harrow", "Mira Tace": "The pilot"}, [])
    assert renamed("Harrow and Mira met Tace", aliases) == "Harrow and the pilot met somebody"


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


def test_a_species_that_ships_or_is_the_campaigns_is_no_part_of_a_name(campaign):
    set_alias(campaign, fighter(campaign, "Zolan Tace Rodian", kind=Kind.RIVAL), "X")
    assert renamed("Zolan, Tace, Rodian", aliases(campaign)) == "X, X, Rodian"
    save_library_entry(campaign, Species("Zolan"))
    assert renamed("Zolan, Tace, Rodian", aliases(campaign)) == "Zolan, X, Rodian"


def test_an_alias_is_fitted_into_its_sentence():
    typed = "Tace nods. Ask Tace about the Tace job."
    assert renamed(typed, {"Tace": "A spacer"}) == "A spacer nods. Ask a spacer about the spacer job."


@pytest.mark.parametrize("then", ["stays", "is deleted"])
def test_a_name_reaches_no_player_by_a_page_or_a_recap(campaign, tmp_path, then):
    tace = fighter(campaign, "Harrow Tace", kind=Kind.RIVAL)
    page = add_page(campaign, "Tace's offer", text="Meet **Harrow** Tace by the harrow.\n\n> TACE LIES")
    share_page(campaign, page.id, True)
    set_alias(campaign, tace, "The stranger")
    start_session(campaign, [fighter(campaign, "Ana")], "Tace returns")
    assert public_campaign(campaign).session == "Session 1 · The stranger returns"
    end_session(campaign, 5, "Beating Tace", "Ana shot Tace.")
    assert party(campaign)[0].ledger[-1].reason == "Beating the stranger"
    if then == "is deleted":
        delete_character(campaign, tace)
    (file,) = export_pages(campaign, tmp_path, for_players=True).iterdir()
    assert file.name == "The stranger's offer.md"
    assert file.read_text() == "Meet **the stranger** by the harrow.\n\n> THE STRANGER LIES"
    (session,) = game_sessions(campaign)
    told = as_markdown(campaign, session).decode()
    assert "Ana shot the stranger." in told and "Tace" not in told
    assert b"Ana shot Tace." in as_markdown(campaign, session, for_gm=True)
    if then == "stays":
        set_alias(campaign, tace, "")
        assert b"Ana shot Tace." in as_markdown(campaign, session)


def test_a_ship_is_not_named_for_an_owner_who_is_elsewhere(campaign):
    fighter(campaign, "Ana")
    set_alias(campaign, fighter(campaign, "Harrow Tace", kind=Kind.RIVAL), "The stranger")
    ship = add_vehicle(campaign, Vehicle("Tace's Revenge")).id
    ground.move(campaign, fight_of(campaign, ships=[ship]), ship, 4)
    collide(campaign, ship, major=False)
    for seen in (
        public_ground(campaign),
        public_entries(campaign, Filter()),
        holder(campaign, ship).known_as,
    ):
        assert "stranger's Revenge" in repr(seen) and "Tace" not in repr(seen)


def test_the_original_of_a_copy_does_not_make_its_surname_public(campaign):
    fighter(campaign, "Ana")
    fight = add_encounter(campaign, "Ambush").id
    add_copy(campaign, fight, fighter(campaign, "Harrow Tace", kind=Kind.RIVAL))
    set_alias(campaign, encounter(campaign, fight).combatants[0].id, "The stranger")
    start_encounter(campaign, fight)
    assert renamed("Tace runs", aliases(campaign)) == "The stranger runs"
