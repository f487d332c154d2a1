"""After a hit: the damage to apply, and what the symbols can still buy."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from rimward.operations.attacks import deal_blast, deal_critical, deal_hit, deal_quality
from rimward.queries.characters import find_character
from rimward.queries.combat import target
from rimward.queries.log import children
from rimward.rules.characters import totals
from rimward.rules.characters.character import Character, Kind
from rimward.rules.characters.grants import Stat
from rimward.rules.combat import harm
from rimward.rules.combat.aiming import is_melee
from rimward.rules.combat.attack import AttackEffect, AttackEffectKind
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
    """One blow at a time is laid out to be edited and applied. The hit itself is, without being asked for."""

    def __init__(
        self, context: Context, others: Callable[[], Sequence[Character]], on_done: Callable[[], object]
    ) -> None:
        super().__init__()
        self._campaign, self._others = context.campaign, others
        self._offer: RolledAttack | None = None
        self._blow: AttackEffect | None = None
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
        blows, engaged = Flow(), Flow()
        self._nothing = Label(ink="quiet")
        self._done = Chip("Next attack", tip="Leave the rest; Last hit brings it back", on_click=on_done)
        top = row((self._title, 1), self._done)
        self.setLayout(column(top, self._dealt, rule(), blows, self._nothing, self._form, engaged, STRETCH))
        self._blows = Repeater(blows, lambda _: Chip(), after=self._done)
        self._engaged = Repeater(engaged, lambda _: Chip(), after=self.apply)

    @property
    def hit_waits(self) -> bool:
        return bool(self._offer and AttackEffect(AttackEffectKind.HIT) in self._offer.blows)

    def take_focus(self) -> None:
        (self.apply if self._blow else self._done).setFocus()

    def set_offer(self, offer: RolledAttack | None) -> None:
        changed, self._offer = offer != self._offer, offer
        if offer and changed:
            self._choose(None if offer.attempt.blows else next(iter(offer.blows), None))
        elif offer:
            self._show()

    def _choose(self, blow: AttackEffect | None) -> None:
        assert self._offer
        self._blow, self._caught = blow, set()
        self._damage.set_value(self._offer.hit(blow).damage if blow else 0)
        self._triggers.set_value(1)
        self._d100.set_value(0)
        self._deflect.set_chosen(False)
        self._show()

    def _pick(self, blow: AttackEffect) -> None:
        assert self._offer
        if blow.kind is AttackEffectKind.QUALITY:
            deal_quality(self._campaign, self._offer.entry_id, blow)
        else:
            self._choose(blow)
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
        assert self._offer
        assert self._blow
        which, damage = (self._campaign, self._offer.entry_id, self._blow), self._damage.value
        if self._blow.kind is AttackEffectKind.CRITICAL:
            deal_critical(*which, self._triggers.value, self._d100.value or None)
        elif self._blow.kind is AttackEffectKind.BLAST:
            deal_blast(*which, [each.id for each in self._near() if each.id in self._caught], damage)
        else:
            deal_hit(*which, damage, deflect=self._deflect.isChecked(), d100=self._d100.value or None)

    def _near(self) -> list[Character]:
        """Whom a Blast may catch: the rest of a minion group too, and the attacker."""
        assert self._offer
        attacker = find_character(self._campaign, self._offer.attempt.character_id or "")
        people = {each.id: each for each in (*self._others(), attacker) if each and totals.standing(each)}
        return [each for each in people.values() if each.id != self._offer.victim or each.kind is Kind.MINION]

    def _show(self) -> None:
        offer, blow = self._offer, self._blow
        assert offer
        victim = target(self._campaign, offer.victim)
        ally = " by mistake" if offer.victim != offer.target else ""
        self._title.set_runs(
            strong(f"{offer.attempt.name} hits {victim.name}{ally}", size=15), quiet(state_words(victim))
        )
        lines = [each for each in children(self._campaign, offer.entry_id) if each.text][-_LINES_SHOWN:]
        self._dealt.set_runs(*(run for each in lines for run in (quiet(each.title), each.text, BREAK)))
        self._dealt.setVisible(bool(lines))
        for chip, each in self._blows.pair(
            [each for each in offer.blows if each.kind is not AttackEffectKind.HIT]
        ):
            whose = f" ({offer.attack.arms[each.arm].name})" if each.arm else ""
            chip.set_runs(offer.label(each) + whose, *symbol_runs(offer.cost(each) or "", 13))
            chip.set_chosen(each == blow)
            chip.on_click = partial(self._pick, each)
        self._nothing.setText(
            "" if offer.blows else "The symbols that are left buy nothing more of this weapon."
        )
        self._nothing.setVisible(not offer.blows)
        is_blast = blow is not None and blow.kind is AttackEffectKind.BLAST
        for chip, near in self._engaged.pair(self._near() if is_blast else []):
            chip.set_runs(near.name)
            chip.set_chosen(near.id in self._caught)
            chip.on_click = partial(self._toggle_caught, near.id)
        if not blow and self.apply.hasFocus():
            # From here Tab leads to what the symbols can still buy; Qt would pass over it.
            self._done.setFocus()
        self._form.setVisible(blow is not None)
        if blow:
            self._show_form(offer, blow, victim)

    def _show_form(self, offer: RolledAttack, blow: AttackEffect, victim: Character | Vehicle) -> None:
        is_critical, is_blast = blow.kind is AttackEffectKind.CRITICAL, blow.kind is AttackEffectKind.BLAST
        melee = is_melee(offer.weapon(blow))
        talent, turned = ("", 0) if isinstance(victim, Vehicle) else harm.deflection(victim, melee=melee)
        self._damage.setVisible(not is_critical)
        self._triggers.setVisible(is_critical and not _is_group(victim))
        self._deflect.setVisible(bool(turned) and not is_critical and not is_blast)
        self._deflect.set_runs(talent, quiet(f"−{turned}", 12))
        if is_critical:
            self._d100.setVisible(not _is_group(victim))
            self._show_critical(offer, blow, victim)
            return
        rolled = offer.hit(blow)
        hit = replace(rolled, damage=self._damage.value, turned=turned * self._deflect.isChecked())
        fells = isinstance(victim, Character) and harm.passes_threshold(victim, harm.struck(victim, hit))
        self._d100.setVisible(fells and not is_blast)
        successes = counted(offer.attempt.roll.tally.success, "success", "successes")
        source = f"{'Blast' if is_blast else offer.attack.arms[blow.arm].name} {offer.base_damage(blow)}"
        source = (
            f"{source} + {successes}" if offer.scale == 1 else f"({source} + {successes}) × {offer.scale}"
        )
        source = source if hit.damage == rolled.damage else f"{hit.damage} by hand"
        if is_blast:
            self._working.setText(f"{source}, less each one's soak. Who is engaged with {victim.name}?")
            self.apply.set_runs(f"Apply to {len(self._caught)}")
        elif isinstance(victim, Vehicle):
            arm = offer.attack.arms[blow.arm]
            self._working.setText(f"{source} {gunnery.working(victim, arm, hit)}")
            self.apply.set_runs(f"Apply: {gunnery.harm_words(victim, gunnery.struck(victim, arm, hit))}")
        else:
            self._working.setText(f"{source} {hit.working(totals.stat(victim, Stat.SOAK).value)}")
            self.apply.set_runs(f"Apply: {harm.harm_words(victim, harm.struck(victim, hit))}")

    def _show_critical(self, offer: RolledAttack, blow: AttackEffect, victim: Character | Vehicle) -> None:
        what, earlier, bonus = (
            ("hit", "hits", critical_bonus(victim))
            if isinstance(victim, Vehicle)
            else ("injury", "injuries", injury_bonus(victim))
        )
        tens = {
            f"earlier {earlier}": bonus,
            "Vicious": 10 * offer.weapon(blow).rating("vicious"),
            "further triggers": 10 * (self._triggers.value - 1),
        }
        roll = "A d100" + "".join(f" + {amount} for {source}" for source, amount in tens.items() if amount)
        is_group = _is_group(victim)
        self._working.setText("The group takes one minion's threshold in wounds." if is_group else roll)
        self.apply.set_runs(
            "Drop a minion" if is_group else "Apply" if self._d100.value else f"Roll the {what}"
        )
