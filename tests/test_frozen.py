"""`frozen` against the standard library's frozen dataclass."""

from dataclasses import FrozenInstanceError, asdict, dataclass, field, replace
from inspect import signature

import pytest

from rimward.frozen import frozen
from rimward.json_values import from_json, to_json


def classes(decorator):
    @decorator
    class Thing:
        name: str
        tags: tuple[str, ...] = field(default_factory=tuple)
        seen: int = field(default=0, compare=False)

        def __post_init__(self):
            if not self.name:
                raise ValueError("no name")

    @decorator
    class Weapon(Thing):
        damage: int = 5

    return Thing, Weapon


@pytest.mark.parametrize("decorator", [frozen, dataclass(frozen=True)], ids=["ours", "standard"])
def test_it_behaves_as_a_frozen_dataclass(decorator):
    thing, weapon = classes(decorator)
    assert list(signature(weapon).parameters) == ["name", "tags", "seen", "damage"]
    blaster = weapon("Blaster", damage=6)
    assert asdict(blaster) == {"name": "Blaster", "tags": (), "seen": 0, "damage": 6}
    assert repr(blaster).endswith("Weapon(name='Blaster', tags=(), seen=0, damage=6)")
    assert len({blaster, replace(blaster, seen=3), replace(blaster, damage=7), thing("Blaster")}) == 3
    assert from_json(weapon, to_json(blaster)) == blaster != "Blaster"
    with pytest.raises(ValueError, match="no name"):
        weapon("")
    with pytest.raises(TypeError):
        thing("Rope", damage=1)
    with pytest.raises(FrozenInstanceError):
        blaster.damage = 9
    with pytest.raises(FrozenInstanceError):
        del blaster.name
