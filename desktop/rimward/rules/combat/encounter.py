"""An encounter: who is in it, and how far it has got."""

from dataclasses import field, replace

from rimward.frozen import frozen
from rimward.rules.characters.character import Character
from rimward.rules.checks.plan import Approach, CheckPlan, Taken
from rimward.rules.checks.record import RollKind, RollRecord
from rimward.rules.combat.ground import Ground
from rimward.rules.combat.turn import Turn
from rimward.rules.combat.turns import Slot, Turns
from rimward.rules.games import Game
from rimward.rules.limits import identity
from rimward.rules.mechanisms.applying import renewed
from rimward.rules.mechanisms.cost import Uses
from rimward.rules.mechanisms.when import Fact
from rimward.rules.rolling.tally import Tally
from rimward.rules.rulebook import Rulebook
from rimward.rules.vehicles.duties import Duty

MAX_COMBATANTS = 40
# For the ready and for the surprised.
INITIATIVE_SKILLS = ("COOL", "VIGIL")
_USUAL_SKILL, _USUAL_ATTRIBUTE = "VIGIL", "AGI"


@frozen
class Combatant:
    """One character's part in an encounter.

    `id` is a character's. A copy is a character that belongs to the encounter.
    """

    id: str
    is_copy: bool = False
    hidden: bool = False
    # On the PCs' side, though not a PC.
    is_ally: bool = False
    # What initiative is rolled with; with neither, the usual.
    skill: str | None = None
    characteristic: str | None = None
    # These last for one run.
    revealed: bool = False
    has_slot: bool = False
    has_left: bool = False
    # The entry in which its initiative was rolled. While that is secret, so is its slot.
    initiative_entry: str | None = None
    # The latest round in which its turn has started, and whether any has ended.
    round_started: int = 0
    has_acted: bool = False
    # What it takes for its initiative roll, and leaves out of it.
    taken: tuple[Taken, ...] = ()
    unticked: tuple[str, ...] = ()
    turn: Turn = field(default_factory=Turn)
    # The manoeuvres that have gone into each weapon with Prepare, by its id.
    prepared: dict[str, int] = field(default_factory=dict)
    # The vehicles that a copy has boarded in this run, and leaves as it ends.
    borrowed: tuple[str, ...] = ()

    @property
    def is_unseen(self) -> bool:
        return self.hidden and not self.revealed


@frozen
class Strike:
    """An attack of the d20 game that was rolled in this `entry`, with the weapon's damage `dice`."""

    entry: str
    target: str
    weapon: str
    dice: str


@frozen
class Encounter:
    """A fight, prepared or running.

    It may list a character who has since been deleted; readers pass over those.
    """

    name: str
    id: str = identity()
    notes: str = ""
    combatants: tuple[Combatant, ...] = ()
    # Started on the spot, and not kept when it ends.
    improvised: bool = False
    running: bool = False
    turns: Turns = field(default_factory=Turns)
    # The ids of the campaign's vehicles that take part. Those that belong to its copies do so anyway.
    vehicles: tuple[str, ...] = ()
    # Those of either kind that have left this run.
    vehicles_gone: tuple[str, ...] = ()
    # The ground as it was prepared, and as it is in this run.
    prepared_ground: Ground = field(default_factory=Ground)
    present_ground: Ground | None = None
    # The ids of this run's first line in the log, and of the latest roll before the present turn.
    first_entry: str = ""
    earlier_roll: str = ""
    # A roll whose result has yet to be applied.
    duty: Duty | None = None
    strike: Strike | None = None

    @property
    def ground(self) -> Ground:
        return self.present_ground or self.prepared_ground

    def with_ground(self, new: Ground) -> "Encounter":
        return replace(self, present_ground=new) if self.running else replace(self, prepared_ground=new)

    def part(self, who: object) -> Combatant | None:
        """Somebody's part, unless they have left."""
        return next((each for each in self.combatants if each.id == who and not each.has_left), None)

    def with_combatant(self, new: Combatant) -> "Encounter":
        """Puts a combatant in place of the one with the same id, or else at the end."""
        combatants = {each.id: each for each in (*self.combatants, new)}
        return replace(self, combatants=tuple(combatants.values()))

    @property
    def acted(self) -> frozenset[str]:
        """Those who have had a turn in this fight, or are having one."""
        ended = {each.id for each in self.combatants if each.has_acted}
        return frozenset({*ended, *filter(None, (each.claimant for each in self.turns.slots))})

    def without(self, who: str) -> "Encounter":
        return replace(self, combatants=tuple(each for each in self.combatants if each.id != who))

    def rejoined_by(self, who: str, earlier: "Encounter") -> "Encounter":
        """Gives somebody who is no longer listed the place that they had earlier, as it was prepared."""
        if any(each.id == who for each in self.combatants):
            return self
        at, part = next(pair for pair in enumerate(earlier.rewound().combatants) if pair[1].id == who)
        return replace(self, combatants=(*self.combatants[:at], part, *self.combatants[at:]))

    def rewound(self) -> "Encounter":
        """The encounter as it was prepared, before it ran."""
        fresh = (
            Combatant(each.id, each.is_copy, each.hidden, each.is_ally, each.skill, each.characteristic)
            for each in self.combatants
        )
        again = Encounter(self.name, self.id, self.notes, tuple(fresh), self.improvised)
        return replace(again, vehicles=self.vehicles, prepared_ground=self.prepared_ground)


def initiative(part: Combatant, book: Rulebook) -> CheckPlan:
    """A combatant's check for initiative.

    It is Simple, with what was chosen, or else with the first usual thing that the campaign has.
    """
    ways = [(part.skill, part.characteristic), (_USUAL_SKILL, None), (None, _USUAL_ATTRIBUTE)]
    known = (way for way in ways if way[0] in book.skill or way[1] in book.characteristic)
    approach = Approach(part.id, *next(known, (None, book.characteristics[0].key)))
    return CheckPlan(approach, taken=part.taken, unticked=frozenset(part.unticked), facts=(Fact.INITIATIVE,))


def initiative_record(record: RollRecord) -> RollRecord:
    """A group's roll without its difficulty: nobody passes or fails initiative."""
    attempts = tuple(
        replace(each, roll=replace(each.roll, pool=replace(each.roll.pool, target=None)))
        for each in record.attempts
    )
    return RollRecord(RollKind.INITIATIVE, attempts)


def rolled_slot(game: Game, who: str, is_pc: bool, tally: Tally) -> Slot:
    """The slot that an initiative roll wins.

    Symbols score by successes and then Advantage: unlike in a contest, a Triumph breaks no tie.
    """
    if not game.has_shared_slots:
        return Slot(is_pc, (tally.total,), owner=who)
    return Slot(is_pc, (max(tally.success, 0), max(tally.advantage, 0)))


def unhurt(character: Character) -> Character:
    return replace(
        renewed(character, Uses.SESSION),
        wounds=0,
        strain=0,
        effects=(),
        stimpacks=0,
        treated=False,
        is_hidden=False,
    )
