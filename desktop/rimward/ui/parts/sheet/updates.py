"""Says which entries of a sheet no longer match the library, and offers to bring them up to date."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from rimward.operations.updates import update_entries
from rimward.queries.library import sheet_updates
from rimward.rules.characters.character import Character
from rimward.rules.definitions.sources import Update
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import counted, shortened
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.layout import column, row, rule, scrolling
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.kit.widgets.runs import Words
from rimward.ui.kit.widgets.text import Label
from rimward.ui.parts.context import Context
from rimward.ui.parts.sheet.section import Section

_SHOWN, _LINES, _LONGEST = 40, 5, 140


class Updates(Section):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._chip = Chip(name="Updates from the library", padding=8, on_click=self._open)
        self.setLayout(row(self._chip))

    def refresh(self) -> None:
        self._found = sheet_updates(self.campaign, self.character.id)
        self.setVisible(bool(self._found))
        self._chip.set_runs(Words(f"↻ {counted(len(self._found), 'update')}", "advantage"))

    def _open(self) -> None:
        offer_updates(self._chip, self.context, self.character, self._found)


def _in_words(update: Update, book: Rulebook) -> list[str]:
    """How an entry differs, with its rules first. A talent that is in several cells is told of once."""
    # Late, as few sheets have any.
    from rimward.exchange.importers.differences import Differences

    found = Differences(update.old, update.new, book).all
    lines = (
        "Its links are not the same."
        if each.place[0] in ("down", "across")
        else f"{each.label.removeprefix('Cell ')}: {shortened(each.one, _LONGEST)} here, "
        f"{shortened(each.other, _LONGEST)} in the library"
        for each in sorted(found, key=lambda each: each.place[-1] in ("text", "source"))
        if each.place[-1] != "source" or all(other.place[-1] == "source" for other in found)
    )
    return list(dict.fromkeys(lines))


def offer_updates(anchor: QWidget, context: Context, character: Character, found: Sequence[Update]) -> None:
    """Lists how each entry differs from the library's, with a button that takes the library's."""
    popover, body = Popover(anchor), column(gap=4)

    def take(ids: list[str], keep_text: bool = False) -> None:
        update_entries(context.campaign, character.id, ids, keep_text=keep_text)

    for each in found[:_SHOWN]:
        name, told = each.new.name, _in_words(each, context.book)
        lines = told[:_LINES]
        lines += [f"And {len(told) - _LINES} more."] if told[_LINES:] else []
        buttons = [
            Chip("Update", name=f"Update {name}", on_click=popover.then_close(partial(take, [each.old.id])))
        ]
        if each.old.text not in each.new.text and replace(each.new, text=each.old.text) != each.old:
            keep = popover.then_close(partial(take, [each.old.id], True))
            buttons.insert(
                0, Chip("Update, but keep my text", name=f"Keep my text for {name}", on_click=keep)
            )
        body.addLayout(row((Label(name, bold=True), 1), *buttons))
        body.addWidget(Label("\n".join(lines), ink="quiet", size=12, wrap=True))
        body.addWidget(rule())
    if found[_SHOWN:]:
        body.addWidget(Label(f"And {len(found) - _SHOWN} more.", ink="quiet"))
    body.addStretch()
    area = scrolling(body)
    area.setFixedHeight(min(body.totalHeightForWidth(570) + 4, 420))
    every = Chip(
        "Update all", look=Look.PRIMARY, on_click=popover.then_close(partial(take, [e.old.id for e in found]))
    )
    # Shown before it has a parent, it would be a window of its own, and take the popover's focus.
    if len(found) == 1:
        every.hide()
    title = Label("No longer as in the library", size=15, bold=True)
    foot = row((Label("The sheet stays as it is until you say so.", ink="quiet"), 1), every)
    popover.open(column(title, area, foot), width=620)
