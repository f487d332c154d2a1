"""After a hit: the damage to apply, and what the symbols can still buy."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from rimward.operations.attacks import deal_blast, deal_critical, deal_hit, deal_quality, deal_sunder, guide
from rimward.queries.blast import in_blast, is_a_group, likely_caught
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import character
from rimward.queries.checks import ready_check
from rimward.queries.combat import guided_attack, harm_to_ship, target
from rimward.queries.log import children
from rimward.rules.characters.character import Character
from rimward.rules.combat import harm
from rimward.rules.combat.attack_record import AttackEffect, AttackEffectKind
from rimward.rules.combat.health import with_strain
from rimward.rules.combat.rolled_attack import RolledAttack
from rimward.rules.combat.wear import open_to_sunder
from rimward.rules.limits import MAX_NUMBER
from rimward.rules.log import Entry
from rimward.rules.mechanisms.does import Does
from rimward.rules.mechanisms.offer_words import offer_words, price_words
from rimward.rules.mechanisms.offers import Offer
from rimward.rules.rolling.throwing import Throwing
from rimward.rules.text import counted, signed
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.layout import STRETCH, Flow, Repeater, boxed, column, row, rule
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.picker import Option, OptionList, Picker
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.kit.widgets.runs import BREAK, quiet, strong, symbol_runs
from rimward.ui.kit.widgets.stepper import Stepper
from rimward.ui.kit.widgets.text import Label, set_tip
from rimward.ui.parts.check.pool_row import PoolRow
from rimward.ui.parts.combat.declaring import state_words
from rimward.ui.parts.context import Context

_LINES_SHOWN = 3


def _added_words(added: dict[str, int]) -> str:
    return "".join(f" {'+' if n > 0 else '−'} {abs(n)} for {source}" for source, n in added.items() if n)


class HitView(QWidget):
    """Lays out one effect of a rolled attack at a time, to be edited and applied, beginning with the hit."""

    def __init__(
        self,
        context: Context,
        others: Callable[[], Sequence[Character]],
        on_done: Callable[[], object],
        present: Callable[[Callable[[], Entry]], object],
    ) -> None:
        super().__init__()
        self._campaign, self._live, self._others = context.campaign, context.live, others
        self._rolled: RolledAttack | None = None
        self._effect: AttackEffect | None = None
        self._present = present
        # How many of each are caught in a Blast, and another victim.
        self._caught: Counter[str] = Counter()
        self._instead: str | None = None
        self._title, self._dealt, self._working = Line(), Line(wrap=True), Label(ink="quiet", wrap=True)
        self._damage = Stepper("Damage", high=10 * MAX_NUMBER, on_change=lambda n: self._set(self._damage, n))
        self._triggers = Stepper("Triggers", low=1, on_change=lambda n: self._set(self._triggers, n))
        self._d100 = Stepper(
            "Real d100",
            high=100,
            on_change=lambda n: self._set(self._d100, n),
            written=lambda n: str(n or "–"),
        )
        set_tip(self._d100, "Type what came up on the table, or leave it to the app")
        self._added = Stepper(
            "By hand",
            low=-MAX_NUMBER,
            high=MAX_NUMBER,
            on_change=lambda n: self._set(self._added, n),
            written=signed,
        )
        set_tip(self._added, "Anything else that adds to the critical roll")
        self._on = Picker(
            "Who takes the hit", lambda: [Option(each.name, each.id) for each in others()], self._send_to
        )
        self.apply = Chip(name="Apply", look=Look.PRIMARY, on_click=self._apply)
        edits = Flow(self._damage, self._on, self._triggers, self._added, self._d100)
        self._reactions = Repeater(edits, lambda _: Chip())
        self._form = boxed(column(row((edits, 1), self.apply), self._working, gap=4))
        effects, engaged = Flow(), Flow()
        self._nothing = Label(ink="quiet")
        self._done = Chip("Next attack", tip="Leave the rest; Last hit brings it back", on_click=on_done)
        top = row((self._title, 1), self._done)
        self.setLayout(column(top, self._dealt, rule(), effects, self._nothing, self._form, engaged, STRETCH))
        self._effects = Repeater(effects, lambda _: Chip())
        self._engaged = Repeater(engaged, lambda _: Chip())
        context.offer_changed.connect(self._follow_reactions)
        self._reacting: frozenset[str] = frozenset()

    def _is_group(self, victim: Character | Vehicle) -> bool:
        return is_a_group(self._campaign, victim)

    @property
    def hit_waits(self) -> bool:
        return bool(self._rolled and AttackEffect(AttackEffectKind.HIT) in self._rolled.effects)

    def take_focus(self) -> None:
        (self.apply if self._effect else self._done).setFocus()

    def set_attack(self, rolled: RolledAttack | None) -> None:
        changed, self._rolled = rolled != self._rolled, rolled
        if rolled and changed:
            self._choose(next((each for each in rolled.effects if each.kind is AttackEffectKind.HIT), None))
        elif rolled:
            self._show()

    def _choose(self, effect: AttackEffect | None) -> None:
        assert self._rolled
        self._effect, self._caught, self._instead = effect, Counter(), None
        self._damage.set_value(self._rolled.hit(effect).damage if effect else 0)
        if effect and effect.kind is AttackEffectKind.BLAST:
            self._caught = likely_caught(self._campaign, self._rolled, self._others())
        self._triggers.set_value(1)
        self._d100.set_value(0)
        self._added.set_value(0)
        self._show()

    def _pick(self, chip: Chip, effect: AttackEffect) -> None:
        assert self._rolled
        which = self._campaign, self._rolled.entry_id
        if effect.kind is AttackEffectKind.QUALITY:
            deal_quality(*which, effect)
        elif effect.kind is AttackEffectKind.SUNDER:
            held = open_to_sunder(character(self._campaign, self._rolled.victim))
            options = [Option(each.name, each.id, [quiet(each.repair.label, 12)]) for each in held]
            OptionList(chip, options, partial(deal_sunder, *which, effect))
        elif effect.kind is AttackEffectKind.GUIDED:
            self._ask_for_guided_roll(chip)
        else:
            self._choose(effect)
            self.apply.setFocus()

    def _ask_for_guided_roll(self, chip: Chip) -> None:
        assert self._rolled
        campaign, entry_id, present = self._campaign, self._rolled.entry_id, self._present
        check, popover = ready_check(campaign, guided_attack(campaign, self._rolled)), Popover(chip)

        def roll(throwing: Throwing) -> None:
            popover.close()
            present(lambda: guide(campaign, entry_id, throwing))

        pool = PoolRow(roll)
        pool.set_pools(check.pools, [check.leader.name], None)
        hint = Label(
            "It attacks again as the round ends. Until then, Last hit brings this back.",
            ink="quiet",
            wrap=True,
        )
        popover.open(column(hint, pool), width=420, focus=pool.buttons.roll)

    def _set(self, stepper: Stepper, value: int) -> None:
        stepper.set_value(value)
        self._show()

    def _follow_reactions(self) -> None:
        if (
            (rolled := self._rolled)
            and self._live.reactions(rolled.entry_id) != self._reacting
            and self.isVisible()
        ):
            self._show()

    def _send_to(self, who: str) -> None:
        self._instead = who
        self._live.forget_reactions()
        self._show()

    def _catch(self, near: Character | Vehicle, most: int) -> None:
        """Catches all of a group that it can. Each further click spares one."""
        self._caught[near.id] = (self._caught[near.id] or most + 1) - 1
        self._show()

    def _apply(self) -> None:
        for stepper in (self._damage, self._triggers, self._added, self._d100):
            stepper.field.commit()
        assert self._rolled
        assert self._effect
        which, damage = (self._campaign, self._rolled.entry_id, self._effect), self._damage.value
        if self._effect.kind is AttackEffectKind.CRITICAL:
            deal_critical(*which, self._triggers.value, self._d100.value or None, self._added.value)
        elif self._effect.kind is AttackEffectKind.BLAST:
            deal_blast(*which, list(self._caught.elements()), damage)
        else:
            with self._live.reacting(self._rolled.entry_id) as taken:
                deal_hit(
                    *which, damage, reactions=taken, d100=self._d100.value or None, instead=self._instead
                )

    def _show(self) -> None:
        rolled, effect = self._rolled, self._effect
        assert rolled
        self._reacting = self._live.reactions(rolled.entry_id)
        victim = target(self._campaign, rolled.victim)
        ally = " by mistake" if rolled.victim != rolled.attack.target else ""
        self._title.set_runs(
            strong(
                f"{rolled.attempt.name} {'hits' if rolled.has_hit else 'misses'} {victim.name}{ally}", size=15
            ),
            quiet(state_words(victim)),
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
            chip.on_click = partial(self._pick, chip, each)
        nothing = "" if rolled.effects else "The symbols that are left buy nothing more of this weapon."
        if rolled.falls_short and rolled.attempt.roll.tally.success > 0:
            nothing = "No Force pip is left to carry the throw to its target."
        self._nothing.setText(nothing)
        self._nothing.setVisible(bool(nothing))
        is_blast = effect is not None and effect.kind is AttackEffectKind.BLAST
        in_reach = in_blast(self._campaign, rolled, self._others()) if is_blast else []
        for chip, (near, most) in self._engaged.pair(in_reach):
            heads = self._caught[near.id]
            chip.set_runs(
                near.name, *([strong(f"×{heads}", "accent_text")] if heads and self._is_group(near) else [])
            )
            chip.setAccessibleName(near.name)
            chip.set_chosen(heads > 0)
            set_tip(
                chip, "Each minion soaks for itself. Click again for fewer" if self._is_group(near) else ""
            )
            chip.on_click = partial(self._catch, near, most)
        if not effect and self.apply.hasFocus():
            # From here Tab leads to what the symbols can still buy; Qt would pass over it.
            self._done.setFocus()
        self._form.setVisible(effect is not None)
        if effect:
            self._show_form(
                rolled, effect, target(self._campaign, self._instead) if self._instead else victim
            )

    def _show_form(self, rolled: RolledAttack, effect: AttackEffect, victim: Character | Vehicle) -> None:
        is_critical, is_blast = (
            effect.kind is AttackEffectKind.CRITICAL,
            effect.kind is AttackEffectKind.BLAST,
        )
        self._damage.setVisible(not is_critical)
        self._triggers.setVisible(is_critical and not self._is_group(victim))
        self._added.setVisible(is_critical and not self._is_group(victim))
        self._on.setVisible(effect.kind is AttackEffectKind.AUTOFIRE)
        self._on.set_value(victim.id, victim.name)
        reactions = () if is_critical or is_blast else rolled.reactions(victim)
        self._show_reactions(reactions)
        if is_critical:
            self._d100.setVisible(not self._is_group(victim))
            self._show_critical(rolled, effect, victim)
            return
        as_rolled = rolled.hit(effect)
        taken = [each for each in reactions if each.id in self._reacting]
        results = (result for each in taken for result in each.results)
        hit = harm.defended(victim, replace(as_rolled, damage=self._damage.value), rolled.occasion, results)
        after = harm.struck(victim, hit)
        if isinstance(after, Character):
            after = with_strain(after, sum(each.cost.strain for each in taken))
        fells = (
            isinstance(victim, Character)
            and isinstance(after, Character)
            and harm.passes_threshold(victim, after)
        )
        self._d100.setVisible(fells and not is_blast)
        successes = counted(rolled.attempt.roll.tally.success, "success", "successes")
        source = f"{'Blast' if is_blast else rolled.weapon(effect).name} {rolled.base_damage(effect)}"
        source += f" + {successes}" * rolled.has_hit + _added_words(rolled.added_damage(effect))
        source = source if rolled.scale == 1 else f"({source}) × {rolled.scale}"
        source = source if hit.damage == as_rolled.damage else f"{hit.damage} by hand"
        source = "A Force pip carries the throw. " * rolled.owes_a_pip + source
        if is_blast:
            asked = "armour or soak. What is beside" if rolled.attack.zone else "soak. Who is engaged with"
            self._working.setText(f"{source}, less each one's {asked} {victim.name}?")
            self.apply.set_runs(f"Apply to {self._caught.total()}")
        elif isinstance(victim, Vehicle):
            self._working.setText(f"{source} {harm.working(victim, hit)}")
            self.apply.set_runs(f"Apply: {harm_to_ship(self._campaign, victim, harm.struck(victim, hit))}")
        elif isinstance(after, Character):
            self._working.setText(f"{source} {harm.working(victim, hit)}")
            self.apply.set_runs(f"Apply: {harm.harm_words(victim, after)}")

    def _show_reactions(self, offers: Sequence[Offer]) -> None:
        assert self._rolled
        for chip, offer in self._reactions.pair(offers):
            turned = offer.result(Does.TURN_ASIDE)
            does = f"−{turned.amount}" if turned else offer_words(offer, rulebook(self._campaign))
            chip.set_runs(offer.names[0], strong(does, size=12), quiet(price_words(offer), 12))
            chip.set_chosen(offer.id in self._reacting)
            set_tip(chip, offer.situation.capitalize())
            chip.on_click = partial(self._live.react, self._rolled.entry_id, offer, offers)

    def _show_critical(self, rolled: RolledAttack, effect: AttackEffect, victim: Character | Vehicle) -> None:
        added = rolled.critical_additions(effect, victim, self._triggers.value) | {
            "the GM": self._added.value
        }
        total, d100 = sum(added.values()), self._d100.value
        result = f" = {max(d100 + total, 1)}" if d100 else " = d100" + f" {signed(total)}" * bool(total)
        roll = f"{d100 or 'A d100'}{_added_words(added)}" + result * any(added.values())
        is_a_ship = isinstance(victim, Vehicle)
        verb = "Apply" if d100 else f"Roll the {'hit' if is_a_ship else 'injury'}"
        if self._is_group(victim) and is_a_ship:
            roll, verb = "One ship of the group is lost with its pilot.", "Destroy a ship"
        elif self._is_group(victim):
            roll, verb = "The group takes one minion's threshold in wounds.", "Drop a minion"
        self._working.setText(roll)
        self.apply.set_runs(verb)
