from dataclasses import replace

import pytest
from PySide6.QtGui import QTextDocument

from rimward.errors import Refusal
from rimward.operations import encounters, fights
from rimward.operations.amendments import reroll_die
from rimward.operations.journal import as_markdown
from rimward.operations.log import (
    add_note,
    delete_note,
    set_note,
    set_secret,
    share_attached_note,
    write_entry,
)
from rimward.operations.rolls import roll_check
from rimward.queries.for_players import pool_to_pick_up, public_entries
from rimward.queries.journal import Filter
from rimward.queries.log import entry
from rimward.rules.characters.character import Kind
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.game_session import GameSession
from rimward.rules.log import Audience, Entry, EntryKind
from tests.helpers.fixtures import add


@pytest.fixture
def kessa(campaign):
    return add(campaign, "Kessa")


@pytest.fixture
def sniper(campaign, kessa):
    fight = encounters.add_encounter(campaign, "Sniper's nest")
    copy = encounters.add_copy(campaign, fight.id, add(campaign, "Sniper", Kind.RIVAL), hidden=True)
    fights.start_encounter(campaign, fight.id)
    return copy


def roll(campaign, who, **more):
    return roll_check(campaign, CheckPlan(Approach(who, "COOL"), 1, **more))


def test_a_reroll_of_a_secret_roll_is_secret_with_the_switch_off(campaign, kessa):
    campaign.in_secret = True
    first = roll(campaign, kessa)
    campaign.in_secret = False
    assert reroll_die(campaign, first.id, 0, 0).is_secret
    assert not roll(campaign, kessa).is_secret


def test_hiding_takes_rerolls_along_and_only_revealing_reveals(campaign, kessa):
    first = roll(campaign, kessa)
    again = reroll_die(campaign, first.id, 0, 0)
    set_secret(campaign, first.id, True)
    write_entry(campaign, replace(again, audience=Audience.EVERYONE))
    assert public_entries(campaign, Filter()) == ()
    set_secret(campaign, again.id, False)
    campaign.in_secret = True
    set_note(campaign, again.id, "Still in the open")
    assert [each.id for each in public_entries(campaign, Filter())] == [again.id]


def test_nothing_names_a_hidden_combatant(campaign, kessa, sniper):
    fights.roll_initiative(campaign)
    roll(campaign, sniper)
    opposed = roll(campaign, kessa, opponent=Approach(sniper, "COOL"))
    assert pool_to_pick_up(campaign, opposed.record.attempts[0].plan) is None
    shot = roll(campaign, kessa)
    write_entry(campaign, replace(shot, title="Kessa shoots the Sniper", about=(kessa, sniper)))
    assert b"Sniper" not in as_markdown(campaign, None)
    assert b"Sniper" in as_markdown(campaign, None, for_gm=True)


def test_players_get_no_private_note_and_no_npc_numbers(campaign, kessa):
    guard = add(campaign, "Guard", Kind.RIVAL)
    rolled = roll(campaign, guard)
    set_note(campaign, rolled.id, "attached")
    note = add_note(campaign, "loose")
    for who, text in ((guard, "9 wounds"), (kessa, "2 wounds")):
        write_entry(campaign, Entry(EntryKind.DAMAGE, campaign.clock(), "Hit", text, about=(who,)))
    words = (b"attached", b"loose", b"9 wounds", b"2 wounds")
    assert [each in as_markdown(campaign, None) for each in words] == [False, False, False, True]
    assert all(each in as_markdown(campaign, None, for_gm=True) for each in words)
    (attempt,) = public_entries(campaign, Filter(with_dice=True))[0].record.attempts
    assert (attempt.sources, attempt.plan) == ((), None)
    share_attached_note(campaign, rolled.id, True)
    set_secret(campaign, note.id, False)
    assert [each in as_markdown(campaign, None) for each in words] == [True, True, False, True]
    assert not reroll_die(campaign, rolled.id, 0, 0).note_shared


def test_a_roll_cannot_be_deleted(campaign, kessa):
    rolled = roll(campaign, kessa)
    with pytest.raises(Refusal, match="not a note"):
        delete_note(campaign, rolled.id)
    assert entry(campaign, rolled.id) == rolled


AWKWARD = [
    "<img src=x> D&D &amp; =1+1",
    "# a *b* __c__ `d` ~~e~~ [f](g) ![h](i) a|b \\* 🎲 שלום",
    "1. one",
    "- dash",
    "===",
    "> quote",
    "```",
]


def test_typed_text_reads_the_same_once_the_markdown_is_rendered(campaign, qapp):
    for name in AWKWARD:
        set_secret(campaign, add_note(campaign, f"start\n{name}").id, False)
        roll(campaign, add(campaign, name))
    session = GameSession(3, campaign.clock(), title=AWKWARD[1], recap="\n".join(AWKWARD))
    for markdown, times in ((as_markdown(campaign, None), 2), (as_markdown(campaign, session), 1)):
        page = QTextDocument()
        page.setMarkdown(markdown.decode())
        assert all(page.toPlainText().count(each) >= times for each in AWKWARD), page.toPlainText()
