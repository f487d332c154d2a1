"""Each field of other people's samples is used, reported, or listed as irrelevant.

A field counts as used if the import comes out otherwise when that field alone is changed.
"""

import json
from collections import defaultdict
from copy import deepcopy
from datetime import date
from functools import cache
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

from rimward.errors import Refusal
from rimward.exchange.importers.batch import ImportBatch
from rimward.exchange.importers.encodings import decoded
from rimward.exchange.importers.oggdude_fields import is_irrelevant
from rimward.exchange.importers.reading import read_files
from rimward.exchange.importers.stat_block import IRRELEVANT
from rimward.exchange.importers.tables.grids import csv_grid
from rimward.rules.games import GameKey
from rimward.storage.stock import stock_rulebook
from tests.helpers.files import SAMPLES

if not SAMPLES.is_dir():
    pytest.skip("the real sample files are not beside the checkout", allow_module_level=True)
BOOK = stock_rulebook(GameKey.NARRATIVE)
# One field may be idle in one place, such as the key of a talent that was not bought.
TRIES = 40
# Rightly without effect: a species' talent is had whatever it says, and a rule in words has no count.
IDLE = ("speciestalents/chartalent/purchased", "mod/count")
# Only talents of Rimward's table have these, and its rules win.
IDLE += ("talent/damage/skills/key", "talent/diemodifiers/diemodifier/skilltype")


@pytest.fixture
def outcome(tmp_path):
    @cache
    def read(ending, data):
        (path := tmp_path / f"sample.{ending}").write_bytes(data)
        try:
            read_files(batch := ImportBatch(BOOK, date(2024, 1, 1)), [path])
        except Refusal as refusal:
            return str(refusal)
        return batch.imported, batch.library, batch.book, batch.unclear, batch.left_out

    return read


def other(text):
    return str(int(text) + 1) if text.lstrip("-").isdigit() else "Changed"


def xml_entries():
    """Each character and vehicle, and each entry of a data file as a file of its own."""
    for path in sorted(SAMPLES.glob("oggdude*/*.xml")):
        root = ElementTree.parse(path).getroot()
        if root.tag in ("Character", "Vehicle"):
            yield root
        else:
            for entry in root:
                (alone := ElementTree.Element(root.tag)).append(entry)
                yield alone
    with ZipFile(SAMPLES.with_name("data") / "oggdude-data-set.zip") as archive:
        yield from (ElementTree.fromstring(archive.read(n)) for n in archive.namelist() if "/Vehicles/" in n)


def leaves(element, above=()):
    """Each element that holds something and is not irrelevant, with those that it lies in."""
    chain = (*above, element)
    if not is_irrelevant(path_of(chain)):
        if not len(element) and (element.text or "").strip().lower() not in ("", "0", "false", "none", "-1"):
            yield chain
        for each in element:
            yield from leaves(each, chain)


def path_of(chain):
    return "/".join(each.tag.lower() for each in chain)


def is_reported(outcome, chain):
    """Whether the report names the field, or a part that holds it."""
    *_, unclear, left_out = outcome("xml", ElementTree.tostring(chain[0]))
    named = {field for _, field in left_out} | {each.what.partition(":")[0] for each in unclear}
    return any({each.tag, each.tag.removesuffix("s")} & named for each in chain[1:])


def is_used(outcome, chain):
    root, leaf = chain[0], chain[-1]
    before, text = outcome("xml", ElementTree.tostring(root)), leaf.text
    try:
        for leaf.text in (other(text.strip()), "false", "Long"):
            if outcome("xml", ElementTree.tostring(root)) != before:
                return True
        return False
    finally:
        leaf.text = text


def is_used_unless_outweighed(outcome, chain):
    """A field beside it may outweigh one, as an attachment sets a weapon's damage. So each is taken away."""
    for parent in chain[:-1][::-1][:4]:
        for at, beside in enumerate(list(parent)):
            if beside not in chain:
                parent.remove(beside)
                used = is_used(outcome, chain)
                parent.insert(at, beside)
                if used:
                    return True
    return False


@pytest.mark.parametrize("half", [0, 1])
def test_oggdudes_fields(outcome, half):
    places = defaultdict(list)
    for root in xml_entries():
        for chain in leaves(root):
            places[path_of(chain)].append(chain)
    assert len(places) > 300
    # A species' options mean something only beside its data file.
    wanted = [path for path in places if not path.endswith(IDLE) and "/selectedoptions/" not in path]
    # Any one place is proof, and a small file is read sooner.
    size = cache(lambda root: len(list(root.iter())))
    places = {
        path: sorted(places[path][:TRIES], key=lambda chain: size(chain[0])) for path in wanted[half::2]
    }
    for holds in (is_used, is_reported, is_used_unless_outweighed):
        places = {path: each for path, each in places.items() if not any(holds(outcome, c) for c in each)}
    assert list(places) == []


def json_leaves(value, path=(), route=()):
    if isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from json_leaves(each, (*path, key if isinstance(key, str) else "[]"), (*route, key))
    elif value not in (None, "") and path[-1].lower() not in IRRELEVANT:
        yield path, route


def test_the_fields_of_star_wars_adversaries(outcome):
    places = defaultdict(list)
    for file in sorted(SAMPLES.glob("swa/*.json")):
        for entry in json.loads(decoded(file.read_bytes()).text.lstrip("\ufeff")):
            for path, route in json_leaves(entry):
                places["silhouette" in str(entry).lower(), "damage" in entry, path].append((entry, route))

    def tells(entry, route):
        holder = changed = deepcopy(entry)
        for key in route[:-1]:
            holder = holder[key]
        holder[route[-1]] = other(str(holder[route[-1]]))
        return outcome("json", json.dumps([changed]).encode()) != outcome(
            "json", json.dumps([entry]).encode()
        )

    assert len(places) > 100
    assert [path for path, each in places.items() if not any(tells(*place) for place in each[:TRIES])] == []


@pytest.mark.parametrize("file", sorted(SAMPLES.glob("csv/*.csv")), ids=lambda each: each.name)
def test_the_rows_of_a_table(outcome, file):
    rows = csv_grid(BOOK, file.read_text(encoding="utf-8"))

    def read(column, row=None):
        lines = [
            f'"{each[0]}","{other(each[column]) if at == row else each[column]}"'
            for at, each in enumerate(rows)
        ]
        return outcome("csv", "\n".join(lines).encode())

    whole = {column: read(column) for column in range(1, len(rows[0]))}
    said = {at: [n for n in whole if row[n] not in ("", "0")] for at, row in enumerate(rows)}
    assert [
        rows[at] for at, columns in said.items() if columns and all(read(n, at) == whole[n] for n in columns)
    ] == []
