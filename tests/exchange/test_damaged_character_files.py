import json
from contextlib import suppress
from random import Random

from rimward.errors import Refusal
from rimward.exchange.character_file import read_character_file
from rimward.operations.characters import add_character
from rimward.operations.handover import accept, send
from tests.helpers.contents import assert_whole, contents
from tests.helpers.printable import KESSA

ODD = [None, True, -1, 0, 7, 10**30, 1.5, "", "x", "BR", "a\0b", "a/b/c", "W" * 300, [], [[]], ["x"], {}]
ODD += [{"x": 1}, "0001-01-01T00:00:00+14:00", "9999-12-31T23:59:59-14:00"]


def spoil(value, random):
    """Replaces or removes something, at any depth."""
    key = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if isinstance(value[key], dict | list) and value[key] and random.random() < 0.9:
        spoil(value[key], random)
    elif random.random() < 0.1:
        del value[key]
    else:
        value[key] = random.choice(ODD)


def test_any_value_in_any_place_is_accepted_or_refused(make_campaign, tmp_path):
    home, away, path, random = make_campaign(), make_campaign(), tmp_path / "kessa.rimchar", Random(1)
    send(home, {add_character(home, KESSA).id: path})
    text = path.read_text(encoding="utf-8")
    for _ in range(300):
        spoil(body := json.loads(text), random)
        path.write_text(json.dumps(body))
        campaign = random.choice([home, away])
        before = contents(campaign.path)
        with suppress(Refusal):
            accept(campaign, read_character_file(path))
        if contents(campaign.path) != before:
            assert campaign.undo_name.startswith("Accept")
            assert_whole(campaign)
            campaign.undo()
