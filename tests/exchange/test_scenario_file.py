import json
from collections import Counter
from dataclasses import replace
from importlib.resources import files
from random import Random

import pytest

from rimward.errors import Refusal
from rimward.exchange.scenario_file import STOCK, read_scenario, stock_scenario, write_scenario
from rimward.rules.checks.modifier import Change, Modifier, Source
from rimward.rules.race.scenario import Action, Purpose, Target, Trigger
from rimward.upgrades.version import VERSION
from tests.helpers.racing import RING, played

GONE = object()


def text_of(name="ring-race"):
    return files("rimward_resources").joinpath("scenarios", f"{name}.json").read_text("utf-8")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "race.json"


def put(data, steps, value):
    for step in steps[:-1]:
        data = data[step]
    if value is GONE:
        del data[steps[-1]]
    else:
        data[steps[-1]] = value


@pytest.mark.parametrize("name", STOCK)
def test_a_saved_scenario_plays_as_it_did_without_its_ties_to_a_campaign(name, path):
    scenario = stock_scenario(name)
    talent = {scenario.skills[0].key: (Modifier(Change.BOOST, 3, Source("Gifted")),)}
    first = replace(scenario.field[0], modifiers=talent, thrower="Secret", character_id="Secret")
    scenario = replace(scenario, field=(first, *scenario.field[1:]))
    write_scenario(path, scenario)
    assert played(read_scenario(path), 1)[-1].story == played(scenario, 1)[-1].story
    assert "Secret" not in path.read_text("utf-8")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_what_an_editor_saves_is_read(encoding, path):
    path.write_bytes(text_of().replace("The ring", "Thé ring").replace("\n", "\r\n").encode(encoding))
    assert read_scenario(path).name == "Thé ring race"


RULE = ("stages", 0, "rules", 3)
WRONG = [
    ((*RULE, "trigger"), "luck", 'At stage 1, rule 4, trigger: "luck" is not one of stage_start, check'),
    ((*RULE, "ammount"), 2, "At stage 1, rule 4, ammount: There is no such key."),
    ((*RULE, "amount"), "2", "At stage 1, rule 4, amount: It must be a whole number."),
    ((*RULE, "amount"), 11, "At stage 1, rule 4: Amount must be from -10 to 10, not 11."),
    ((*RULE, "amount"), -1, "At stage 1, rule 4: The amount of “boost” cannot be -1."),
    ((*RULE, "stage"), "moon", "At stage 1, rule 4: There is no stage “moon”."),
    ((*RULE, "stage"), "start", "must come later"),
    ((*RULE, "stage"), GONE, "That roll has been made by then."),
    ((*RULE, "target"), "nearest", "must be self or next, not nearest"),
    ((*RULE, "action"), "fire", "The trigger of “fire” must be stage_start"),
    (("stages", 1, "dice"), "rz", "At stage 2: 'z' is not a die."),
    (("stages", 1, "key"), "start", "At stage 2: The key “start” is used twice."),
    (("stages", 1, "name"), GONE, "At stage 2, name: It is missing."),
    (("stages",), [], "The number of stages must be from 1 to 20"),
    (("vehicles",), False, "At rule 1: “extra_speed” needs vehicles"),
    (("field", 2, "vehicle", "speed"), 99, "At racer 3: Speed must be from 0 to 20"),
    (("field", 2, "vehicle", "defence", "top"), 1, 'At racer 3, vehicle, defence, top: "top" is not one of'),
    (("field", 2, "vehicle"), GONE, "At racer 3: X-wing needs a vehicle."),
    (("field", 2, "ratings", "GUNN"), GONE, "At racer 3: X-wing has no ratings for “GUNN”."),
    (("field", 2, "modifiers"), {"GUNN": [{"change": "boost", "amount": 999}]}, "At racer 3: Boost must be"),
    (("field", 2, "name"), "a-wing", "At racer 3: Two racers are called a-wing."),
    (("field", 2, "name"), "\ud800", "At racer 3: It holds a character"),
    (("version",), VERSION + 1, "newer Rimward"),
    (("format",), GONE, "It is not a scenario"),
]


@pytest.mark.parametrize(("steps", "value", "cause"), WRONG, ids=range(len(WRONG)))
def test_a_wrong_value_is_refused_with_its_place(steps, value, cause, path):
    data = json.loads(text_of())
    put(data, steps, value)
    path.write_text(json.dumps(data))
    with pytest.raises(Refusal) as refusal:
        read_scenario(path)
    assert cause in str(refusal.value)


def test_what_is_no_scenario_at_all_is_refused(path):
    for data, cause in (
        (b"", "JSON is broken"),
        (b'{"a":\n  }', "line 2 column 3"),
        (b"[" * 100_000, "nested"),
        (b" " * 1_000_001, "at most 1 MB"),
        (b"\x89PNG\xff", "not text"),
    ):
        path.write_bytes(data)
        with pytest.raises(Refusal, match=cause):
            read_scenario(path)
    for missing, cause in ((path.parent, "not an ordinary file"), (path.parent / "none", "no such file")):
        with pytest.raises(Refusal, match=cause):
            read_scenario(missing)
    with pytest.raises(Refusal, match="number of racers"):
        write_scenario(path, replace(RING, field=RING.field[:1]))


def places(data, steps=()):
    for key in data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ():
        yield (*steps, key)
        yield from places(data[key], (*steps, key))


def mutate(data, random):
    if random.random() < 0.3:
        values = [GONE, None, True, False, -1, 0, 1, 10, 20, 999, 10**30, 1.5, "", "20y", "home", [], {}]
        put(data, random.choice(list(places(data))), random.choice(values))
        return
    stages = json.loads(text_of("ring-race" if data.get("vehicles") else "debate"))["stages"]
    rule = {
        "trigger": random.choice([*Trigger, *["advantage", "threat"] * 3]),
        "action": random.choice(list(Action)),
    }
    extras = {"target": list(Target), "applies": list(Purpose), "amount": [-10, 3, 10]}
    for key, values in (extras | {"stage": [each["key"] for each in stages]}).items():
        rule |= {key: random.choice(values)} if random.random() < 0.3 else {}
    random.choice([data, *data["stages"]]).setdefault("rules", []).append(rule)


@pytest.mark.parametrize("seed", range(10))
def test_whatever_is_accepted_plays_to_its_end(seed, path):
    random, text, outcomes = Random(seed), text_of(STOCK[seed % 5 == 0]), Counter()
    for attempt in range(150):
        data = json.loads(text)
        mutate(data, random)
        path.write_text(changed := json.dumps(data))
        try:
            scenario = read_scenario(path)
        except Refusal:
            outcomes["refused"] += 1
            continue
        text = changed
        outcomes["accepted"] += 1
        if outcomes["accepted"] % 5 == 0:
            assert played(scenario, attempt)[-1].finished
    assert min(outcomes["accepted"], outcomes["refused"]) >= 5
