"""The search alone, in the large campaign of `scale`."""

import tempfile
from pathlib import Path

from rimward.queries.characters import party
from rimward.queries.search import mentioning
from tests.benchmarks._campaigns import create_long_campaign
from tests.benchmarks._common import Times, painted
from tests.benchmarks.scale import SIZES, TURNS, Sitting


def measure(path):
    sitting = Sitting(path)
    campaign = sitting.window.campaign
    print(f"A key in the search: {Times.of(sitting.search())}")
    print(f"A wound: {Times.of([each for _ in range(TURNS) for each in sitting.wounding()])}")
    mentions = [painted(mentioning, campaign, each.name) for each in party(campaign)]
    print(f"Where a PC is mentioned: {Times.of(mentions)}")


def main():
    with tempfile.TemporaryDirectory() as folder:
        create_long_campaign(path := Path(folder, "large.rimward"), *SIZES[-1])
        measure(path)
