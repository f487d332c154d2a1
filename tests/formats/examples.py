"""Makes the example of each format, and records its shape: `python -m tests.formats.examples`."""

import json
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from pydantic import TypeAdapter
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage

from rimward.exchange import character_file, library_file, scenario_file
from rimward.exchange.own_json import Export
from rimward.operations import chases, fights, races
from rimward.operations.attacks import deal_hit
from rimward.operations.campaigns import create_campaign
from rimward.operations.characters import add_character, delete_character, duplicate_character, set_portrait
from rimward.operations.contests import roll_contest
from rimward.operations.exports import as_json
from rimward.operations.game_data import give_library
from rimward.operations.game_sessions import start_session
from rimward.operations.handover import send
from rimward.operations.library import copy_to_library, save_library_entry
from rimward.operations.log import add_note
from rimward.operations.samples import create_sample
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import character, party
from rimward.queries.contests import contest_setup
from rimward.queries.encounters import encounters, running_encounter
from rimward.queries.races import race, set_up
from rimward.rules.combat.attack_record import AttackEffect, AttackEffectKind
from rimward.rules.definitions.catalogue import built_in
from rimward.rules.definitions.library import SHELVES
from rimward.rules.games import GameKey
from rimward.rules.limits import new_id
from rimward.rules.loot.stash import PARTY_STASH
from rimward.rules.race import engine
from rimward.rules.race.scenario import Scenario
from rimward.storage import file
from rimward.storage.campaign import Campaign
from rimward.storage.schema import schema
from rimward.storage.values import Value
from rimward.upgrades.version import VERSION
from tests.helpers import files
from tests.helpers.fighting import attack
from tests.helpers.looting import award
from tests.helpers.printable import CARBINE, KESSA

HERE = Path(__file__).parent
SUFFIXES = {
    "campaign": file.SUFFIX,
    "character": file.CHARACTER_SUFFIX,
    "scenario": ".json",
    "export": ".json",
    "library": library_file.SUFFIX,
}
_TYPES = {
    "character": character_file.CharacterFile,
    "scenario": Scenario,
    "export": Export,
    "library": library_file.LibraryFile,
}


def example(kind, version=VERSION):
    return HERE / f"{kind}-{version}{SUFFIXES[kind]}"


def recorded_shape(kind):
    return HERE / f"{kind}-{VERSION}.shape"


def json_shape(kind):
    """A line for each field and each choice of words, without docstrings or titles."""

    def told(schema):
        return json.dumps(schema, sort_keys=True).replace("#/$defs/", "")

    schema = TypeAdapter(tuple[kind]).json_schema()
    for name, part in schema["$defs"].items():
        if "enum" in part:
            yield f"{name}: {told(part['enum'])}"
        if "prefixItems" in part:
            yield f"{name}: {told([untitled(each) for each in part['prefixItems']])}"
        for key, value in part.get("properties", {}).items():
            yield f"{name}.{key}{'!' * (key in part.get('required', ()))}: {told(untitled(value))}"


def untitled(schema):
    return {key: value for key, value in schema.items() if key not in ("title", "description")}


def sql_shape():
    with TemporaryDirectory() as folder:
        create_campaign(path := Path(folder, "new.rimward"), "New", GameKey.NARRATIVE)
        return schema_of(path)


def schema_of(path):
    # The tables behind the full-text index are SQLite's own affair.
    ours = "SELECT sql FROM sqlite_master WHERE sql NOTNULL AND tbl_name NOT GLOB '*_index_*'"
    with closing(sqlite3.connect(path)) as database:
        return {" ".join(sql.split()) for (sql,) in database.execute(ours)}


def shape(kind):
    if kind != "campaign":
        return sorted(json_shape(_TYPES[kind]))
    columns = [column for table in schema().sorted_tables for column in table.columns]
    values = {column: column.type.kind for column in columns if isinstance(column.type, Value)}
    lines = sql_shape() | {f"{column}: {value.__name__}" for column, value in values.items()}
    return sorted(lines.union(*map(json_shape, values.values())))


def portrait():
    image, buffer = QImage(8, 8, QImage.Format.Format_RGB32), QBuffer()
    image.fill(0x336699)
    image.save(buffer, "PNG")
    return bytes(buffer.data().data())


def play(campaign):
    hero = add_character(campaign, replace(KESSA, name="Sela Dunmar", level=5)).id
    set_portrait(campaign, hero, portrait())
    shipped = built_in(rulebook(campaign).game)
    copy_to_library(campaign, CARBINE)
    for name in (each for each in SHELVES.values() if each != "items"):
        save_library_entry(campaign, replace(getattr(shipped, name)[0], id=new_id()))
    give_library(campaign, example("library"))
    send(campaign, {hero: example("character")})
    example("export").write_bytes(as_json(campaign, [character(campaign, hero)]))
    scenario_file.write_scenario(example("scenario"), set_up(campaign))
    files.bring(campaign, crew_csv=files.ROWS)
    start_session(campaign, [each.id for each in party(campaign)], "The first evening")
    add_note(campaign, "The crate is ticking.")
    award(campaign, "200 credits, a stimpack", PARTY_STASH)
    delete_character(campaign, duplicate_character(campaign, hero).id)
    roll_contest(campaign, "Arm wrestling", contest_setup(campaign).plans)
    chases.roll_round(campaign)
    races.start_race(campaign)
    while isinstance(need := engine.need(race(campaign)), engine.NeedsDeclarations):
        races.declare(campaign, engine.suggested(race(campaign), need.racers[0]))
    races.roll_next(campaign)
    fights.start_encounter(campaign, encounters(campaign)[0].id)
    fights.roll_initiative(campaign)
    fights.next_turn(campaign)
    foe = next(each.id for each in running_encounter(campaign).combatants if each.is_copy)
    deal_hit(campaign, attack(campaign, hero, foe, "2s1a"), AttackEffect(AttackEffectKind.HIT))


def make_examples():
    with TemporaryDirectory() as folder:
        create_sample(path := Path(folder, "example.rimward"), GameKey.NARRATIVE)
        with Campaign(path, random=Random(1)) as campaign:
            play(campaign)
        # Not "Save a copy", which leaves the bin out.
        example("campaign").unlink(missing_ok=True)
        with closing(sqlite3.connect(path)) as database:
            database.execute("VACUUM INTO ?", (str(example("campaign")),))
    for kind in SUFFIXES:
        recorded_shape(kind).write_text("\n".join(shape(kind)) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    make_examples()
