import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rimward.operations.characters import delete_character
from rimward.operations.log import add_note, delete_note, set_note
from rimward.operations.rolls import roll_check
from rimward.queries.journal import OUTSIDE_SESSIONS, Filter, journal
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.log import EntryKind
from tests.helpers.fixtures import add


def notes(campaign, search):
    return [each.note for each in journal(campaign, Filter(search))]


@pytest.mark.parametrize("search", ["zoe", "ZOË", "stras", "o'ha", "d&d", "привет", '"zoe', "not (zo*", "or"])
def test_search_ignores_case_accents_and_query_syntax(campaign, search):
    text = "Zoë O'Hara: not D&D, or Straße. ПРИВЕТ"
    add_note(campaign, text)
    add_note(campaign, "Something else")
    assert notes(campaign, search) == [text]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text(st.characters() | st.sampled_from('"*:^-(){}+ \0\ud800')))
def test_any_text_can_be_searched_for(campaign, search):
    assert journal(campaign, Filter(search, kinds=(EntryKind.NOTE,))) == ()


def test_the_index_follows_edits_deletion_undo_and_redo(campaign):
    note = add_note(campaign, "apple")
    set_note(campaign, note.id, "pear")
    delete_note(campaign, note.id)
    for move, expected in [("undo", ["pear"]), ("undo", ["apple"]), ("redo", ["pear"]), ("redo", [])]:
        getattr(campaign, move)()
        assert notes(campaign, "apple") + notes(campaign, "pear") == expected


def test_filters_combine_and_a_deleted_character_is_found_by_name(campaign):
    kessa, tolo = add(campaign, "Kessa"), add(campaign, "Tolo")
    helped = roll_check(campaign, CheckPlan(Approach(kessa, "ASTRO"), helpers=(tolo,)))
    alone = roll_check(campaign, CheckPlan(Approach(kessa, "COOL")))
    note = add_note(campaign, "Kessa is cool")
    assert journal(campaign, Filter("cool", OUTSIDE_SESSIONS)) == (note, alone)
    assert journal(campaign, Filter("cool", kinds=(EntryKind.ROLL,))) == (alone,)
    assert journal(campaign, Filter(character_id=tolo)) == (helped,)
    assert journal(campaign, Filter(session_id="another")) == journal(campaign, Filter("kind")) == ()
    delete_character(campaign, tolo)
    assert journal(campaign, Filter("tolo")) == (helped,)


@pytest.mark.parametrize("search", ["", "clue"])
def test_pages_follow_one_another(campaign, search):
    written = [add_note(campaign, f"Clue {number}") for number in range(5)]
    assert journal(campaign, Filter(search), 2, before=written[3].id) == (written[2], written[1])
