"""Damage, healing and conditions by hand, and the ways to recover."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from rimward.operations.damage import add_condition, deal_damage, hurt
from rimward.operations.effects import remove_effect
from rimward.operations.recovery import heal, rest, use_stimpack
from rimward.queries.characters import character, find_character, party
from rimward.queries.encounters import acting_for
from rimward.rules.characters import totals
from rimward.rules.characters.character import Character
from rimward.rules.characters.stats import Stat
from rimward.rules.combat import harm
from rimward.rules.combat.hit import Hit
from rimward.rules.combat.recovery import carries_remedy, lacking_remedy, quick_remedy, stimpack_heals
from rimward.rules.definitions.stock import stock_conditions
from rimward.rules.limits import MAX_NUMBER
from rimward.storage.notice import Topic
from rimward.ui.kit.widgets.chip import ENTER_KEYS, Chip, Look
from rimward.ui.kit.widgets.fields import LineEdit
from rimward.ui.kit.widgets.layout import STRETCH, Flow, Repeater, column, row
from rimward.ui.kit.widgets.messages import tell
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.kit.widgets.runs import Run, quiet
from rimward.ui.kit.widgets.stepper import Stepper
from rimward.ui.kit.widgets.text import Label, heading, set_tip
from rimward.ui.parts.combat.strain import StrainRecovery
from rimward.ui.parts.combat.treatment import TreatmentForm
from rimward.ui.parts.context import Context
from rimward.ui.parts.rolls.view import RollView
from rimward.ui.parts.view import View
from rimward.ui.parts.vitals import Vitals

_CONDITIONS_SHOWN = 20


def open_health_panel(context: Context, anchor: QWidget, character_id: str) -> None:
    popover = Popover(anchor)
    panel = HealthPanel(context, character_id, popover, anchor)
    panel.refresh()
    popover.open(column(panel), width=520, focus=panel.amount.field)


def open_strain_recovery(context: Context, anchor: QWidget, ids: Sequence[str], rolls: RollView) -> None:
    StrainRecovery(context, anchor, ids, rolls)


def _remedy_note(patient: Character, giver: Character) -> Run:
    is_carried = carries_remedy(giver, patient) or carries_remedy(patient, patient)
    return quiet(f"heals {stimpack_heals(patient, giver)}" + ("" if is_carried else ", none carried"), 12)


class HealthPanel(View):
    """The popover's contents for harming and healing one character.

    It stays open, as one thing often follows another. The d20 game has only health and conditions.
    """

    topics = (Topic.CHARACTERS,)

    def __init__(self, context: Context, who: str, popover: Popover, anchor: QWidget) -> None:
        super().__init__(context)
        self._who, self._popover, self._anchor = who, popover, anchor
        self._has_rules = context.game.has_combat_rules
        self._name, self._vitals = Label(size=15, bold=True), Vitals(context)
        self.amount = Stepper("Amount", low=1, high=MAX_NUMBER, on_change=self._set_amount)
        self.amount.set_value(1)
        self.amount.field.textEdited.connect(self._typed)
        self._hit = Chip(name="Damage", look=Look.PRIMARY, on_click=lambda: self._strike(stun=False))
        self.amount.field.installEventFilter(self)
        self._d100: Stepper = Stepper(
            "Real d100",
            high=100,
            on_change=lambda n: self._d100.set_value(n),
            written=lambda n: str(n or "–"),
        )
        set_tip(self._d100, "For the injury of passing the threshold. Without one, the app rolls")
        self._stimpack = Chip(on_click=partial(self._use_stimpack, who))
        mend = self._by_amount("Heal", lambda n: heal(self.campaign, who, wounds=n))
        self._own = LineEdit()
        self._own.setPlaceholderText("Another condition" if self._has_rules else "A condition")
        self._own.setAccessibleName("Condition")
        add = Chip("Add", name="Add the condition", on_click=self._add_own)
        self._own.returnPressed.connect(add.click)
        conditions, medics = Flow(), Flow()
        self._medics = Repeater(medics, lambda _: Chip())
        layout = column(self._name, self._vitals, row(self.amount, self._hit, mend, STRETCH))
        if self._has_rules:
            layout.addLayout(self._other_harm())
        layout.addLayout(column(heading("Conditions"), conditions, row((self._own, 1), add)))
        if self._has_rules:
            layout.addLayout(column(heading("Recovery"), self._recovery(), medics))
        self.setLayout(layout)
        self._conditions = Repeater(conditions, lambda _: Chip())

    def _by_amount(self, label: str, action: Callable[[int], object], tip: str = "") -> Chip:
        def run() -> None:
            self.amount.field.commit()
            action(self.amount.value)

        return Chip(label, tip=tip, on_click=run)

    def _other_harm(self) -> Flow:
        campaign, who = self.campaign, self._who
        recover = self._by_amount("Recover strain", lambda n: heal(campaign, who, strain=n))
        recover.setEnabled(character(campaign, who).has_strain)
        return Flow(
            Chip("Stun damage", tip="Strain, after soak", on_click=lambda: self._strike(stun=True)),
            self._by_amount("Suffer wounds", self._hurt, "Soak does not count"),
            self._by_amount("Suffer strain", partial(self._hurt, strain=True), "Soak does not count"),
            recover,
            self._d100,
        )

    def _recovery(self) -> Flow:
        campaign, tip = self.campaign, "Heals 1 wound and all strain, and starts a new day"
        return Flow(
            self._stimpack,
            Chip("Treat…", tip="A Medicine or Mechanics check", on_click=self._treat),
            Chip("Night's rest", tip=tip, on_click=lambda: rest(campaign, [self._who])),
            Chip("Party rests", tip=tip, on_click=lambda: rest(campaign, [pc.id for pc in party(campaign)])),
        )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Deals the damage when Enter is pressed in the amount."""
        if (
            event.type() == QEvent.Type.KeyPress
            and isinstance(event, QKeyEvent)
            and event.key() in ENTER_KEYS
        ):
            self._hit.click()
            return True
        return False

    def _set_amount(self, amount: int) -> None:
        self.amount.set_value(amount)
        self._show_hit(amount)

    def _typed(self, text: str) -> None:
        if text.isascii() and text.isdigit() and len(text) < 4:
            self._show_hit(int(text))

    def _strike(self, *, stun: bool) -> None:
        self.amount.field.commit()
        self._d100.field.commit()
        deal_damage(self.campaign, self._who, self.amount.value, stun=stun, d100=self._d100.value or None)

    def _hurt(self, amount: int, *, strain: bool = False) -> None:
        self._d100.field.commit()
        hurt(self.campaign, self._who, amount, strain=strain, d100=self._d100.value or None)

    def _use_stimpack(self, giver_id: str) -> None:
        patient, giver = (character(self.campaign, each) for each in (self._who, giver_id))
        remark = lacking_remedy(patient, giver, party(self.campaign))
        use_stimpack(self.campaign, patient.id, giver.id)
        if remark:
            tell(self._stimpack, remark)

    def _add_own(self) -> None:
        add_condition(self.campaign, self._who, self._own.text())
        self._own.clear()

    def _treat(self) -> None:
        self._popover.close()
        TreatmentForm.open(self.context, self._anchor, self._who)

    def _show_hit(self, amount: int) -> None:
        victim = character(self.campaign, self._who)
        soak, past = totals.stat(victim, Stat.SOAK).value, harm.through(victim, Hit(amount))
        through = f": {past} past soak {soak}" if self._has_rules else ""
        self._hit.set_runs(f"Damage{through}")

    def refresh(self) -> None:
        one = find_character(self.campaign, self._who)
        if not one:
            self._popover.close()
            return
        self._name.setText(one.name)
        self._vitals.show_character(one)
        self._show_hit(self.amount.value)
        remedy = quick_remedy(one)[0]
        self._stimpack.set_runs(remedy, _remedy_note(one, one))
        medics = [each for each in party(self.campaign) if stimpack_heals(one, each) > stimpack_heals(one)]
        # In a fight it is a manoeuvre of whoever gives it.
        if (now := acting_for(self.campaign, one.id)) and now != one and now not in medics:
            medics.insert(0, now)
        for chip, medic in self._medics.pair(medics if self._has_rules else []):
            chip.set_runs(f"{remedy} from {medic.name}", _remedy_note(one, medic))
            chip.on_click = partial(self._use_stimpack, medic.id)
        held = {each.key: each for each in one.effects if not each.is_injury}
        stock = stock_conditions() if self._has_rules else {}
        names = {key: each.name for key, each in stock.items()} | {
            key: each.name for key, each in held.items()
        }
        for chip, (key, name) in self._conditions.pair(list(names.items())[:_CONDITIONS_SHOWN]):
            chip.set_runs(name)
            chip.set_chosen(key in held)
            chip.on_click = (
                partial(remove_effect, self.campaign, one.id, held[key])
                if key in held
                else partial(add_condition, self.campaign, one.id, name)
            )
        self._popover.fit()
