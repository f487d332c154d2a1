"""The GM's side of the phones: the open questions and wishes, and the way of a player's roll."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any, TypeVar, cast

from rimward.errors import Refusal
from rimward.live.listeners import Listeners
from rimward.live.phones.questions import AskedOfAll, AskedRoll, Asker, subject_of
from rimward.live.phones.wishes import Wish
from rimward.live.table import LiveTable
from rimward.operations.log import add_note, whisper
from rimward.queries.characters import character, find_character
from rimward.queries.checks import ready_check, repaired
from rimward.queries.combat import aimed_plan
from rimward.queries.encounters import hidden_ids
from rimward.queries.ground import situated
from rimward.queries.log import entry
from rimward.rules.checks.destiny import Side
from rimward.rules.checks.plan import CheckPlan
from rimward.rules.combat.aiming import in_reach
from rimward.rules.log import Entry
from rimward.rules.rolling.throwing import BY_APP, Throwing
from rimward.rules.text import shortened
from rimward.storage.campaign import Campaign
from rimward.storage.notice import Notice

T = TypeVar("T")
_MOST_WISHES = 6


class Desk:
    """What waits for the players, and for the GM. `changed` hears of both."""

    def __init__(self, live: LiveTable) -> None:
        self.live, self.campaign = live, live.campaign
        self.changed: Listeners[[]] = Listeners()
        self.shows_odds, self.about = True, Asker(live.campaign)
        # Stores a roll and shows its dice. The window puts its own here.
        self.present: Callable[[Callable[[], Any]], Any] = lambda store: live.roll(
            store, lambda _: False, by_gm=False
        )
        # Whose dice are being thrown, if a player's; and for each player, the last word from the GM.
        self.roller: str | None = None
        self.news: dict[str, str] = {}
        # While rolls are being gathered, those whose dice have landed before.
        self.rolled_ahead: set[str] = set()
        # While the race is on the phones, the PC who was handed each racer here.
        self.handed: dict[int, str] | None = None
        self._questions: list[AskedRoll] = []
        self._wishes: list[Wish] = []
        self._shared: dict[object, object] = {}
        # Before the others, which may ask.
        self.campaign.listeners.insert(0, self._forget)
        self._due: list[AskedRoll] = []
        live.offer_changed.add(self._shared.clear)
        live.edited.add(self._follow_edit)
        self.changed.add(self._shared.clear)

    def close(self) -> None:
        self.live.offer_changed.remove(self._shared.clear)
        self.live.edited.remove(self._follow_edit)
        with suppress(ValueError):
            self.campaign.listeners.remove(self._forget)

    def _forget(self, _: Notice) -> None:
        self._shared.clear()

    def _follow_edit(self, old: CheckPlan, new: CheckPlan) -> None:
        if [each for each in self._questions if each.follow_edit(old, new)]:
            self.changed.tell()

    def asked_of_all(self, on_table: CheckPlan) -> AskedOfAll | None:
        """The open Everyone roll that was last set up from this check."""
        groups = (each for each in reversed(self.questions) if isinstance(each, AskedOfAll))
        return next((each for each in groups if each.on_table == on_table), None)

    @property
    def questions(self) -> list[AskedRoll]:
        return list(self.shared(self._open_questions))

    def _open_questions(self, campaign: Campaign) -> list[AskedRoll]:
        for each in self._questions:
            each.follow_the_set_up()
        return [each for each in self._questions if each.is_open(campaign)]

    def shared(self, query: Callable[[Campaign], T]) -> T:
        """A query's answer, kept for all the phones until anything is stored or Secret is switched."""
        if query not in self._shared:
            self._shared[query] = query(self.campaign)
        return cast(T, self._shared[query])

    def open_about(self, subject: Hashable) -> AskedRoll | None:
        return next((each for each in self.questions if each.subject == subject), None)

    def ask(self, new: AskedRoll) -> None:
        new.is_secret, same = self.campaign.in_secret and not new.is_own, self.open_about(new.subject)
        if same and same.finish:
            new.answers = {who: each for who, each in same.answers.items() if who in new.plans}
        kept = (
            each for each in self.questions if not (each is same or (new.place and each.place == new.place))
        )
        self._questions = [*kept, new]
        self.changed.tell()

    def withdraw(self, question: AskedRoll) -> None:
        self._questions = [each for each in self._questions if each is not question]
        self.changed.tell()

    def change_plan(self, question: AskedRoll, plan: CheckPlan) -> None:
        """Keeps a plan as its player has changed it, unless it cannot be rolled."""
        question.plans[str(plan.approach.who)] = ready_check(self.campaign, plan).plan
        self.changed.tell()

    def plan_of(self, question: AskedRoll, who: str) -> CheckPlan:
        """A player's plan, fitted to what is stored now."""
        plan = question.plans[who]
        plan = plan if question.pool else repaired(self.campaign, plan) or plan
        gms = self.live.gms_attack
        if question.is_own and plan.target and gms and gms.approach.who == who:
            plan = _with_the_gms_part(plan, gms)
        if plan.attack and plan.target:
            known = in_reach(situated(self.campaign, plan, plan.attack)) if question.is_own else plan.attack
            return aimed_plan(self.campaign, plan, known)
        return plan

    def as_it_stands(self, offered: CheckPlan) -> CheckPlan:
        """The check on offer with whatever its player has changed on the phone."""
        same = self.open_about(subject_of(offered))
        with suppress(Refusal):
            return self.plan_of(same, str(offered.approach.who)) if same and not same.is_secret else offered
        return offered

    def answer(self, question: AskedRoll, who: str, throwing: Throwing) -> None:
        """Rolls for one of those asked, whether they tapped or the GM rolls for them."""
        # The GM's card is not renewed while dice roll, so its buttons may be behind.
        if question not in self.questions or who not in question.waiting(self.campaign):
            raise Refusal("That roll has just been made.")
        plan = self.plan_of(question, who)

        def store() -> Entry:
            rolled = question.roll(plan, throwing)
            question.answers[who] = rolled.id
            return rolled

        self.roll_for(who, store, in_secret=question.is_secret)
        if question.is_own:
            self.withdraw(question)
        elif question.finish and not question.waiting(self.campaign):
            self._due.append(question)
        self.changed.tell()

    def roll_for(self, who: str, store: Callable[[], T], *, in_secret: bool = False) -> T:
        """Rolls as one undo step under a player's name. In secret, it is for that player and the GM."""
        campaign = self.campaign

        def named() -> T:
            with self._secretly(in_secret), campaign.step(f"{character(campaign, who).name}: Roll"):
                stored = store()
                is_theirs = isinstance(stored, Entry) and hidden_ids(campaign).isdisjoint(stored.cast)
                if isinstance(stored, Entry) and is_theirs and campaign.in_secret:
                    whisper(campaign, stored.id, who)
                    self.live.secret_rolls[who] = entry(campaign, stored.id)
                    return cast(T, self.live.secret_rolls[who])
            return stored

        self.live.results.land()
        self.roller = who
        try:
            return cast(T, self.present(named))
        finally:
            self.roller = None

    @contextmanager
    def _secretly(self, was_asked_so: bool) -> Iterator[None]:
        """What was asked in secret stays so, though the GM has since switched Secret off."""
        before = self.campaign.in_secret
        self.campaign.in_secret = before or was_asked_so
        try:
            yield
        finally:
            self.campaign.in_secret = before

    def gather_what_is_due(self) -> None:
        """Gathers the rolls of a question that has had its last answer, once the dice have landed."""
        while self._due and not self.live.results.is_holding:
            if (question := self._due.pop(0)) in self.questions and not question.waiting(self.campaign):
                self.finish(question)

    def finish(self, question: AskedRoll) -> None:
        """Rolls for whoever has not, and gathers the rolls."""
        if not question.finish:
            for who in question.waiting(self.campaign):
                self.answer(question, who, BY_APP)
            return
        finish, throwing = question.finish, Throwing(earlier=question.earlier(self.campaign))

        def store() -> Entry:
            with self._secretly(question.is_secret):
                question.result = (gathered := finish(throwing)).id
            return gathered

        with self._gathering(question):
            self.present(store)
        # The whole is the GM's roll.
        if self.live.handout and not entry(self.campaign, question.result).is_secret:
            self.live.hold_up(None)
        self.changed.tell()

    @contextmanager
    def _gathering(self, question: AskedRoll | None) -> Iterator[None]:
        self.rolled_ahead = set(question.plans) - set(question.waiting(self.campaign)) if question else set()
        try:
            yield
        finally:
            self.rolled_ahead = set()

    def take_over(self, subject: Hashable, throwing: Throwing, roll: Callable[[Throwing], object]) -> None:
        """Makes the GM's `roll` on the screen. What players have rolled or ticked for it stands."""
        same = self.open_about(subject)
        if same and same.on_screen:
            self.answer(same, str(same.on_screen.approach.who), throwing)
            return
        with self._gathering(same):
            roll(replace(throwing, earlier=same.earlier(self.campaign)) if same else throwing)
        if same:
            self.withdraw(same)

    @property
    def wishes(self) -> list[Wish]:
        return [each for each in self._wishes if find_character(self.campaign, each.who) and each.stands()]

    def wish(self, new: Wish) -> None:
        others = [each for each in self.wishes if (each.who, each.key) != (new.who, new.key)]
        if sum(each.who == new.who for each in others) >= _MOST_WISHES:
            raise Refusal(f"The GM has {_MOST_WISHES} things from you to answer first.")
        self._wishes = [*others, new]
        self.changed.tell()

    def grant(self, wish: Wish) -> None:
        if not any(each is wish for each in self.wishes):
            raise Refusal("That has just been taken back or settled.")
        with self.campaign.step(shortened(f"{character(self.campaign, wish.who).name}: {wish.words}")):
            wish.grant()
        # One that has ended by itself comes back with an undo.
        if wish.stands():
            self.drop(wish)
        self.changed.tell()

    def decline(self, wish: Wish) -> None:
        self.news[wish.who] = f"The GM said no to this: {wish.words}"
        self.drop(wish)

    def drop(self, wish: Wish) -> None:
        self._wishes = [each for each in self._wishes if each is not wish]
        self.changed.tell()

    def whisper(self, who: str, words: str) -> None:
        """Sends one player a note, which stays in the log for the two of them."""
        with self.campaign.step(f"Whisper to {character(self.campaign, who).name}"):
            whisper(self.campaign, add_note(self.campaign, words).id, who)
        self.news[who] = words.strip()
        self.changed.tell()

    def hand_out_the_race(self, handed: dict[int, str] | None) -> None:
        self.handed = handed
        self.changed.tell()


def _with_the_gms_part(plan: CheckPlan, gms: CheckPlan) -> CheckPlan:
    """A player's attack with what the GM has added. Where no range sets the difficulty, the GM does."""
    destiny = plan.destiny - {Side.DARK} | gms.destiny & {Side.DARK}
    plan = replace(plan, modifiers=gms.added_by_hand, destiny=destiny)
    if plan.attack:
        return plan
    opponent = gms.opponent and replace(gms.opponent, who=str(plan.target))
    return replace(plan, difficulty=gms.difficulty, opponent=opponent)
