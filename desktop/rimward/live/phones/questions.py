"""The rolls that wait for players: what the GM has asked, and what a player is setting up alone."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cache, partial
from typing import TypeAlias

from rimward.errors import Refusal
from rimward.operations.contests import roll_contest
from rimward.operations.destiny_rolls import roll_for_destiny
from rimward.operations.fights import roll_initiative
from rimward.operations.rolls import roll_ahead, roll_group
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import find_character, party
from rimward.queries.checks import find_target, repaired
from rimward.queries.contests import contest_setup
from rimward.queries.encounters import running_encounter, without_slot
from rimward.queries.game_sessions import running_session
from rimward.queries.log import find_entry, latest_roll
from rimward.queries.party import for_anybody
from rimward.rules.checks.contest import check_contestant_count
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.combat.encounter import initiative
from rimward.rules.limits import new_id
from rimward.rules.log import Entry, EntryKind
from rimward.rules.rolling.dice import Die
from rimward.rules.rolling.pool import Pool
from rimward.rules.rolling.throwing import Throwing
from rimward.storage.campaign import Campaign

Rolling: TypeAlias = Callable[[CheckPlan, Throwing], Entry]


@dataclass(eq=False)
class AskedRoll:
    """A roll for each of some PCs, whose `plans` they may change. With a `pool`, that is rolled instead.

    `finish` gathers the rolls once all are made. A question with the same `subject` takes this one's place.
    """

    title: str
    subject: Hashable
    plans: dict[str, CheckPlan]
    roll: Rolling
    finish: Callable[[Throwing], Entry] | None = None
    pool: Pool | None = None
    # It also gives way to another with the same place.
    place: Hashable = None
    # What they all roll, in words, where the GM's screen no longer shows it.
    task: str = ""
    # Whether there is still any point in it.
    stands: Callable[[], bool] = lambda: True
    # Set up by its player, who then chooses the difficulty too.
    is_own: bool = False
    # Whether the GM has had the chance to answer an attack with the target's talents.
    is_cleared: bool = True
    # Whether it was asked with Secret on.
    is_secret: bool = False
    id: str = field(default_factory=new_id)
    # Ids of log entries, so that an undo opens the question again.
    answers: dict[str, str] = field(default_factory=dict)
    result: str = ""
    # Reads the PCs' checks from the GM's screen, where they can still be changed.
    set_up: Callable[[], dict[str, CheckPlan]] | None = None
    # A single check as the GM's screen has it, for as long as it is there.
    on_screen: CheckPlan | None = None
    _as_set_up: dict[str, CheckPlan] = field(init=False)
    # Answers by the task that they were for, in case the GM changes it back.
    _set_aside: dict[Hashable, str] = field(default_factory=dict, init=False)

    def __post_init__(self) -> None:
        self._as_set_up = dict(self.plans)

    def follow_the_set_up(self) -> None:
        """Takes up the GM's changes. Whoever now has another skill or difficulty rolls again."""
        if not self.set_up or (new := self.set_up()) == (old := self._as_set_up):
            return
        self._set_aside |= {_tasks([old[who]]): key for who, key in self.answers.items()}
        self.answers = {who: key for who in new if (key := self._set_aside.get(_tasks([new[who]])))}
        self.plans = {
            who: _changed(self.plans[who], old[who], plan) if who in old else plan
            for who, plan in new.items()
        }
        self._as_set_up = new

    def follow_edit(self, old: CheckPlan, new: CheckPlan) -> bool:
        """Takes up a change to the check that is still on the GM's screen, and says whether it was that."""
        if old != self.on_screen:
            return False
        self.on_screen = new if subject_of(new) == self.subject else None
        if self.on_screen:
            self.plans = {who: _changed(plan, old, new) for who, plan in self.plans.items()}
        return True

    def waiting(self, campaign: Campaign) -> list[str]:
        """Those who have yet to roll."""
        here = (who for who in self.plans if find_character(campaign, who))
        return [who for who in here if not find_entry(campaign, self.answers.get(who, ""))]

    def is_open(self, campaign: Campaign) -> bool:
        if self.result and find_entry(campaign, self.result):
            return False
        return bool(self.plans and (self.finish or self.waiting(campaign))) and self.stands()

    def earlier(self, campaign: Campaign) -> tuple[str, ...]:
        return tuple(each for each in self.answers.values() if find_entry(campaign, each))


class AskedOfAll(AskedRoll):
    """Everyone roll, which follows its own panel, and the Table's check for as long as that stays there."""

    def __init__(self, campaign: Campaign, plans: Sequence[CheckPlan], on_table: CheckPlan | None) -> None:
        super().__init__(
            "Everyone rolls",
            None,
            _of_the_party(campaign, plans),
            partial(roll_ahead, campaign),
            self._gather,
            place=("group", plans[0].approach.skill),
            set_up=lambda: _by_pc(campaign, self.everybody),
        )
        self._campaign, self.on_table = campaign, on_table
        self.change(plans)

    def change(self, plans: Sequence[CheckPlan]) -> None:
        first, book = plans[0], rulebook(self._campaign)
        skill = book.skill.get(first.approach.skill or "")
        difficulty = "Opposed" if first.opponent else book.game.difficulty_name(first.difficulty)
        self.everybody, self.subject = plans, ("group", _tasks(plans))
        self.task = f"{difficulty} {skill.name}" if skill else ""

    def follow_edit(self, old: CheckPlan, new: CheckPlan) -> bool:
        old, new = for_anybody(old), for_anybody(new)
        if old != self.on_table or old == new:
            return False
        is_same = (old.approach, old.opponent) == (new.approach, new.opponent)
        self.on_table = new if is_same and new.approach.skill == self.everybody[0].approach.skill else None
        if self.on_table:
            self.change([_changed(each, old, new) for each in self.everybody])
        return True

    def _gather(self, throwing: Throwing) -> Entry:
        still_here = [plan for each in self.everybody if (plan := repaired(self._campaign, each))]
        return roll_group(self._campaign, still_here, throwing)


def _changed(players: CheckPlan, old: CheckPlan, new: CheckPlan) -> CheckPlan:
    """The player's plan with whatever the GM has changed, or the GM's if it is for another skill."""
    if (new.approach.who, new.approach.skill) != (old.approach.who, old.approach.skill):
        return new
    changes = {e.name: now for e in fields(new) if (now := getattr(new, e.name)) != getattr(old, e.name)}
    destiny = (players.destiny | new.destiny - old.destiny) - (old.destiny - new.destiny)
    return replace(replace(players, **changes), destiny=destiny)


def _by_pc(campaign: Campaign, plans: Iterable[CheckPlan]) -> dict[str, CheckPlan]:
    pcs = {each.id for each in party(campaign)}
    return {str(each.approach.who): each for each in plans if each.approach.who in pcs}


def _of_the_party(campaign: Campaign, plans: Iterable[CheckPlan]) -> dict[str, CheckPlan]:
    if found := _by_pc(campaign, plans):
        return found
    raise Refusal("No player character makes this roll.")


def subject_of(plan: CheckPlan) -> Hashable:
    """The same for two checks of which one can be rolled in place of the other."""
    return "check", plan.approach.who, "attack" if plan.attack else plan.approach.skill


def while_aimed(campaign: Campaign, plan: CheckPlan) -> Callable[[], bool]:
    """Says whether an attack's target is still there, and the fight in which it was set up."""
    fight = running_encounter(campaign)

    def stands() -> bool:
        now = running_encounter(campaign)
        goes_on = not fight or (now and now.first_entry == fight.first_entry)
        return bool(goes_on and find_target(campaign, plan.target))

    return stands if plan.target else lambda: True


def _tasks(plans: Iterable[CheckPlan]) -> Hashable:
    return frozenset((each.approach, each.difficulty, each.opponent) for each in plans)


class Asker:
    """Makes each kind of question, or refuses if no PC would roll."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign

    def check(self, plan: CheckPlan, roll: Rolling) -> AskedRoll:
        plans, place = _of_the_party(self._campaign, [plan]), ("check", plan.approach.who)
        asked = AskedRoll(
            "", subject_of(plan), plans, roll, stands=while_aimed(self._campaign, plan), place=place
        )
        # An attack stays on the screen whole until it is rolled.
        asked.on_screen = plan if plan.attack else plan.after_roll
        return asked

    def group(self, plans: Sequence[CheckPlan], on_table: CheckPlan | None = None) -> AskedRoll:
        return AskedOfAll(self._campaign, plans, on_table)

    def contest(self, title: str, plans: Sequence[CheckPlan]) -> AskedRoll:
        """The contest that is set up, which the GM can go on changing until it is rolled."""
        campaign = self._campaign
        check_contestant_count(len(plans))

        def finish(throwing: Throwing) -> Entry:
            now = contest_setup(campaign)
            return roll_contest(campaign, now.title or title, now.plans, throwing)

        def last_rolled() -> str | None:
            rolled = latest_roll(campaign, EntryKind.CONTEST)
            return rolled.id if rolled else None

        before = last_rolled()
        return AskedRoll(
            title or "A contest",
            "contest",
            _of_the_party(campaign, plans),
            partial(roll_ahead, campaign),
            finish,
            stands=lambda: last_rolled() == before,
            set_up=lambda: _by_pc(campaign, contest_setup(campaign).plans),
        )

    def initiative(self) -> AskedRoll:
        campaign = self._campaign
        if not (fight := running_encounter(campaign)):
            raise Refusal("No encounter is running.")

        def plans() -> list[CheckPlan]:
            now = running_encounter(campaign)
            waiting = without_slot(campaign, now) if now and now.first_entry == fight.first_entry else ()
            return [initiative(each.part, rulebook(campaign)) for each in waiting]

        return AskedRoll(
            "Initiative",
            "initiative",
            _of_the_party(campaign, plans()),
            partial(roll_ahead, campaign),
            partial(roll_initiative, campaign),
            set_up=lambda: _by_pc(campaign, plans()),
        )

    def destiny(self, came: Sequence[str]) -> AskedRoll:
        def roll(plan: CheckPlan, throwing: Throwing) -> Entry:
            return roll_for_destiny(self._campaign, str(plan.approach.who), throwing)

        plans = _of_the_party(self._campaign, (CheckPlan(Approach(who)) for who in came))
        question = AskedRoll("Destiny", "destiny", plans, roll, pool=Pool((Die.FORCE,)))

        # The question is made before its session starts.
        @cache
        def its_session() -> str | None:
            return session()

        def session() -> str | None:
            now = running_session(self._campaign)
            return now.id if now else None

        question.stands = lambda: session() is not None and session() == its_session()
        return question
