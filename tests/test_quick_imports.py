from dataclasses import FrozenInstanceError, dataclass, field, replace

import pytest

from rimward.json_values import from_json, to_json
from rimward.quick_imports import late_dataclass_methods


def test_a_dataclass_with_late_methods_behaves_as_any_other():
    with late_dataclass_methods():

        @dataclass(frozen=True, order=True)
        class Item:
            name: str
            tags: tuple[str, ...] = field(default_factory=tuple)

        class Gift(Item):
            pass

    assert Gift("rope") == Gift("rope") != Item("rope")
    assert Item("axe") < Item("rope") and len({Item("axe"), Item("axe")}) == 1
    assert repr(replace(Item("axe"), tags=("old",))).endswith("Item(name='axe', tags=('old',))")
    assert from_json(Item, to_json(Item("axe"))) == Item("axe")
    with pytest.raises(FrozenInstanceError):
        Item("axe").name = "rope"
    with pytest.raises(TypeError, match=r"Item\.__init__.*name"):
        Item()
