"""What a PC has to spend, the switch for editing without spending, and the figures in one line."""

from collections.abc import Callable

from rimward.rules.characters import totals
from rimward.rules.characters.character import Character
from rimward.rules.characters.ledger import available
from rimward.rules.characters.stats import Stat
from rimward.rules.trees.preview import figures
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.layout import STRETCH, Card, row
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.runs import Run, Words, quiet, strong
from rimward.ui.parts.context import Context
from rimward.ui.parts.sheet.section import Section

_TOTALS = {
    "Wounds": Stat.WOUND_THRESHOLD,
    "Strain": Stat.STRAIN_THRESHOLD,
    "Soak": Stat.SOAK,
    "Force": Stat.FORCE_RATING,
}


def _caption(text: str) -> Words:
    return Words(f"  {text.upper()}", "quiet", True, 10)


class Purse(Section):
    """XP and credits, each a button to the tab that has its ledger."""

    def __init__(self, context: Context, show_tab: Callable[[str], object]) -> None:
        super().__init__(context)
        self._xp = Chip(name="XP in hand", padding=8, on_click=lambda: show_tab("Advancement"))
        self._credits = Chip(name="Purse", padding=8, on_click=lambda: show_tab("Gear"))
        self.setLayout(row(self._xp, self._credits, gap=5))

    def refresh(self) -> None:
        who, xp = self.character, available(self.character.ledger)
        self.setVisible(who.is_pc)
        self._xp.set_runs(
            strong(f"{xp:,}".replace("-", "−"), "bad" if xp < 0 else "accent_text", 15), quiet("XP", 12)
        )
        self._credits.set_runs(
            strong(f"{who.credits:,}", "bad" if who.credits < 0 else "text", 15), quiet("credits", 12)
        )


class FreeEditing(Section):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        tip = "Change ranks and characteristics without paying, as when copying a paper sheet"
        self._chip = Chip(name="Edit freely", tip=tip, padding=8, on_click=self._toggle)
        self.setLayout(row(self._chip))

    def refresh(self) -> None:
        is_on = self.character.edits_freely
        self.setVisible(self.character.is_pc)
        on, off = strong("✓ Editing freely", "accent_text"), quiet("○ Edit freely")
        self._chip.set_runs(on if is_on else off)
        self._chip.hold_room_for((on,), (off,))
        self._chip.set_chosen(is_on)

    def _toggle(self) -> None:
        self.edit("way of editing", edits_freely=not self.character.edits_freely)


class Figures(Section):
    """The characteristics and the main totals, with what a purchase would make of them."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._scores, self._totals = Line(), Line()
        card = Card(layout := row(self._scores, STRETCH, self._totals))
        layout.setContentsMargins(12, 5, 12, 5)
        self.setLayout(row(card))

    def refresh(self) -> None:
        self.preview(None)

    def preview(self, after: Character | None) -> None:
        who, book = self.character, self.context.book
        now, then = figures(who, book), figures(after or who, book)

        def shown(label: str, name: str, written: Callable[[int], str] = str) -> list[Run]:
            more = strong(f"→ {written(then[name])}" if then[name] != now[name] else "", "good", 15)
            return [_caption(label), strong(written(now[name]), size=15), more]

        self._scores.set_runs(
            *(run for e in book.characteristics for run in shown(e.name, e.name, book.game.written))
        )
        stats = {label: each.label for label, each in _TOTALS.items() if book.game.has_combat_rules}
        runs = [run for label, name in stats.items() if then[name] for run in shown(label, name)]
        load = f"{totals.encumbrance(who).value} / {now[Stat.ENCUMBRANCE_THRESHOLD.label]}"
        self._totals.set_runs(*runs, *[_caption("Load"), strong(load, size=15)] * book.game.has_encumbrance)
