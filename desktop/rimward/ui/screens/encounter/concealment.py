"""The control that sets an encounter's concealment."""

from collections.abc import Callable

from rimward.operations.ground import set_concealment
from rimward.rules.combat.encounter import Encounter
from rimward.rules.combat.ground import CONCEALMENTS
from rimward.ui.kit.widgets.picker import Option, Picker
from rimward.ui.kit.widgets.runs import quiet
from rimward.ui.parts.context import Context


def concealment_picker(context: Context, shown: Callable[[], Encounter]) -> Picker[int]:
    options = [
        Option(name, n, [quiet(f"{n} Setback to shoot or notice, {n} Boost to sneak" * bool(n), 11)])
        for n, name in enumerate(CONCEALMENTS)
    ]
    return Picker("Concealment", lambda: options, lambda n: set_concealment(context.campaign, shown().id, n))


def show_concealment(picker: Picker[int], fight: Encounter) -> None:
    level = fight.ground.concealment
    picker.set_value(level, quiet("Sight"), CONCEALMENTS[level])
    picker.set_chosen(level > 0)
