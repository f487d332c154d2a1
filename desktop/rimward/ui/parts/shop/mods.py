"""The mods that the attachments of one item can still take, and what its owner's talents can do for it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from rimward.queries.checks import ready_check
from rimward.rules.characters.item import MODDING, Attachment, Item, Mod
from rimward.rules.checks.builder import difficulty_name
from rimward.rules.checks.plan import CheckPlan
from rimward.rules.rolling.tally import Tally
from rimward.rules.trade import fitting
from rimward.rules.trade.fitting import Attempted
from rimward.rules.trade.rigging import JURY_RIGGED, improved, improvements
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.layout import Repeater, column
from rimward.ui.kit.widgets.runs import quiet
from rimward.ui.kit.widgets.text import heading, set_tip
from rimward.ui.parts.advancement.buyer import Buyer
from rimward.ui.parts.editors.words import dotted
from rimward.ui.parts.shop.rolling import Deal, roll_for

_RESULTS = {
    Attempted.INSTALLED: ("It works.", "Install it"),
    Attempted.FAILED: ("It will not take, and this try at the mod is used up.", "Write it off"),
    Attempted.RUINED: ("The Despair ruins the whole attachment.", "Remove the attachment"),
}


class Mods(QWidget):
    """A chip for each mod, which starts its check, and for each improvement that a talent allows."""

    def __init__(self) -> None:
        super().__init__()
        rows, free = column(gap=3), column(gap=3)
        self._headings = heading("Improve it with a talent"), heading("Install a mod")
        self.setLayout(column(self._headings[0], free, self._headings[1], rows, gap=3))
        self._free = Repeater(free, lambda _: Chip(padding=8))
        self._chips = Repeater(rows, lambda _: Chip(padding=8))

    def show_item(self, buyer: Buyer, item: Item | None) -> None:
        can_roll = item and not buyer.creating and "MECH" in buyer.book.skill
        parts = item.attachments if item and can_roll else ()
        mods = [(part, e) for part in parts if part.key not in JURY_RIGGED for e in part.mods if e.tries_left]
        free = improvements(buyer.character, item, buyer.book) if item else []
        self.setVisible(bool(mods or free))
        self._headings[0].setVisible(bool(free))
        self._headings[1].setVisible(bool(mods))
        for chip, part in self._free.pair(free):
            assert item
            chip.set_runs(part.text, quiet(part.name, 11))
            chip.setAccessibleName(f"{part.name}: {part.text}")
            improve = partial(improved, item_id=item.id, part=part)
            chip.on_click = partial(buyer.change, f"Improve {item.name}", improve)
        for chip, (part, mod) in self._chips.pair(mods):
            assert item
            check, price = (
                fitting.mod_check(buyer.character.id, item, part),
                fitting.mod_price(buyer.character, part),
            )
            left = f"{mod.tries_left} left" * (mod.most > 1)
            chip.set_runs(
                mod.name, quiet(dotted(difficulty_name(check.difficulty), f"{price:,} credits", left), 11)
            )
            chip.setAccessibleName(f"Install {mod.name} in {part.name}")
            easier = "\nIt is two easier on one's own lightsaber." * fitting.is_a_lightsaber(item)
            set_tip(chip, f"{part.name}: {mod.text or mod.name}{easier}")
            deal = partial(_deal, buyer, item, part, mod, price)
            chip.on_click = partial(
                _roll, chip, buyer, check, f"{mod.name}, in {part.name}", deal, price, part
            )


def _roll(
    chip: Chip,
    buyer: Buyer,
    check: CheckPlan,
    title: str,
    deal: Callable[[Tally], Deal],
    price: int,
    part: Attachment,
) -> None:
    """Opens the check, with the Force dice ticked that this crystal offers for it."""
    assert buyer.context
    for offer in ready_check(buyer.context.campaign, check).brought.offers:
        if offer.situation == MODDING and offer.holder.id.endswith(part.id):
            check = check.with_taken(offer, 1)
    roll_for(chip, buyer, check, title, deal, cost=price)


def _deal(buyer: Buyer, item: Item, part: Attachment, mod: Mod, price: int, tally: Tally) -> Deal:
    result = fitting.attempted(tally)
    words, verb = _RESULTS[result]
    change = partial(
        fitting.try_mod,
        item_id=item.id,
        attachment_id=part.id,
        mod_id=mod.id,
        result=result,
        price=price,
        on=buyer.today,
    )
    return Deal(words, f"{verb}, and pay {price:,}", f"Try a mod in {part.name}", change)
