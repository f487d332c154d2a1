"""Running an encounter: its start, initiative, turns and end."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from rimward.errors import Refusal
from rimward.operations import ongoing_injuries, turn_effects
from rimward.operations.characters import edit_character, keep_hidden, set_in_scene
from rimward.operations.effects import expire_effects
from rimward.operations.encounter_rows import running, store_encounter
from rimward.operations.encounters import add_in_person, announce, delete_encounter
from rimward.operations.log import write_entry
from rimward.operations.loot import keep_spoils
from rimward.operations.recovery import allow_treatment
from rimward.operations.rolls import roll_group
from rimward.operations.vehicle_rows import store_vehicle
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import party, scene
from rimward.queries.encounters import (
    Fighter,
    able,
    acting,
    encounter,
    fighter,
    fighters,
    running_encounter,
    without_slot,
)
from rimward.queries.fight_story import beginning, ending
from rimward.queries.game_sessions import running_session
from rimward.queries.ground import ships_in
from rimward.queries.log import find_entry, latest_roll
from rimward.queries.vehicles import fleet
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.checks.record import Attempt
from rimward.rules.combat.encounter import (
    Combatant,
    Encounter,
    initiative,
    initiative_record,
    rolled_slot,
    unhurt,
)
from rimward.rules.combat.injuries import SLOWED, is_pending
from rimward.rules.combat.manoeuvres import WAITING
from rimward.rules.combat.turn import Turn
from rimward.rules.combat.turns import Turns
from rimward.rules.log import Entry, EntryKind
from rimward.rules.mechanisms.applying import renewed
from rimward.rules.mechanisms.cost import Uses
from rimward.rules.rolling.throwing import BY_APP, Throwing
from rimward.rules.text import counted, listed
from rimward.rules.vehicles.crew import undamaged, without_crew
from rimward.rules.vehicles.flying import after_the_fight
from rimward.storage.campaign import Campaign

_IN_ONE_TRAY = 12


def start_encounter(campaign: Campaign, encounter_id: str) -> None:
    """Starts a prepared encounter. The party joins as it is: during a game session, those who came."""
    if other := running_encounter(campaign):
        raise Refusal(f"End {other.name} first.")
    prepared, game_session = encounter(campaign, encounter_id), running_session(campaign)
    pcs = [each.id for each in party(campaign) if not game_session or each.id in game_session.attending]
    others = (each for each in prepared.combatants if each.id not in pcs)
    fight = replace(prepared, combatants=(*map(Combatant, pcs), *others), running=True)
    fight = fight.with_ground(prepared.ground.with_the_party(pcs))
    present = fighters(campaign, fight)
    if not present:
        raise Refusal("There is nobody to fight. Add a combatant first.")
    with campaign.step(f"Start {fight.name}") as session:
        store_encounter(session, fight)
        allow_treatment(campaign, [each.id for each in present])
        for each in present:
            set_in_scene(campaign, each.id, not each.sheet.is_pc)
        seen = [each for each in present if not each.part.is_unseen]
        foes = listed([each.sheet.name for each in seen if not each.with_pcs] or ["nobody in sight"])
        first = announce(
            campaign, fight, f"The encounter begins, against {foes}.", *(each.part for each in seen)
        )
        write_entry(campaign, replace(first, milestones=beginning(campaign, fight)))
        store_encounter(session, replace(fight, first_entry=first.id))


def start_on_the_spot(campaign: Campaign) -> None:
    """Starts an unprepared fight, with the party and whoever is in the scene, in person."""
    with campaign.step("Start a fight") as session:
        fight = store_encounter(session, Encounter("A sudden fight", improvised=True))
        for each in scene(campaign):
            add_in_person(campaign, fight.id, each.id, hidden=each.is_hidden)
        start_encounter(campaign, fight.id)


def choose_initiative(campaign: Campaign, approaches: Sequence[Approach]) -> None:
    fight = running(campaign)
    for each in approaches:
        old = fighter(campaign, fight, str(each.who)).part
        fight = fight.with_combatant(replace(old, skill=each.skill, characteristic=each.characteristic))
    with campaign.step("Choose the roll for initiative") as session:
        store_encounter(session, fight)


def modify_initiative(campaign: Campaign, plan: CheckPlan) -> None:
    """Keeps what a combatant's plan takes and leaves out, for their initiative roll."""
    fight = running(campaign)
    old = fighter(campaign, fight, str(plan.approach.who)).part
    with campaign.step("Change the roll for initiative") as session:
        new = replace(old, taken=plan.taken, unticked=tuple(sorted(plan.unticked)))
        store_encounter(session, fight.with_combatant(new))


def roll_initiative(campaign: Campaign, throwing: Throwing = BY_APP) -> Entry:
    """Rolls initiative for all who have no slot yet.

    The hidden get an entry of their own, which is for the GM.
    """
    fight, book = running(campaign), rulebook(campaign)
    waiting = without_slot(campaign, fight)
    if not waiting:
        raise Refusal("Everybody has rolled initiative.")
    if throwing.unrecorded:
        raise Refusal("The turn order needs the results. Enter what came up.")
    real = dict(zip((each.id for each in waiting), throwing.real, strict=False))
    slots, rolled_in = [], {}

    def roll(group: list[Fighter]) -> Entry:
        plans = [initiative(each.part, book) for each in group]
        earlier = tuple(each for each in throwing.earlier if find_entry(campaign, each))
        entry = roll_group(
            campaign, plans, Throwing(tuple(real.get(each.id) for each in group), earlier=earlier)
        )
        assert entry.record
        for each, rolled in zip(group, entry.record.rolls, strict=True):
            slots.append((each.id, rolled_slot(book.game, each.id, each.with_pcs, rolled.tally)))
        entry = replace(entry, title="Initiative", record=initiative_record(entry.record))
        # The slot of one who is merely hidden shows when they are revealed, though their roll never does.
        if campaign.in_secret or not group[0].part.is_unseen:
            rolled_in.update({each.id: entry.id for each in group})
        return write_entry(campaign, entry.for_the_gm() if group[0].part.is_unseen else entry)

    # The PCs' side wins ties, which an entry's summary can tell only from this order.
    waiting.sort(key=lambda each: not each.with_pcs)
    seen = [each for each in waiting if not each.part.is_unseen]
    unseen = [each for each in waiting if each.part.is_unseen]
    groups = [
        side[at : at + _IN_ONE_TRAY] for side in (seen, unseen) for at in range(0, len(side), _IN_ONE_TRAY)
    ]
    with campaign.step("Roll initiative"):
        # The party's entry is written last, which leaves it in the tray.
        entries = [roll(group) for group in reversed(groups)]
        for each in waiting:
            fight = fight.with_combatant(
                replace(each.part, has_slot=True, taken=(), initiative_entry=rolled_in.get(each.id))
            )
        _store_turns(campaign, fight, fight.turns.joined(slots, able(campaign, fight)))
    return entries[-1]


def _store_turns(campaign: Campaign, fight: Encounter, turns: Turns) -> None:
    """Stores the turn order. A turn starts the first time in a round that its combatant has the slot."""
    everybody = fighters(campaign, fight)
    part = next((each.part for each in everybody if each.id == turns.acting), None)
    with campaign.step("Change the turn order") as session:
        if part and part.round_started < turns.round:
            fight = fight.with_combatant(replace(part, round_started=turns.round, turn=Turn()))
            turn_effects.start_turn(campaign, part.id, (each.sheet for each in everybody))
        store_encounter(session, replace(fight, turns=turns))


def follow_initiative(campaign: Campaign, before: Attempt, after: Attempt) -> None:
    """Moves the slot that an initiative roll won, after one of its dice is changed."""
    fight, game = running_encounter(campaign), rulebook(campaign).game
    for each in fighters(campaign, fight.rewound()) if fight else ():
        if fight and each.id == after.character_id:
            old, new = (rolled_slot(game, each.id, each.with_pcs, one.roll.tally) for one in (before, after))
            with campaign.step("Change the turn order"):
                turns = fight.turns.rescored(old, new, able(campaign, fight))
                _store_turns(campaign, fight, turns)


def claim_slot(campaign: Campaign, who: str) -> None:
    """Gives a combatant the current slot, in place of anybody who had it."""
    fight = running(campaign)
    name = fighter(campaign, fight, who).sheet.name
    if who not in fight.turns.candidates(able(campaign, fight)):
        why = "has acted this round" if who in fight.turns.acted else "cannot take this slot"
        raise Refusal(f"{name} {why}.")
    if (now := acting(campaign)) and now.id != who and (now.part.turn.actions or now.part.turn.manoeuvres):
        raise Refusal(f"{now.sheet.name} has used this slot. Choose Next turn, or undo that.")
    with campaign.step(f"Give {name} the turn"):
        _store_turns(campaign, _past_the_latest_roll(campaign, fight), fight.turns.claimed(who))


def _past_the_latest_roll(campaign: Campaign, fight: Encounter) -> Encounter:
    rolled = latest_roll(campaign, EntryKind.ROLL)
    return replace(fight, earlier_roll=rolled.id if rolled else "")


def next_turn(campaign: Campaign) -> None:
    fight = running(campaign)
    if not fight.turns.slots:
        raise Refusal("Roll initiative first.")
    fight.turns.moved_on(able(campaign, fight))  # Refuses when nobody can act.
    with campaign.step("Move to the next turn"):
        for each in fighters(campaign, fight):
            if each.id == fight.turns.acting:
                ongoing_injuries.end_turn(campaign, each.sheet, each.part.turn.actions)
                turn_effects.end_turn(campaign, each.sheet)
                turn_effects.count_down(campaign, ships_in(campaign, fight), each.id)
                fight = fight.with_combatant(replace(each.part, has_acted=True))
        slowed = tuple(each.id for each in fighters(campaign, fight) if is_pending(each.sheet, SLOWED))
        old, left = replace(fight.turns, slowed=slowed), able(campaign, fight)
        turns = old.moved_on(left) if left else old.next_round(left)
        if turns.round > old.round:
            for each in fighters(campaign, fight):
                ongoing_injuries.end_round(campaign, each.sheet)
                turn_effects.end_round(campaign, each.sheet)
            turn_effects.count_down(campaign, ships_in(campaign, fight))
            turn_effects.wear_ships(campaign, ships_in(campaign, fight))
            turns = old.next_round(able(campaign, fight))
            announce(campaign, fight, f"Round {turns.round} begins.")
        _store_turns(campaign, _past_the_latest_roll(campaign, fight), turns)


def move_slot(campaign: Campaign, at: int, to: int) -> None:
    fight = running(campaign)
    with campaign.step("Change the turn order"):
        _store_turns(campaign, fight, fight.turns.reordered(at, to, able(campaign, fight)))


def end_encounter(campaign: Campaign) -> Encounter:
    """Ends the running encounter, and leaves a prepared one ready to be run again.

    What the fallen carried stays on offer. Gives it with those who took part in person and outlast it.
    """
    fight = running(campaign)
    everybody = fighters(campaign, fight.rewound())
    copies = [each.id for each in everybody if each.part.is_copy]
    slipped_away = {each.id for each in fight.combatants if each.has_left and each.is_unseen}
    touched = {each.id for each in everybody} | {each.id for each in (*party(campaign), *scene(campaign))}
    with campaign.step(f"End {fight.name}") as session:
        after = f" after {counted(fight.turns.round, 'round')}" if fight.turns.round else ""
        seen = (each.part for each in fighters(campaign, fight) if not each.part.is_unseen)
        last = announce(campaign, fight, f"The encounter ends{after}.", *seen)
        write_entry(campaign, replace(last, milestones=ending(campaign, fight), ends_a_fight=True))
        keep_spoils(campaign, fight)
        for who in touched:
            expire_effects(
                campaign, who, lambda effect: effect.ends_with_the_encounter or effect.key in WAITING
            )
            edit_character(
                campaign, who, "talents", unhurt if who in copies else partial(renewed, up_to=Uses.ENCOUNTER)
            )
        for who in copies:
            set_in_scene(campaign, who, False)
        for each in fighters(campaign, fight):
            if not each.part.is_copy:
                keep_hidden(campaign, each.id, each.part.is_unseen)
        for ship in fleet(campaign):
            left = undamaged(ship) if ship.owner in copies else after_the_fight(ship)
            for part in (each for each in fight.combatants if ship.id in each.borrowed):
                left = without_crew(part.id, left)
            if left != ship:
                store_vehicle(session, left)
        npcs = tuple(each.part for each in everybody if not each.sheet.is_pc)
        store_encounter(session, replace(fight.rewound(), combatants=npcs))
        if fight.improvised:
            delete_encounter(campaign, fight.id)
    in_person = tuple(
        each.part for each in everybody if not each.part.is_copy and each.id not in slipped_away
    )
    return replace(fight.rewound(), combatants=in_person)
