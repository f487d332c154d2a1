"""A fight in progress, and the moment after it."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from rimward.errors import Refusal
from rimward.operations import encounters as editing
from rimward.operations.fights import claim_slot, end_encounter, next_turn
from rimward.queries.encounters import Fighter, able, fighter, fighters, running_encounter, without_slot
from rimward.queries.vehicles import crewed_by, find_vehicle
from rimward.rules.checks.modifier import Change
from rimward.rules.combat.encounter import Encounter
from rimward.rules.combat.turns import Turns
from rimward.storage.notice import Topic
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.layout import STRETCH, Card, boxed, column, row
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.messages import refusals
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.kit.widgets.runs import Run, quiet, strong
from rimward.ui.kit.widgets.text import Label, heading
from rimward.ui.parts.check.pool_row import RollButtons
from rimward.ui.parts.combat.attack import AttackPanel
from rimward.ui.parts.combat.health import open_strain_recovery
from rimward.ui.parts.context import Context
from rimward.ui.parts.rolls.view import RollView
from rimward.ui.parts.view import View
from rimward.ui.screens.encounter.adding import Action, pick_combatant
from rimward.ui.screens.encounter.cards import Side
from rimward.ui.screens.encounter.initiative import InitiativePanel
from rimward.ui.screens.encounter.preparation import encounter_owner, notes_field
from rimward.ui.screens.encounter.strip import Strip
from rimward.ui.screens.encounter.turn_panel import TurnCheck

_CLAIM_KEYS = "123456789"


class Fight(View):
    """Shows the running encounter or, until the GM is done with it, the one that has just `ended`."""

    topics = (*View.topics, Topic.ENCOUNTERS)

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
            "Add a latecomer", on_click=lambda: pick_combatant(context, self._add, self._fight)
        )
        self._add_hidden: Chip = Chip(
            "Add hidden", on_click=lambda: pick_combatant(context, self._add_hidden, self._fight, hidden=True)
        )
        self._next = Chip(
            "Next turn", look=Look.PRIMARY, tip="Key: N", on_click=partial(next_turn, self.campaign)
        )
        end = Chip("End the encounter", on_click=self._end)
        self._other_check = Chip(
            "Pilot or other check", tip="In place of an attack", on_click=self._toggle_check
        )
        # The turn in which a check has the attack's place.
        self._checking: Turns | None = None
        self._tools = boxed(
            row(self._other_check, self._notes, self._add, self._add_hidden, end, self._next, gap=6)
        )
        self.strip = Strip(context)

        self.rolls = RollView(context)
        self.initiative = InitiativePanel(context, self.rolls)
        self.attack = (AttackPanel if context.game.has_combat_rules else TurnCheck)(context, self.rolls)
        self.check = TurnCheck(context, self.rolls)
        self.check.hide()
        self._recover = Chip("Recover strain", look=Look.PRIMARY, on_click=self._offer_recovery)
        over = Label("The encounter is over", size=17, bold=True)
        self._aftermath = boxed(row(over, STRETCH, self._recover, Chip("Done", on_click=on_done)))
        self._recover.setVisible(context.game.has_strain)
        panel = Card(column(self.initiative, self.attack, self.check, self._aftermath))
        self._sides = {
            with_pcs: Side(context, title, self._choose, self._actions_for)
            for with_pcs, title in ((True, "Party"), (False, "Opposition"))
        }
        middle = boxed(column(panel, (self.rolls, 1), gap=10))
        body = row((self._sides[True], 22), (middle, 80), (self._sides[False], 29), gap=12)
        self.setLayout(column(row((self._title, 1), self._tools), self.strip, (body, 1), gap=6))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    @property
    def buttons(self) -> RollButtons | None:
        return next(
            (each.buttons for each in (self.initiative, self.attack, self.check) if each.isVisible()), None
        )

    def add(self, change: Change) -> None:
        if not (panel := next((each for each in (self.attack, self.check) if each.row.isVisible()), None)):
            raise Refusal("There is no check on view to add to.")
        panel.draft.add(change)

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
        self._aftermath.setVisible(not fight.running)
        self._tools.setVisible(fight.running)
        self._next.setVisible(bool(turns.slots))
        self.strip.setVisible(bool(turns.slots))
        self.strip.show_turns(turns, can_act)
        self._title.set_runs(strong(fight.name, size=17), *self._progress(present))
        for with_pcs, side in self._sides.items():
            members = [each for each in present if each.with_pcs is with_pcs]
            for card, each in side.cards.pair(members):
                card.show_fighter(each, self._state(each), each.id == turns.acting)
            for ship_card, ship in side.ships.pair(crewed_by(self.campaign, [each.id for each in members])):
                ship_card.show_vehicle(ship)
        self._set_attacker(present)
        if turns != shown:
            for side in self._sides.values():
                side.bring_into_view(turns.acting or next(iter(self._candidates), None))

    def _progress(self, present: Sequence[Fighter]) -> list[Run]:
        turns = self._fight.turns
        if not turns.slots:
            return []
        side = "A PC" if turns.slots[turns.current].is_pc else "An NPC"
        now = f"{side} slot: click who acts, or press their number"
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
        others = sorted(
            present, key=lambda each: (each.with_pcs is side, not each.is_up, each.part.is_unseen)
        )
        attacking = attacker.id if attacker else None, [each.id for each in others if each is not attacker]
        if attacking != self._attacking:
            self._attacking = attacking
            self.attack.set_attacker(*attacking)
        if self._other_check.isChecked():
            self.check.set_attacker(*attacking)

    def _choose(self, who: str) -> None:
        """Takes a click on a card: claims the slot for one who may have it, and else picks the target."""
        if not self._fight.running:
            self.context.sheet_wanted.emit(who)
        elif find_vehicle(self.campaign, who):
            if self.check.isVisible() or isinstance(self.attack, TurnCheck) or not self.attack.attacker:
                self.context.sheet_wanted.emit(who)
            else:
                self.attack.set_target(who)
        elif who in self._candidates or not self._attacking or not self._attacking[0]:
            claim_slot(self.campaign, who)
        elif who in self._attacking[1]:
            (self.check if self.check.isVisible() else self.attack).set_target(who)

    def _act_out_of_turn(self, who: str) -> None:
        self._out_of_turn = who, self._fight.turns
        self.refresh()

    def _actions_for(self, who: str) -> list[Action]:
        campaign, fight = self.campaign, self._fight
        actions = [Action("Open the sheet", partial(self.context.sheet_wanted.emit, who))]
        if not fight.running:
            return actions
        chosen = fighter(campaign, fight, who)
        if self.attack.isVisible() and self._attacking and who != self._attacking[0]:
            actions.append(Action("Act out of turn", partial(self._act_out_of_turn, who)))
        if not chosen.sheet.is_pc:
            unseen, ally = chosen.part.is_unseen, chosen.part.is_ally
            hide = partial(editing.set_hidden, campaign, fight.id, who, not unseen)
            actions.insert(0, Action("Reveal to the players" if unseen else "Hide from the players", hide))
            if not chosen.part.has_slot:
                switch_sides = partial(editing.set_ally, campaign, fight.id, who, not ally)
                actions.append(
                    Action("Fight against the party" if ally else "Fight for the party", switch_sides)
                )
        return [
            *actions,
            Action("Leave the fight", partial(editing.remove_combatant, campaign, fight.id, who)),
        ]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys = dict(zip(_CLAIM_KEYS, self._candidates, strict=False))
        with refusals(self):
            if event.text() in keys:
                claim_slot(self.campaign, keys[event.text()])
            elif event.text().lower() == "n" and self._fight.running:
                next_turn(self.campaign)
            else:
                super().keyPressEvent(event)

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
