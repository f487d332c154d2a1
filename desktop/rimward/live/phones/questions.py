"""The rolls that wait for players: what the GM has asked, and what a player is setting up alone."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TypeAlias

from rimward.errors import Refusal
from rimward.operations.contests import roll_contest
from rimward.operations.destiny_rolls import roll_for_destiny
from rimward.operations.fights import roll_initiative
from rimward.operations.rolls import Throwing, roll_ahead, roll_group
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import find_character, party
from rimward.queries.encounters import running_encounter, without_slot
from rimward.queries.game_sessions import running_session
from rimward.queries.log import find_entry
from rimward.rules.checks.contest import check_contestant_count
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.combat.encounter import initiative
from rimward.rules.limits import new_id
from rimward.rules.log import Entry
from rimward.rules.rolling.dice import Die
from rimward.rules.rolling.pool import Pool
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
    # Whether there is still any point in it.
    stands: Callable[[], bool] = lambda: True
    # Set up by its player, who then chooses the difficulty too.
    is_own: bool = False
    # Whether the GM has had the chance to answer an attack with the target's talents.
    is_cleared: bool = True
    id: str = field(default_factory=new_id)
    # Ids of log entries, so that an undo opens the question again.
    answers: dict[str, str] = field(default_factory=dict)
    result: str = ""

    def waiting(self, campaign: Campaign) -> list[str]:
        """Those who have yet to roll."""
        here = (who for who in self.plans if find_character(campaign, who))
        return [who for who in here if not find_entry(campaign, self.answers.get(who, ""))]

    def is_open(self, campaign: Campaign) -> bool:
        if self.result and find_entry(campaign, self.result):
            return False
        return bool(self.finish or self.waiting(campaign)) and self.stands()

    def earlier(self, campaign: Campaign) -> tuple[str, ...]:
        return tuple(each for each in self.answers.values() if find_entry(campaign, each))


def _of_the_party(campaign: Campaign, plans: Iterable[CheckPlan]) -> dict[str, CheckPlan]:
    pcs = {each.id for each in party(campaign)}
    if found := {str(each.approach.who): each for each in plans if each.approach.who in pcs}:
        return found
    raise Refusal("No player character makes this roll.")


def _tasks(plans: Iterable[CheckPlan]) -> Hashable:
    return frozenset((each.approach, each.difficulty) for each in plans)


class Asker:
    """Makes each kind of question, or refuses if no PC would roll."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign

    def check(self, plan: CheckPlan, roll: Rolling) -> AskedRoll:
        return AskedRoll("", ("check", plan.approach.who), _of_the_party(self._campaign, [plan]), roll)

    def group(self, plans: Sequence[CheckPlan]) -> AskedRoll:
        """Everyone roll."""
        roll, finish = partial(roll_ahead, self._campaign), partial(roll_group, self._campaign, plans)
        return AskedRoll(
            "Everyone rolls", ("group", _tasks(plans)), _of_the_party(self._campaign, plans), roll, finish
        )

    def contest(self, title: str, plans: Sequence[CheckPlan]) -> AskedRoll:
        check_contestant_count(len(plans))
        roll, finish = (
            partial(roll_ahead, self._campaign),
            partial(roll_contest, self._campaign, title, plans),
        )
        return AskedRoll(
            title or "A contest",
            ("contest", _tasks(plans)),
            _of_the_party(self._campaign, plans),
            roll,
            finish,
        )

    def initiative(self) -> AskedRoll:
        if not (fight := running_encounter(self._campaign)):
            raise Refusal("No encounter is running.")
        plans = [
            initiative(each.part, rulebook(self._campaign)) for each in without_slot(self._campaign, fight)
        ]

        def stands() -> bool:
            now = running_encounter(self._campaign)
            return bool(now and now.first_entry == fight.first_entry and without_slot(self._campaign, now))

        roll, finish = partial(roll_ahead, self._campaign), partial(roll_initiative, self._campaign)
        return AskedRoll(
            "Initiative", "initiative", _of_the_party(self._campaign, plans), roll, finish, stands=stands
        )

    def destiny(self, came: Sequence[str]) -> AskedRoll:
        def roll(plan: CheckPlan, throwing: Throwing) -> Entry:
            return roll_for_destiny(self._campaign, str(plan.approach.who), throwing)

        plans = _of_the_party(self._campaign, (CheckPlan(Approach(who)) for who in came))
        question = AskedRoll("Destiny", "destiny", plans, roll, pool=Pool((Die.FORCE,)))
        question.stands = lambda: running_session(self._campaign) is not None
        return question
