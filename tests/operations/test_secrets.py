from dataclasses import replace

import pytest
from PySide6.QtGui import QTextDocument

from rimward.errors import Refusal
from rimward.operations import encounters, fights
from rimward.operations.amendments import reroll_die
from rimward.operations.attacks import deal_hit
from rimward.operations.characters import edit_character, keep_hidden
from rimward.operations.journal import as_markdown
from rimward.operations.log import (
    add_note,
    delete_note,
    set_note,
    set_secret,
    share_attached_note,
    whisper,
    write_entry,
)
from rimward.operations.recovery import recover_strain
from rimward.operations.rolls import roll_check
from rimward.queries.characters import character
from rimward.queries.encounters import running_encounter
from rimward.queries.for_players import pool_to_pick_up, public_entries, public_turn_order
from rimward.queries.journal import Filter
from rimward.queries.log import entry
from rimward.rules.characters.character import Kind
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.combat.attack_record import AttackEffect, AttackEffectKind
from rimward.rules.game_session import GameSession
from rimward.rules.log import Audience, Entry, EntryKind
from rimward.rules.players.log import Viewer
from rimward.rules.rolling.throwing import Throwing
from tests.helpers.fighting import attack, fighter, weapon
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
    roll(campaign, kessa, opponent=Approach(sniper, "COOL"))
    assert (
        pool_to_pick_up(campaign, CheckPlan(Approach(kessa, "COOL"), opponent=Approach(sniper, "COOL")))
        is None
    )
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


def test_what_follows_from_a_secret_roll_stays_secret_once_secret_is_off(campaign):
    shooter, guard = fighter(campaign, "Shooter", weapon()), fighter(campaign, "Guard", kind=Kind.RIVAL)
    campaign.in_secret = True
    shot = attack(campaign, shooter, guard, "2s")
    campaign.in_secret = False
    assert deal_hit(campaign, shot, AttackEffect(AttackEffectKind.HIT)).is_secret
    assert public_entries(campaign, Filter()) == ()


def test_the_players_search_finds_only_words_that_they_can_see(campaign, kessa):
    wanted = roll(campaign, kessa)
    set_note(campaign, wanted.id, "The traitor nods")
    share_attached_note(campaign, wanted.id, True)
    for _ in range(3):
        set_note(campaign, roll(campaign, kessa).id, "The traitor is Ysel")
    assert public_entries(campaign, Filter("ysel")) == ()
    assert [each.id for each in public_entries(campaign, Filter("trait"), 1)] == [wanted.id]


def test_a_whisper_and_what_follows_it_reach_one_player(campaign, kessa):
    other, rolled = add(campaign, "Bo"), roll(campaign, kessa)
    whisper(campaign, rolled.id, kessa)
    again = reroll_die(campaign, rolled.id, 0, 0)

    def seen_by(who):
        return [each.id for each in public_entries(campaign, Filter(), viewer=Viewer(who))]

    assert (seen_by(kessa), seen_by(other), seen_by(None)) == ([again.id, rolled.id], [], [])
    assert b"only for you" in as_markdown(campaign, None, viewer=Viewer(kessa))
    whisper(campaign, rolled.id, other)
    assert (seen_by(kessa), seen_by(other)) == ([], [rolled.id])
    with pytest.raises(Refusal, match="has no player"):
        whisper(campaign, rolled.id, add(campaign, "Guard", Kind.RIVAL))


@pytest.fixture
def lurker(campaign, kessa):
    """A nemesis in person, whom the players never saw in a fight that has ended."""
    who, fight = add(campaign, "Lurker", Kind.NEMESIS), encounters.add_encounter(campaign, "Ambush")
    encounters.add_in_person(campaign, fight.id, who, hidden=True)
    fights.start_encounter(campaign, fight.id)
    assert who in {each.id for each in fights.end_encounter(campaign).combatants}
    return who


def test_one_who_was_never_revealed_stays_hidden_after_the_fight(campaign, kessa, lurker):
    for who in (kessa, lurker):
        edit_character(campaign, who, "strain", lambda old: replace(old, strain=3))
    plans = [CheckPlan(Approach(who, "COOL")) for who in (kessa, lurker)]
    shown = recover_strain(campaign, plans, Throwing(("1s", "2s")))
    assert [character(campaign, who).strain for who in (kessa, lurker)] == [2, 1]
    assert [each.name for each in shown.record.attempts] == ["Kessa"]
    assert not shown.is_secret
    roll(campaign, lurker)
    assert b"Lurker" not in as_markdown(campaign, None)
    keep_hidden(campaign, lurker, False)
    roll(campaign, lurker)
    assert b"Lurker" in as_markdown(campaign, None)


def test_one_who_was_never_revealed_enters_the_next_fight_hidden(campaign, lurker):
    fights.start_on_the_spot(campaign)
    fights.roll_initiative(campaign)
    assert b"Lurker" not in as_markdown(campaign, None)
    encounters.set_hidden(campaign, running_encounter(campaign).id, lurker, False)
    fights.end_encounter(campaign)
    assert not roll(campaign, lurker).is_secret


def test_initiative_rolled_in_secret_shows_no_slots_until_it_is_revealed(campaign, kessa):
    fights.start_on_the_spot(campaign)
    campaign.in_secret = True
    rolled = fights.roll_initiative(campaign)
    campaign.in_secret = False
    assert public_turn_order(campaign) is None
    set_secret(campaign, rolled.id, False)
    assert len(public_turn_order(campaign).slots) == 1
