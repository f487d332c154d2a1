"""How a character is doing, small enough for a card."""

from itertools import filterfalse

from PySide6.QtWidgets import QWidget

from rimward.rules.characters import totals
from rimward.rules.characters.character import Character, Kind
from rimward.rules.characters.effect import Effect
from rimward.rules.characters.stats import Stat
from rimward.rules.mechanisms.does import Does
from rimward.rules.mechanisms.rule import Until
from rimward.ui.kit.widgets.layout import column
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.meter import Bar
from rimward.ui.kit.widgets.runs import BREAK, Run, Words, quiet
from rimward.ui.kit.widgets.text import set_tip
from rimward.ui.parts.context import Context

_EFFECTS_SHOWN = 3


def protection(character: Character) -> str:
    """Soak and defence in brief, melee first: `Soak 3 · Def 0/1`."""
    soak, melee, ranged = (
        totals.stat(character, each).value for each in (Stat.SOAK, Stat.MELEE_DEFENCE, Stat.RANGED_DEFENCE)
    )
    return f"Soak {soak}" + (f" · Def {melee}/{ranged}" if melee or ranged else "")


def _is_in_the_bars(effect: Effect) -> bool:
    """Whether all that it does is move a threshold for the session, as an Obligation does."""
    thresholds = (Stat.WOUND_THRESHOLD, Stat.STRAIN_THRESHOLD)
    moves = [each.does is Does.TOTAL and each.what in thresholds for each in effect.rules]
    return effect.until is Until.SESSION_ENDS and bool(moves) and all(moves)


class Vitals(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._as_health = context, not context.game.has_combat_rules
        self._wounds = Bar("Health", "good") if self._as_health else Bar("Wounds", "bad")
        self._strain, self._states = Bar("Strain", "advantage"), Line()
        self.setLayout(column(self._wounds, self._strain, self._states, gap=2))

    def show_character(self, character: Character) -> None:
        limit, standing = totals.wound_limit(character), totals.standing(character)
        self._wounds.set_value(limit - character.wounds if self._as_health else character.wounds, limit)
        self._strain.setVisible(character.has_strain and not self._as_health)
        self._strain.set_value(character.strain, totals.stat(character, Stat.STRAIN_THRESHOLD).value)
        lines: list[Run] = []
        if character.kind is Kind.MINION:
            lines.append(Words(f"{standing} of {character.group_size} standing", size=11))
        elif not standing:
            lines.append(Words("Incapacitated", "bad", bold=True, size=11))
        # What changes the dice comes first, as there is room for only a few.
        effects = sorted(filterfalse(_is_in_the_bars, character.effects), key=lambda each: not each.rules)
        moved = [each.words(self._context.book) for each in character.effects if _is_in_the_bars(each)]
        for bar in (self._wounds, self._strain):
            set_tip(bar, "\n".join(moved[:30]))
        told = [each.words(self._context.book) for each in effects]
        for effect, text in zip(effects[:_EFFECTS_SHOWN], told, strict=False):
            lines.append(
                Words(f"✚ {text}", "bad", size=11)
                if effect.is_injury
                else Words(text, "accent_text", size=11)
            )
        if more := len(effects[_EFFECTS_SHOWN:]):
            lines.append(quiet(f"and {more} more", 11))
        self._states.set_runs(*(run for line in lines for run in (line, BREAK)))
        self._states.setVisible(bool(lines))
        set_tip(self._states, "\n".join(told[:30]))
