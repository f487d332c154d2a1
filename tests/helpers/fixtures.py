"""Campaigns in real files, dice that fall as a test says, and folders that are not the user's own."""

from random import Random

import pytest

from rimward.operations.campaigns import create_campaign
from rimward.operations.characters import add_character
from rimward.rules.characters.character import Character, Kind
from rimward.rules.games import GameKey
from rimward.rules.rolling.dice import Die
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


@pytest.fixture
def dice():
    return LoadedDice()


@pytest.fixture
def make_campaign(tmp_path, dice):
    opened = []

    def make(game=GameKey.NARRATIVE, *, gated=False):
        path = tmp_path / f"campaign {len(opened)}.rimward"
        create_campaign(path, "Test", game, gated=gated)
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
