"""python -m tests.benchmarks._coverage SAMPLES DATA_SET: how many talents are counted or offered.

SAMPLES is a folder of adversaries, and DATA_SET is OggDude's, as a folder or a zip. Both are other people's.
"""

import argparse
from collections import Counter
from datetime import date
from pathlib import Path
from xml.etree.ElementTree import Element

from rimward.exchange.importers.batch import ImportBatch
from rimward.exchange.importers.documents import load
from rimward.exchange.importers.encodings import USUAL
from rimward.exchange.importers.oggdude_fields import source_key, texts
from rimward.exchange.importers.reading import read_files
from rimward.exchange.importers.sources import Sources
from rimward.rules.characters.character import Character
from rimward.rules.characters.talent import DEDICATION, Talent
from rimward.rules.games import GameKey
from rimward.rules.mechanisms.holdings import State, state_of
from rimward.storage.stock import stock_rulebook


def read(*paths):
    batch = ImportBatch(stock_rulebook(GameKey.NARRATIVE), date.min)
    read_files(batch, paths)
    return batch


def state(talent):
    """Dedication is in a stat block's figures, and gets its characteristic as it is bought."""
    return State.COUNTED if talent.key == DEDICATION else state_of(talent.rules, talent.choice)


def on_adversaries(batch):
    sheets = (each.value for each in batch.imported if isinstance(each.value, Character))
    return [each for who in sheets if not who.is_pc for each in who.talents if not each.is_ability]


def cells(data_set):
    with Sources() as found:
        files = [load(e.read(), e.ending, USUAL)[0] for e in found.find([data_set]) if e.ending == ".xml"]
    trees = (each for each in files if isinstance(each, Element) and each.tag == "specialization")
    return [key.upper() for tree in trees for key in texts(tree, "talentrows/talentrow/talents/key")]


def tell(label, talents):
    states = Counter(map(state, talents))
    acting, parts = len(talents) - states[State.BY_HAND], ", ".join(f"{states[e]:,} {e}" for e in State)
    print(f"{label}: {acting:,} of {len(talents):,}, {acting / max(len(talents), 1):.1%} ({parts})")


def main():
    parser = argparse.ArgumentParser("python -m tests.benchmarks._coverage")
    parser.add_argument("samples", type=Path, help="a folder of adversaries")
    parser.add_argument("data_set", type=Path, help="OggDude's data set")
    given = parser.parse_args()
    # Data files among the samples would spoil the figures without a data set.
    stat_blocks = [each for ending in ("json", "csv") for each in sorted(given.samples.rglob(f"*.{ending}"))]
    stat_blocks = [
        each for each in stat_blocks if each.parent != given.samples or each.name != "expected.json"
    ]
    keys, with_data = cells(given.data_set), read(given.data_set, *stat_blocks)
    for label, batch in (("the table alone", read(*stat_blocks)), ("with the data set", with_data)):
        tell(f"Adversaries' talents, {label}", on_adversaries(batch))
        talents = [batch.known.get(source_key("talent", key)) or Talent(key, key=key) for key in keys]
        tell(f"Cells of trees, {label}", talents)


if __name__ == "__main__":
    main()
