import json
from dataclasses import replace

import pytest

from rimward.errors import Refusal
from rimward.exchange.character_file import read_character_file
from rimward.operations.advancement import award_xp
from rimward.operations.campaigns import change_rules
from rimward.operations.characters import edit_character, set_portrait, set_rank
from rimward.operations.credits import add_credits
from rimward.operations.game_sessions import start_session
from rimward.operations.handover import accept, create_player_file, send
from rimward.operations.library import save_library_entry
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import character, party, portrait
from rimward.queries.handover import review
from rimward.queries.library import library_talents
from rimward.rules.characters.character import ObligationOrDuty
from rimward.rules.characters.ledger import available
from rimward.rules.characters.talent import Talent
from rimward.rules.games import GameKey
from rimward.rules.rulebook import Skill
from rimward.storage.campaign import Campaign
from rimward.upgrades.version import VERSION
from tests.helpers.fixtures import add


@pytest.fixture
def post(tmp_path):
    def posted(campaign):
        send(campaign, {party(campaign)[0].id: tmp_path / "sent.rimchar"})
        return read_character_file(tmp_path / "sent.rimchar")

    return posted


@pytest.fixture
def own_file(tmp_path, post):
    opened = []

    def make(gm):
        create_player_file(
            tmp_path / "own.rimward", "Own", rulebook(gm).game_key, lambda new: accept(new, post(gm))
        )
        opened.append(Campaign(tmp_path / "own.rimward"))
        return opened[0]

    yield make
    opened[0].close()


def edit(campaign, **changes):
    edit_character(campaign, party(campaign)[0].id, "sheet", lambda old: replace(old, **changes))


def test_private_notes_are_in_no_byte_that_leaves(campaign, own_file, post, tmp_path):
    kessa = add(campaign, "Kessa", edits_freely=False)
    edit(campaign, gm_notes="an Imperial plant")
    player = own_file(campaign)
    edit(player, gm_notes="forged", wounds=1)
    accept(campaign, post(player))
    accept(player, post(campaign))
    for data in (player.path.read_bytes(), (tmp_path / "sent.rimchar").read_bytes()):
        assert b"Imperial" not in data
    assert b"gm_notes" not in (tmp_path / "sent.rimchar").read_bytes()
    assert character(campaign, kessa).gm_notes == "an Imperial plant"


def test_a_file_brings_its_portrait_skills_and_library_in_one_undo_step(campaign, own_file, post):
    kessa = add(campaign, "Kessa", edits_freely=False)
    player, book = own_file(campaign), rulebook(campaign)
    more = Skill("CYB", "Cybernetics", "INT"), Skill("X", "Unused", "INT")
    change_rules(player, replace(book, skills=(*book.skills, *more)))
    for name in ("Grit", "Unused"):
        save_library_entry(player, Talent(name))
    edit(player, ranks={"CYB": 1}, talents=(Talent("Grit"),))
    set_portrait(player, kessa, bytes(range(256)))
    before, file = party(campaign), post(player)
    assert accept(campaign, file).notes == (
        "Added to the skills: Cybernetics.",
        "Added to the library: Grit.",
    )
    assert (party(campaign), portrait(campaign, kessa)) == (party(player), bytes(range(256)))
    assert not review(campaign, file).has_news
    campaign.undo()
    assert (party(campaign), rulebook(campaign), library_talents(campaign)) == (before, book, ())
    assert review(campaign, file).has_news


def test_the_gate_holds_and_the_gms_rules_reach_the_player(campaign, own_file, post):
    kessa = add(campaign, "Kessa", edits_freely=False)
    player, old = own_file(campaign), post(campaign)
    change_rules(campaign, replace(rulebook(campaign), gated=True))
    set_rank(player, kessa, "COOL", 5)
    assert "raised from 1 to 4" in accept(campaign, post(player)).notes[0]
    for file in (post(campaign), old):
        accept(player, file)
    assert (rulebook(player).gated, character(player, kessa).level) == (True, 4)


def test_awards_from_both_sides_add_up_to_a_level(make_campaign, own_file, post):
    gm = make_campaign(GameKey.D20)
    ro = add(gm, "Ro")
    player = own_file(gm)
    award_xp(gm, [ro], 300, "Rescue")
    award_xp(player, [ro], 250, "Recap")
    accept(gm, post(player))
    assert (available(character(gm, ro).ledger), character(gm, ro).level) == (550, 2)


def test_a_sending_that_was_undone_loses_nothing(campaign, own_file, post):
    kessa = add(campaign, "Kessa", edits_freely=False)
    player = own_file(campaign)
    award_xp(campaign, [kessa], 15, "")
    file = post(campaign)
    campaign.undo()
    accept(player, file)
    award_xp(campaign, [kessa], 20, "")
    assert not review(campaign, post(player)).has_news
    accept(player, post(campaign))
    assert available(character(player, kessa).ledger) == 35


@pytest.mark.parametrize("replied", [False, True])
def test_an_award_that_was_sent_and_undone_is_taken_back(campaign, own_file, post, replied):
    kessa = add(campaign, "Kessa", edits_freely=False)
    player = own_file(campaign)
    award_xp(campaign, [kessa], 150, "")
    accept(player, post(campaign))
    campaign.undo()
    campaign.undo()
    award_xp(campaign, [kessa], 15, "")
    if replied:
        edit(player, wounds=1)
        accept(campaign, post(player))
    assert not accept(player, post(campaign)).conflicts
    assert [available(character(each, kessa).ledger) for each in (campaign, player)] == [15, 15]


def test_any_change_that_was_sent_and_undone_is_taken_back(campaign, own_file, post):
    kessa = add(campaign, "Kessa", edits_freely=False)
    player = own_file(campaign)
    with campaign.step("A mistake"):
        edit(campaign, wounds=9, talents=(Talent("Grit"),))
        add_credits(campaign, kessa, 5000)
    accept(player, post(campaign))
    campaign.undo()
    campaign.undo()
    accept(player, post(campaign))
    assert party(player) == party(campaign)
    assert (party(player)[0].wounds, party(player)[0].credits) == (0, 0)


def test_a_file_whose_acceptance_was_undone_can_be_accepted_again_after_a_sending(campaign, own_file, post):
    add(campaign, "Kessa", edits_freely=False)
    player = own_file(campaign)
    edit(player, story="Born on a barge")
    accept(campaign, post(player))
    post(campaign)
    campaign.undo()
    campaign.undo()
    accept(player, post(campaign))
    accept(campaign, post(player))
    assert party(campaign)[0].story == party(player)[0].story == "Born on a barge"


@pytest.mark.parametrize("in_secret", [False, True])
def test_an_obligation_is_named_in_its_owners_file_alone_and_a_secret_one_in_none(
    campaign, tmp_path, in_secret
):
    kessa, bo = add(campaign, "Kessa", edits_freely=False), add(campaign, "Bo")
    edit_character(
        campaign, kessa, "", lambda old: replace(old, obligations=(ObligationOrDuty("Hutts", 100),))
    )
    campaign.in_secret = in_secret
    start_session(campaign, [kessa, bo], "")
    send(campaign, {kessa: tmp_path / "k.rimchar", bo: tmp_path / "b.rimchar"})
    others = (tmp_path / "b.rimchar").read_text()
    assert ("Kessa" in others, "Hutts" in others, "Obligation" in others) == (False, False, True)
    assert ("Kessa's Obligation" in (tmp_path / "k.rimchar").read_text()) is not in_secret


def changed(**parts):
    return lambda text: json.dumps(json.loads(text) | parts)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[:-40], "damaged"),
        (lambda text: "[" * 100_000, "damaged"),
        (lambda text: text + " " * 16_000_000, "at most 16 MB"),
        (changed(format="other"), "not a Rimward character file"),
        (changed(version=VERSION + 1, character=None), "newer Rimward"),
        (changed(character={"name": 4}), "character.name cannot be read"),
        (changed(character={"name": "K", "wounds": -1}), "Wounds must be from 0"),
        (changed(character={"name": "K", "ranks": {"NONE": 1}}), "in neither list"),
        (changed(character={"name": "K", "ranks": {"COOL": 99}}), "Cool must be from 0"),
        (changed(past={"marks": {"a": ["", []]}}), "past.marks"),
    ],
)
def test_a_bad_file_is_refused_and_changes_nothing(campaign, post, tmp_path, spoil, cause):
    add(campaign, "Kessa", edits_freely=False)
    post(campaign)
    path, before = tmp_path / "sent.rimchar", campaign.path.read_bytes()
    path.write_text(spoil(path.read_text()))
    with pytest.raises(Refusal, match=cause):
        accept(campaign, read_character_file(path))
    assert campaign.path.read_bytes() == before


def test_a_file_of_the_other_game_is_refused(campaign, make_campaign, post):
    add(campaign, "Kessa", edits_freely=False)
    with pytest.raises(Refusal, match="Kessa was made for Narrative dice, and Test plays Galactic"):
        accept(make_campaign(GameKey.D20), post(campaign))


def test_an_award_to_the_party_is_one_undo_step(campaign):
    award_xp(campaign, [add(campaign, "Kessa", edits_freely=False), add(campaign, "Ro")], 15, "The heist")
    assert [available(each.ledger) for each in party(campaign)] == [15, 15]
    campaign.undo()
    assert not any(each.ledger for each in party(campaign))
