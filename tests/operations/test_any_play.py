"""Any operations in any order. For a longer hunt, set RIMWARD_PLAYS=100."""

import os
import shutil
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from rimward.errors import Damaged, Refusal
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import all_characters
from rimward.rules.games import GameKey
from rimward.storage.campaign import Campaign
from tests.helpers.choosing import Chooser
from tests.helpers.contents import assert_whole, contents
from tests.helpers.moves import AREAS, make_a_move

# Together fewer than the 500 steps that can be undone. Moves come in runs, so that fights and races get far.
RUNS, MOVES_A_RUN = 25, 10


class Play(RuleBasedStateMachine):
    def __init__(self, game, sample):
        super().__init__()
        self.areas = AREAS[game]
        self.folder = TemporaryDirectory()
        self.path = Path(self.folder.name, "play.rimward")
        shutil.copyfile(sample, self.path)
        self.campaign = Campaign(self.path)
        self.first = contents(self.path)

    @initialize(seed=st.integers(0, 2**32))
    def shuffle(self, seed):
        self.campaign.random.seed(seed)
        self.chooser = Chooser(self.campaign, Random(seed))

    @rule(place=st.integers(0, 99))
    def play(self, place):
        # Hypothesis likes to repeat a number, which would keep a whole play in one area.
        areas = list(self.areas.values())
        area = areas[(place + self.chooser.random.randrange(len(areas))) % len(areas)]
        for _ in range(MOVES_A_RUN):
            before = self.state()
            try:
                make_a_move(self.chooser, area)
            except Refusal as refusal:
                assert not isinstance(refusal, Damaged)
                assert self.state() == before
            else:
                self.the_gate_holds()

    def state(self):
        return contents(self.path), self.campaign.undo_name, self.campaign.redo_name

    @invariant()
    def the_gate_holds(self):
        book = rulebook(self.campaign)
        for sheet in all_characters(self.campaign, with_copies=True) if book.gated else ():
            filled = book.bubbles[: max(sheet.ranks.values(), default=0)]
            assert all(number <= sheet.level for number in filled)

    def there_and_back(self):
        last, steps = contents(self.path), 0
        assert_whole(self.campaign)
        while self.campaign.undo_name:
            self.campaign.undo()
            steps += 1
        assert contents(self.path) == self.first
        assert_whole(self.campaign)
        for _ in range(steps):
            self.campaign.redo()
        assert contents(self.path) == last
        assert_whole(self.campaign)

    def teardown(self):
        with self.folder, self.campaign:
            self.there_and_back()


@pytest.mark.parametrize("game", GameKey)
def test_any_play_is_done_or_refused_and_can_be_undone_and_redone(game, sample_file):
    sample = sample_file(game, "sample.rimward")
    plan = settings(
        max_examples=int(os.environ.get("RIMWARD_PLAYS", 2)),
        stateful_step_count=RUNS,
        phases=[Phase.generate],
        suppress_health_check=[HealthCheck.too_slow],
    )
    run_state_machine_as_test(lambda: Play(game, sample), settings=plan)
