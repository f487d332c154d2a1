"""What the pickers of a check offer."""

from collections.abc import Callable, Collection

from PySide6.QtWidgets import QWidget

from rimward.queries.characters import cast
from rimward.queries.checks import ready_check
from rimward.rules.characters.character import Kind
from rimward.rules.checks.check import MAX_RATING
from rimward.rules.checks.plan import Approach, CheckPlan, Extra
from rimward.rules.text import clean_name
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.fields import LineField
from rimward.ui.kit.widgets.layout import STRETCH, column, row
from rimward.ui.kit.widgets.picker import Option, OptionList
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.kit.widgets.runs import Run, pool_runs, quiet
from rimward.ui.kit.widgets.stepper import Stepper
from rimward.ui.parts.context import Context


def _stock(context: Context) -> list[Option[str]]:
    # Late, as the Table starts without the bestiary.
    from rimward.ui.parts.bestiary.options import stock_options

    return stock_options(context)


def character_options(
    context: Context, without: Collection[object] = (), *, stock: bool = False
) -> list[Option[str]]:
    """The characters as options: the party first, then whoever is in the scene, then the rest.

    With `stock` the bestiary follows. Only a copy of those may play (`operations.stand_ins`).
    """
    listings = sorted(cast(context.campaign), key=lambda each: (each.kind is not Kind.PC, not each.in_scene))
    return [
        Option(each.name, each.id, [quiet(each.subtitle, 12)]) for each in listings if each.id not in without
    ] + (_stock(context) if stock else [])


def _dice(context: Context, approach: Approach) -> list[Run]:
    return pool_runs(ready_check(context.campaign, CheckPlan(approach)).pools[0].pool, 13)


def skill_options(context: Context, who: str | Extra) -> list[Option[Approach]]:
    """Each skill with the dice that it gives, and then each characteristic alone."""
    book = context.book
    skills = [
        (skill.name, Approach(who, skill.key)) for skill in sorted(book.skills, key=lambda each: each.name)
    ]
    alone = [(f"{each.name} alone", Approach(who, None, each.key)) for each in book.characteristics]
    return [Option(name, approach, _dice(context, approach)) for name, approach in skills + alone]


def characteristic_options(context: Context, approach: Approach) -> list[Option[Approach]]:
    ways = {
        each.name: Approach(approach.who, approach.skill, each.key) for each in context.book.characteristics
    }
    return [Option(name, way, _dice(context, way)) for name, way in ways.items()]


def pick_roller(
    context: Context,
    anchor: QWidget,
    on_pick: Callable[[str | Extra], object],
    without: Collection[object] = (),
    extra_name: str = "Extra",
) -> None:
    """Offers the cast, an extra made from two numbers, and the bestiary."""
    new = Option[str | None]("An extra…", None, [quiet("made from two numbers", 12)])
    usual = Extra(extra_name, max(context.game.usual_characteristic, 1), 1)
    OptionList(
        anchor,
        [*character_options(context, without), new, *_stock(context)],
        lambda who: on_pick(who) if who else ExtraForm(context, anchor, usual, on_pick),
    )


class ExtraForm(Popover):
    def __init__(
        self, context: Context, anchor: QWidget, extra: Extra, on_done: Callable[[Extra], object]
    ) -> None:
        super().__init__(anchor)
        game = context.game
        name = LineField("Name", lambda _: None)
        name.set_value(extra.name)
        characteristic: Stepper = Stepper(
            game.characteristic_word.capitalize(),
            low=game.lowest_characteristic,
            high=MAX_RATING,
            on_change=lambda value: characteristic.set_value(value),
        )
        rank: Stepper = Stepper(
            game.rank_word.capitalize(), high=MAX_RATING, on_change=lambda n: rank.set_value(n)
        )
        characteristic.set_value(extra.characteristic)
        rank.set_value(extra.rank)
        finish = self.then_close(
            lambda: on_done(Extra(clean_name(name.text()), characteristic.value, rank.value))
        )
        done = Chip("Done", on_click=finish, look=Look.PRIMARY)
        name.returnPressed.connect(done.click)
        self.open(column(name, row(characteristic, rank), row(STRETCH, done)), focus=name)
        name.selectAll()
