"""Campaigns in real files, dice that fall as a test says, and folders that are not the user's own."""

import shutil
from functools import cache
from random import Random

import pytest

from rimward.operations.campaigns import create_campaign
from rimward.operations.characters import add_character
from rimward.operations.samples import create_sample
from rimward.rules.characters.character import Character, Kind
from rimward.rules.games import GameKey
from rimward.rules.rolling.dice import Die
from rimward.storage import file
from rimward.storage.campaign import Campaign


class LoadedDice(Random):
    """Gives the faces that were loaded, and seeded ones after those."""

    def __init__(self):
        super().__init__(1)
        self.waiting = []

    def load(self, dice, faces):
        """`load("ygp", "x s -")`, or `load([Die.D20], [12])`."""
        faces = [face.strip("-") for face in faces.split()] if isinstance(faces, str) else faces
        self.waiting += [Die(die).faces.index(face) for die, face in zip(dice, faces, strict=True)]

    def randrange(self, *limits):
        return self.waiting.pop(0) if self.waiting else super().randrange(*limits)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    folder = tmp_path / "home"
    monkeypatch.setenv("RIMWARD_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def unsynced(request, monkeypatch):
    """Commits do not wait for the disk, except in the tests of storing itself."""
    if request.path.parent.name not in ("storage", "formats"):
        monkeypatch.setattr(file, "make_durable", lambda database: database.execute("PRAGMA synchronous = 0"))


@pytest.fixture(autouse=True, scope="session")
def statements_compiled_once():
    """Each campaign has an engine of its own, and would compile every statement again for its dialect."""
    engine_for, dialects, compiled = file.engine_for, [], {}

    def sharing(database):
        engine = engine_for(database)
        if not dialects:
            dialects.append(engine.dialect)
        engine.dialect = dialects[0]
        engine.update_execution_options(compiled_cache=compiled)
        return engine

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(file, "engine_for", sharing)
        yield


@pytest.fixture
def dice():
    return LoadedDice()


@pytest.fixture(scope="session")
def originals(tmp_path_factory):
    """`originals(create, *arguments)` makes a file once, for tests to copy. `number` asks for another."""

    @cache
    def original(create, *arguments, number=0, **options):
        path = tmp_path_factory.mktemp("original") / "original.rimward"
        create(path, *arguments, **options)
        return path

    return original


@pytest.fixture
def sample_file(tmp_path, originals):
    """`sample_file(game, name)` gives a copy of the game's sample campaign."""
    return lambda game, name: shutil.copyfile(originals(create_sample, game), tmp_path / name)


@pytest.fixture
def make_campaign(tmp_path, dice, originals):
    opened = []

    def make(game=GameKey.NARRATIVE, *, gated=False):
        path = tmp_path / f"campaign {len(opened)}.rimward"
        # A test's campaigns each have an original, and so an id, of their own.
        shutil.copyfile(originals(create_campaign, "Test", game, gated=gated, number=len(opened)), path)
        opened.append(Campaign(path, random=dice))
        return opened[-1]

    yield make
    for each in opened:
        each.close()


@pytest.fixture
def campaign(make_campaign):
    """An empty narrative campaign without levels."""
    return make_campaign()


def add(campaign, name, kind=Kind.PC, level=1, ranks=None, edits_freely=True, **characteristics):
    """Adds a character and gives its id: `add(campaign, "Kessa", INT=2, ranks={"ASTRO": 3})`."""
    sheet = Character(
        name, kind, level=level, characteristics=characteristics, ranks=ranks or {}, edits_freely=edits_freely
    )
    return add_character(campaign, sheet).id
