"""A fight in progress, and the moment after it."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from rimward.errors import Refusal
from rimward.operations.fights import claim_slot, end_encounter, next_turn
from rimward.operations.piloting import apply_duty
from rimward.queries.encounters import Fighter, able, fighters, running_encounter, without_slot
from rimward.queries.ground import names_in, ships_in, stands_as, tokens
from rimward.queries.vehicles import find_vehicle, vehicle
from rimward.rules.checks.modifier import Change
from rimward.rules.checks.plan import CheckPlan
from rimward.rules.combat.encounter import Encounter
from rimward.rules.combat.ranges import Range
from rimward.rules.combat.turns import Turns
from rimward.rules.vehicles.crew import crew
from rimward.rules.vehicles.duties import Duty
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.storage.notice import Topic
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.layout import STRETCH, Card, boxed, column, row
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.messages import refusals
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.kit.widgets.room import Pane, is_small, side_width
from rimward.ui.kit.widgets.runs import Run, quiet, strong
from rimward.ui.kit.widgets.text import Label, heading
from rimward.ui.parts.check.pool_row import RollButtons
from rimward.ui.parts.combat.attack import AttackPanel
from rimward.ui.parts.combat.health import open_strain_recovery
from rimward.ui.parts.context import Context
from rimward.ui.parts.view import View
from rimward.ui.screens.encounter.adding import Action, pick_combatant
from rimward.ui.screens.encounter.card_menu import card_menu
from rimward.ui.screens.encounter.cards import Side
from rimward.ui.screens.encounter.concealment import concealment_picker, show_concealment
from rimward.ui.screens.encounter.ground import GroundView
from rimward.ui.screens.encounter.initiative import InitiativePanel
from rimward.ui.screens.encounter.manoeuvres import ManoeuvreBar
from rimward.ui.screens.encounter.middle import Middle
from rimward.ui.screens.encounter.preparation import encounter_owner, notes_field
from rimward.ui.screens.encounter.strike_panel import StrikePanel
from rimward.ui.screens.encounter.strip import Strip
from rimward.ui.screens.encounter.turn_panel import DutyResult, TurnCheck

_CLAIM_KEYS = "123456789"


class Fight(View):
    """Shows the running encounter or, until the GM is done with it, the one that has just `ended`."""

    topics = (*View.topics, Topic.ENCOUNTERS, Topic.LOG)

    def __init__(self, context: Context, on_done: Callable[[], object]) -> None:
        super().__init__(context)
        self.ended: Encounter | None = None
        self._fight = Encounter("")
        self._candidates: tuple[str, ...] = ()
        self._attacking: tuple[str | None, list[str]] | None = None
        # Somebody who attacks out of turn, and the turn in which they do.
        self._out_of_turn: tuple[str, Turns] | None = None

        self._title = Line()
        self._notes: Chip = Chip("Notes", on_click=self._open_notes)
        self._add: Chip = Chip(
            "Add", name="Add a latecomer", on_click=lambda: pick_combatant(context, self._add, self._fight)
        )
        self._add_hidden: Chip = Chip(
            "Add hidden", on_click=lambda: pick_combatant(context, self._add_hidden, self._fight, hidden=True)
        )
        self._next = Chip(
            "Next turn", look=Look.PRIMARY, tip="Key: N", on_click=partial(next_turn, self.campaign)
        )
        end = Chip("End", name="End the encounter", on_click=self._end)
        self._other_check = Chip(
            "Pilot or other check", tip="In place of an attack", on_click=self._toggle_check
        )
        # The turn in which a check has the attack's place.
        self._checking: Turns | None = None
        self._concealment = concealment_picker(context, lambda: self._fight)
        self._tools = boxed(
            row(
                self._other_check,
                self._concealment,
                self._notes,
                self._add,
                self._add_hidden,
                end,
                self._next,
                gap=6,
            )
        )
        self.strip = Strip(context)

        self.ground, self.middle = GroundView(context, self._choose), Middle(context)
        self.rolls = self.middle.rolls
        self._manoeuvres = ManoeuvreBar(context, self.ground.offer_moves, self.start_check)
        self._duty = DutyResult(context, self._apply_duty)
        self.initiative = InitiativePanel(context, self.rolls)
        self.attack = (AttackPanel if context.game.has_combat_rules else StrikePanel)(context, self.rolls)
        self.check = TurnCheck(context, self.rolls)
        self.check.hide()
        self._recover = Chip("Recover strain", look=Look.PRIMARY, on_click=self._offer_recovery)
        over = Label("The encounter is over", size=17, bold=True)
        self._aftermath = boxed(row(over, STRETCH, self._recover, Chip("Done", on_click=on_done)))
        self._recover.setVisible(context.game.has_strain)
        panel = Card(
            column(
                self.initiative, self._manoeuvres, self._duty, self.attack, self.check, self._aftermath, gap=5
            ),
            margin=10,
        )
        self._sides = {
            with_pcs: Side(context, title, self._choose, self._actions_for)
            for with_pcs, title in ((True, "Party"), (False, "Opposition"))
        }
        self._pane = middle = Pane(boxed(column(panel, (self.middle, 1), gap=6)))
        self.middle.throwing.connect(partial(middle.reveal, self.rolls.stage, 4))
        context.presenter.released.connect(self._reveal_result)
        self._left, self._right = column(self._sides[True], gap=4), column(self._sides[False])
        body = row(self._left, (middle, 1), self._right, gap=8)
        context.beside_changed.connect(self._arrange)
        self.setLayout(column(row((self._title, 1), self._tools), self.strip, self.ground, (body, 1), gap=5))
        for each in (self.attack, self.check):
            each.draft.changed.connect(self._mark_target)
        if isinstance(self.attack, AttackPanel):
            self.attack.review_changed.connect(self.middle.follow_review)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """In a small window, a page takes the opposition's column, and they go below the party."""
        is_apart, beside = is_small(self) and bool(self.context.page_beside), self.middle.side
        if is_apart != (self._right.indexOf(beside) >= 0):
            (self._left if is_apart else self._right).addWidget(self._sides[False])
            (self._right if is_apart else self.middle.row).addWidget(beside)
        self._sides[True].setFixedWidth(side_width(self, 180, 224, 340))
        self._sides[False].setFixedWidth(side_width(self, 180, 224 if is_apart else 270, 340))
        self.middle.fit_sides(is_apart=is_apart)

    @property
    def buttons(self) -> RollButtons | None:
        return next(
            (each.buttons for each in (self.initiative, self.attack, self.check) if each.isVisible()), None
        )

    def add(self, change: Change) -> None:
        if not (panel := next((each for each in (self.attack, self.check) if each.row.isVisible()), None)):
            raise Refusal("There is no check on view to add to.")
        panel.draft.add(change)

    def has(self, who: object) -> bool:
        """Whether somebody can act here now."""
        return self._fight.running and self.initiative.isHidden() and self._fight.part(who) is not None

    def start_check(self, plan: CheckPlan, duty: Duty | None = None) -> None:
        """Sets up a combatant's attack or check, out of turn if the turn is not theirs."""
        turns, who = self._fight.turns, str(plan.approach.who)
        is_a_check = isinstance(self.attack, AttackPanel) and not plan.attack
        self._out_of_turn, self._checking = (who, turns), turns if is_a_check else None
        self.refresh()
        if isinstance(self.attack, TurnCheck):
            self.attack.start(plan)
        elif is_a_check:
            self.check.start(plan, duty)
        else:
            self.attack.start(plan, self._attacking[1] if self._attacking else ())
        self.refresh()

    def _reveal_result(self) -> None:
        self._pane.reveal(self._duty if self._duty.waits else self.rolls, 0)

    def _apply_duty(self) -> None:
        # Qt would pass the focus to a manoeuvre, which a second Enter would then make.
        self.setFocus()
        apply_duty(self.campaign)

    def _mark_target(self) -> None:
        fight, campaign = self._fight, self.campaign
        panel = self.attack if self.check.isHidden() else self.check
        target = panel.target if fight.running and not panel.isHidden() else None
        for side in self._sides.values():
            side.mark_target(target)
        who = self._attacking[0] if self._attacking else None
        self.ground.show_ground(fight, *(each and stands_as(campaign, fight, each) for each in (who, target)))

    def _toggle_check(self) -> None:
        self._checking = None if self._other_check.isChecked() else self._fight.turns
        self.refresh()
        if self._checking:
            self.check.use_piloting()

    def refresh(self) -> None:
        if not (fight := running_encounter(self.campaign) or self.ended):
            return
        shown, turns, self._fight = self._fight.turns, fight.turns, fight
        present, can_act = fighters(self.campaign, fight), able(self.campaign, fight)
        self._candidates = turns.candidates(can_act)
        rolling = fight.running and bool(without_slot(self.campaign, fight))
        if self.initiative.isVisible() and not rolling:
            self.setFocus()
        self.initiative.setVisible(rolling)
        self.rolls.wait_for("Initiative sets the order of turns." if rolling and not turns.slots else "")
        acting, checking = fight.running and not rolling, self._checking == turns
        self.attack.setVisible(acting and not checking)
        self.check.setVisible(acting and checking)
        self._other_check.setVisible(acting and not isinstance(self.attack, TurnCheck))
        self._other_check.set_chosen(checking)
        self._other_check.set_runs(
            "Pilot or other check" if ships_in(self.campaign, fight) else "Other check"
        )
        self._aftermath.setVisible(not fight.running)
        self._tools.setVisible(fight.running)
        self._next.setVisible(bool(turns.slots))
        self.strip.setVisible(bool(turns.slots))
        self.strip.show_turns(turns, can_act, names := names_in(self.campaign, fight))
        self._title.set_runs(strong(fight.name, size=17), *self._progress(present))
        afloat = [each for each in tokens(self.campaign, fight) if each.is_a_vehicle and fight.running]
        afloat.sort(key=lambda each: not each.is_up)
        for with_pcs, side in self._sides.items():
            members = [each for each in present if each.with_pcs is with_pcs]
            # Fallen NPCs make way for those who still fight.
            members.sort(key=lambda each: not (each.is_up or each.sheet.is_pc))
            side.title.setVisible(bool(members) or fight.running)
            for card, each in side.cards.pair(members):
                card.show_fighter(each, names[each.id], self._state(each), each.id == turns.acting)
            ships = (vehicle(self.campaign, each.id) for each in afloat if each.with_pcs is with_pcs)
            for ship_card, ship in side.ships.pair(list(ships)):
                ship_card.show_vehicle(ship, names[ship.id])
        self._set_attacker(present)
        self._show_the_turn(present, is_under_way=acting)
        if turns != shown:
            if acting and turns.acting and (buttons := self.buttons):
                self._pane.start_again(buttons)
            for side in self._sides.values():
                side.bring_into_view(turns.acting or next(iter(self._candidates), None))

    def _show_the_turn(self, present: Sequence[Fighter], *, is_under_way: bool) -> None:
        fight, has_rules = self._fight, self.context.game.has_combat_rules
        now = next((each for each in present if self._attacking and each.id == self._attacking[0]), None)
        has_the_turn = bool(is_under_way and has_rules and now and now.id == fight.turns.acting)
        self._manoeuvres.setVisible(has_the_turn)
        if now and has_the_turn:
            self._manoeuvres.show_turn(fight, now)
        self._duty.show_duty(fight, None if self.check.isHidden() else self.check.duty)
        self.ground.setVisible(fight.running and has_rules)
        show_concealment(self._concealment, fight)
        self._concealment.setVisible(has_rules)
        self.middle.show_fight(fight, now.sheet if now else None, has_turns=is_under_way)
        self._mark_target()

    def _progress(self, present: Sequence[Fighter]) -> list[Run]:
        turns = self._fight.turns
        if not turns.slots:
            return []
        side = "A PC" if turns.slots[turns.current].is_pc else "An NPC"
        now = f"{side} slot: click who acts"
        if acting := next((each for each in present if each.id == turns.acting), None):
            now = f"{acting.sheet.name}'s turn"
        elif turns.acting or not self._candidates:
            now = "Nobody is left for this slot"
        return [strong(f"  Round {turns.round}", "accent_text", 17), quiet(f"  {now}", 14)]

    def _state(self, of: Fighter) -> list[Run]:
        turns = self._fight.turns
        state: list[Run] = (
            [strong("Hidden", "threat", 11)] if of.part.is_unseen and self._fight.running else []
        )
        keys = dict(zip(self._candidates, _CLAIM_KEYS, strict=False))
        if of.id == turns.acting:
            state.append(strong("Acting", "accent_text", 11))
        elif of.id in turns.acted:
            state.append(strong("✓ Acted", "quiet", 11))
        elif of.id in self._candidates and not turns.acting:
            state.append(strong(f"Claim: {keys[of.id]}" if of.id in keys else "Claim", "accent_text", 11))
        return state

    def _set_attacker(self, present: Sequence[Fighter]) -> None:
        """Tells the attack panel who attacks and who can be attacked.

        It is told only of changes, so that it keeps what the GM has chosen in it.
        """
        who = self._fight.turns.acting
        if self._out_of_turn and self._out_of_turn[1] == self._fight.turns:
            who = self._out_of_turn[0]
        attacker = next((each for each in present if each.id == who), None)
        side = attacker.with_pcs if attacker else True
        near = partial(self._distance, who or "")
        others = sorted(
            present, key=lambda e: (e.with_pcs is side, not e.is_up, e.part.is_unseen, near(e.id))
        )
        attacking = attacker.id if attacker else None, [each.id for each in others if each is not attacker]
        if attacking != self._attacking:
            self._attacking = attacking
            self.attack.set_attacker(*attacking)
        if self._other_check.isChecked():
            self.check.set_attacker(*attacking)

    def _distance(self, one: str, other: str) -> int:
        ground, ends = (
            self._fight.ground,
            [stands_as(self.campaign, self._fight, each) for each in (one, other)],
        )
        return -1 if ground.between(*ends) is Range.ENGAGED else ground.steps(*ends)

    def _choose(self, who: str) -> None:
        """Takes a click on a card: claims the slot for one who may have it, and else picks the target."""
        if not self._fight.running:
            self.context.sheet_wanted.emit(who)
        elif find_vehicle(self.campaign, who):
            self._choose_ship(vehicle(self.campaign, who))
        elif who in self._candidates or not self._attacking or not self._attacking[0]:
            claim_slot(self.campaign, who)
        elif who in self._attacking[1]:
            (self.check if self.check.isVisible() else self.attack).set_target(who)

    def _choose_ship(self, ship: Vehicle) -> None:
        """Gives an open slot to one of its crew, or else makes it the target."""
        is_open = not (self._attacking and self._attacking[0])
        if is_open and (who := next((e for e in crew(ship) if e in self._candidates), None)):
            claim_slot(self.campaign, who)
        elif self.check.isVisible() or isinstance(self.attack, TurnCheck) or not self.attack.attacker:
            self.context.sheet_wanted.emit(ship.id)
        else:
            self.attack.set_target(ship.id)

    def _act_out_of_turn(self, who: str) -> None:
        self._out_of_turn = who, self._fight.turns
        self.refresh()

    def _actions_for(self, who: str, card: QWidget) -> list[Action]:
        may_act = self.attack.isVisible() and self._attacking and who != self._attacking[0]
        return card_menu(
            self.context, self._fight, who, card, partial(self._act_out_of_turn, who) if may_act else None
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys = dict(zip(_CLAIM_KEYS, self._candidates, strict=False))
        with refusals(self):
            if event.text() in keys:
                claim_slot(self.campaign, keys[event.text()])
            elif event.text().lower() == "n" and self._fight.running:
                next_turn(self.campaign)
            elif not self._moves_by_key(event):
                super().keyPressEvent(event)

    def _moves_by_key(self, event: QKeyEvent) -> bool:
        who = self._fight.turns.acting
        if not who or self._manoeuvres.isHidden():
            return False
        return self.ground.take_key(stands_as(self.campaign, self._fight, who), event)

    def _open_notes(self) -> None:
        notes = notes_field()
        notes.show_text(encounter_owner(self.context, self._fight).field("notes"))
        Popover(self._notes).open(column(heading("Private notes"), notes), width=440, focus=notes)

    def _end(self) -> None:
        # Set first, as the screen looks at it when it hears that the encounter has ended.
        self.ended = self._fight.rewound()
        self.ended = end_encounter(self.campaign)
        self.refresh()

    def _offer_recovery(self) -> None:
        ids = [each.id for each in fighters(self.campaign, self._fight) if each.sheet.has_strain]
        open_strain_recovery(self.context, self._recover, ids, self.rolls)
