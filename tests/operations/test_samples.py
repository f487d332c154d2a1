import pytest

from rimward.errors import Refusal
from rimward.operations.samples import SAMPLES, create_sample
from rimward.queries.campaigns import overview, rulebook
from rimward.queries.characters import all_characters, party, scene
from rimward.queries.checks import ready_check
from rimward.rules.characters import gate
from rimward.rules.characters.character import Kind
from rimward.rules.characters.ledger import available
from rimward.rules.characters.levels import level_for
from rimward.rules.checks.destiny import Destiny
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.games import GameKey
from rimward.storage.campaign import Campaign


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.key)
def test_each_copy_is_ready_to_play_with_ids_of_its_own(tmp_path, sample):
    ids = []
    for path in (tmp_path / "one.rimward", tmp_path / "two.rimward"):
        create_sample(path, sample.game)
        with Campaign(path) as campaign:
            assert overview(campaign).name == sample.title
            assert campaign.undo_name is None
            assert len(scene(campaign)) == 2
            assert all(each.notes and each.concept and each.items for each in all_characters(campaign))
            ids.append({each.id for each in all_characters(campaign)})
    assert not ids[0] & ids[1]


def test_the_first_sample_holds_the_worked_examples(tmp_path):
    create_sample(tmp_path / "s.rimward", SAMPLES[0].game)
    with Campaign(tmp_path / "s.rimward") as campaign:
        brakka, kessa, tolo, _ = party(campaign)

        def pool(who, skill, *helpers):
            return str(
                ready_check(campaign, CheckPlan(Approach(who.id, skill), helpers=helpers)).pools[0].pool
            )

        assert pool(kessa, "ASTRO", tolo.id) == "yyy"
        assert (pool(kessa, "RESIL"), pool(brakka, "RESIL")) == ("ygg", "yyyg")
        assert gate.opens_at(overview(campaign).rulebook, 4) == kessa.level + 1
        assert overview(campaign).destiny == Destiny(3, 2)
        assert {each.kind for each in all_characters(campaign)} == set(Kind)


def test_a_sample_never_overwrites_a_file(tmp_path):
    path = tmp_path / "mine.rimward"
    path.write_text("mine")
    with pytest.raises(Refusal):
        create_sample(path, GameKey.D20)
    assert path.read_text() == "mine"


def test_the_d20_partys_xp_gives_its_levels(d20_window):
    pcs = party(d20_window.campaign)
    assert (
        [level_for(rulebook(d20_window.campaign), available(each.ledger)) for each in pcs]
        == [each.level for each in pcs]
        == [7, 6, 6]
    )
