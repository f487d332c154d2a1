"""After a hit: the damage to apply, and what the symbols can still buy."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from rimward.operations.attacks import deal_blast, deal_critical, deal_hit, deal_quality
from rimward.queries.characters import find_character
from rimward.queries.combat import target
from rimward.queries.log import children
from rimward.rules.characters.character import Character, Kind
from rimward.rules.combat import harm
from rimward.rules.combat.attack_record import AttackEffect, AttackEffectKind
from rimward.rules.combat.hit import critical_additions
from rimward.rules.combat.injuries import injury_bonus
from rimward.rules.combat.rolled_attack import RolledAttack
from rimward.rules.limits import MAX_NUMBER
from rimward.rules.text import counted
from rimward.rules.vehicles import gunnery
from rimward.rules.vehicles.critical_hits import critical_bonus
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.layout import STRETCH, Flow, Repeater, boxed, column, row, rule
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.runs import BREAK, quiet, strong, symbol_runs
from rimward.ui.kit.widgets.stepper import Stepper
from rimward.ui.kit.widgets.text import Label, set_tip
from rimward.ui.parts.combat.declaring import state_words
from rimward.ui.parts.context import Context

_LINES_SHOWN = 3


def _is_group(victim: Character | Vehicle) -> bool:
    return isinstance(victim, Character) and victim.kind is Kind.MINION


class HitView(QWidget):
    """Lays out one effect of a rolled attack at a time, to be edited and applied, beginning with the hit."""

    def __init__(
        self, context: Context, others: Callable[[], Sequence[Character]], on_done: Callable[[], object]
    ) -> None:
        super().__init__()
        self._campaign, self._others = context.campaign, others
        self._rolled: RolledAttack | None = None
        self._effect: AttackEffect | None = None
        self._caught: set[str] = set()
        self._title, self._dealt, self._working = Line(), Line(), Label(ink="quiet", wrap=True)
        self._damage = Stepper("Damage", high=10 * MAX_NUMBER, on_change=lambda n: self._set(self._damage, n))
        self._triggers = Stepper("Triggers", low=1, on_change=lambda n: self._set(self._triggers, n))
        self._d100 = Stepper(
            "Real d100",
            high=100,
            on_change=lambda n: self._set(self._d100, n),
            written=lambda n: str(n or "–"),
        )
        set_tip(self._d100, "Type what came up on the table, or leave it to the app")
        self._deflect = Chip(tip=f"For {harm.PARRY_STRAIN} strain", on_click=self._toggle_deflection)
        self.apply = Chip(name="Apply", look=Look.PRIMARY, on_click=self._apply)
        edits = (self._damage, self._triggers, self._d100, self._deflect)
        self._form = boxed(column(row(*edits, STRETCH, self.apply), self._working, gap=4))
        effects, engaged = Flow(), Flow()
        self._nothing = Label(ink="quiet")
        self._done = Chip("Next attack", tip="Leave the rest; Last hit brings it back", on_click=on_done)
        top = row((self._title, 1), self._done)
        self.setLayout(column(top, self._dealt, rule(), effects, self._nothing, self._form, engaged, STRETCH))
        self._effects = Repeater(effects, lambda _: Chip(), after=self._done)
        self._engaged = Repeater(engaged, lambda _: Chip(), after=self.apply)

    @property
    def hit_waits(self) -> bool:
        return bool(self._rolled and AttackEffect(AttackEffectKind.HIT) in self._rolled.effects)

    def take_focus(self) -> None:
        (self.apply if self._effect else self._done).setFocus()

    def set_attack(self, rolled: RolledAttack | None) -> None:
        changed, self._rolled = rolled != self._rolled, rolled
        if rolled and changed:
            self._choose(None if rolled.attack.dealt else next(iter(rolled.effects), None))
        elif rolled:
            self._show()

    def _choose(self, effect: AttackEffect | None) -> None:
        assert self._rolled
        self._effect, self._caught = effect, set()
        self._damage.set_value(self._rolled.hit(effect).damage if effect else 0)
        self._triggers.set_value(1)
        self._d100.set_value(0)
        self._deflect.set_chosen(False)
        self._show()

    def _pick(self, effect: AttackEffect) -> None:
        assert self._rolled
        if effect.kind is AttackEffectKind.QUALITY:
            deal_quality(self._campaign, self._rolled.entry_id, effect)
        else:
            self._choose(effect)
            self.apply.setFocus()

    def _set(self, stepper: Stepper, value: int) -> None:
        stepper.set_value(value)
        self._show()

    def _toggle_deflection(self) -> None:
        self._deflect.set_chosen(not self._deflect.isChecked())
        self._show()

    def _toggle_caught(self, who: str) -> None:
        self._caught ^= {who}
        self._show()

    def _apply(self) -> None:
        for stepper in (self._damage, self._triggers, self._d100):
            stepper.field.commit()
        assert self._rolled
        assert self._effect
        which, damage = (self._campaign, self._rolled.entry_id, self._effect), self._damage.value
        if self._effect.kind is AttackEffectKind.CRITICAL:
            deal_critical(*which, self._triggers.value, self._d100.value or None)
        elif self._effect.kind is AttackEffectKind.BLAST:
            deal_blast(*which, [each.id for each in self._near() if each.id in self._caught], damage)
        else:
            deal_hit(*which, damage, deflect=self._deflect.isChecked(), d100=self._d100.value or None)

    def _near(self) -> list[Character]:
        assert self._rolled
        attacker = find_character(self._campaign, self._rolled.attempt.character_id or "")
        return self._rolled.in_blast([*self._others(), *filter(None, [attacker])])

    def _show(self) -> None:
        rolled, effect = self._rolled, self._effect
        assert rolled
        victim = target(self._campaign, rolled.victim)
        ally = " by mistake" if rolled.victim != rolled.attack.target else ""
        self._title.set_runs(
            strong(f"{rolled.attempt.name} hits {victim.name}{ally}", size=15), quiet(state_words(victim))
        )
        lines = [each for each in children(self._campaign, rolled.entry_id) if each.text][-_LINES_SHOWN:]
        self._dealt.set_runs(*(run for each in lines for run in (quiet(each.title), each.text, BREAK)))
        self._dealt.setVisible(bool(lines))
        for chip, each in self._effects.pair(
            [each for each in rolled.effects if each.kind is not AttackEffectKind.HIT]
        ):
            whose = f" ({rolled.weapon(each).name})" if each.weapon else ""
            chip.set_runs(rolled.label(each) + whose, *symbol_runs(rolled.cost(each) or "", 13))
            chip.set_chosen(each == effect)
            chip.on_click = partial(self._pick, each)
        self._nothing.setText(
            "" if rolled.effects else "The symbols that are left buy nothing more of this weapon."
        )
        self._nothing.setVisible(not rolled.effects)
        is_blast = effect is not None and effect.kind is AttackEffectKind.BLAST
        for chip, near in self._engaged.pair(self._near() if is_blast else []):
            chip.set_runs(near.name)
            chip.set_chosen(near.id in self._caught)
            chip.on_click = partial(self._toggle_caught, near.id)
        if not effect and self.apply.hasFocus():
            # From here Tab leads to what the symbols can still buy; Qt would pass over it.
            self._done.setFocus()
        self._form.setVisible(effect is not None)
        if effect:
            self._show_form(rolled, effect, victim)

    def _show_form(self, rolled: RolledAttack, effect: AttackEffect, victim: Character | Vehicle) -> None:
        is_critical, is_blast = (
            effect.kind is AttackEffectKind.CRITICAL,
            effect.kind is AttackEffectKind.BLAST,
        )
        melee = rolled.weapon(effect).is_melee
        talent, turned = ("", 0) if isinstance(victim, Vehicle) else harm.deflection(victim, melee=melee)
        self._damage.setVisible(not is_critical)
        self._triggers.setVisible(is_critical and not _is_group(victim))
        self._deflect.setVisible(bool(turned) and not is_critical and not is_blast)
        self._deflect.set_runs(talent, quiet(f"−{turned}", 12))
        if is_critical:
            self._d100.setVisible(not _is_group(victim))
            self._show_critical(rolled, effect, victim)
            return
        as_rolled = rolled.hit(effect)
        hit = replace(as_rolled, damage=self._damage.value, turned=turned * self._deflect.isChecked())
        fells = isinstance(victim, Character) and harm.passes_threshold(victim, harm.struck(victim, hit))
        self._d100.setVisible(fells and not is_blast)
        successes = counted(rolled.attempt.roll.tally.success, "success", "successes")
        source = f"{'Blast' if is_blast else rolled.weapon(effect).name} {rolled.base_damage(effect)}"
        source = (
            f"{source} + {successes}" if rolled.scale == 1 else f"({source} + {successes}) × {rolled.scale}"
        )
        source = source if hit.damage == as_rolled.damage else f"{hit.damage} by hand"
        if is_blast:
            self._working.setText(f"{source}, less each one's soak. Who is engaged with {victim.name}?")
            self.apply.set_runs(f"Apply to {len(self._caught)}")
        elif isinstance(victim, Vehicle):
            self._working.setText(f"{source} {harm.working(victim, hit)}")
            self.apply.set_runs(f"Apply: {gunnery.harm_words(victim, harm.struck(victim, hit))}")
        else:
            self._working.setText(f"{source} {harm.working(victim, hit)}")
            self.apply.set_runs(f"Apply: {harm.harm_words(victim, harm.struck(victim, hit))}")

    def _show_critical(self, rolled: RolledAttack, effect: AttackEffect, victim: Character | Vehicle) -> None:
        what, earlier, bonus = (
            ("hit", "hits", critical_bonus(victim))
            if isinstance(victim, Vehicle)
            else ("injury", "injuries", injury_bonus(victim))
        )
        tens = {f"earlier {earlier}": bonus} | critical_additions(rolled.weapon(effect), self._triggers.value)
        roll = "A d100" + "".join(f" + {amount} for {source}" for source, amount in tens.items() if amount)
        is_group = _is_group(victim)
        self._working.setText("The group takes one minion's threshold in wounds." if is_group else roll)
        self.apply.set_runs(
            "Drop a minion" if is_group else "Apply" if self._d100.value else f"Roll the {what}"
        )
