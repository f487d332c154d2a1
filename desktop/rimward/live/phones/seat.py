"""One player's place at the table, while a tab of their phone is put together."""

from collections.abc import Callable
from functools import partial
from hashlib import blake2s
from typing import Any, TypeAlias

from rimward.errors import Refusal
from rimward.live.phones.desk import Desk
from rimward.live.phones.questions import AskedRoll, Rolling, subject_of
from rimward.live.phones.wishes import Wish
from rimward.live.phones.wording import bits, button, wide
from rimward.operations.rolls import roll_check
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import party
from rimward.queries.checks import ready_check
from rimward.queries.encounters import aliases, hidden_ids, running_encounter
from rimward.rules.characters.character import Character
from rimward.rules.checks.plan import CheckPlan
from rimward.rules.players.aliases import renamed
from rimward.rules.players.log import Viewer
from rimward.rules.players.phone import Buttons, PhoneButton, PhoneForm, Reply
from rimward.rules.players.sheet import player_sheet
from rimward.rules.rolling.dice import Die, Symbol
from rimward.rules.rolling.pool import Pool
from rimward.rules.rolling.throwing import BY_APP, Throwing
from rimward.rules.text import shortened
from rimward.rules.vehicles.vehicle import Vehicle

Act: TypeAlias = Callable[[str], object]
NOW = "now"


class Seat:
    """Gives cards the player's sheet, and collects what their buttons do and the pictures that they show.

    Only what is collected here can be pressed or fetched. `memory` lasts from one view to the next.
    """

    def __init__(self, desk: Desk, sheet: Character, memory: dict[str, Any]) -> None:
        self.desk, self.live, self.campaign, self.memory = desk, desk.live, desk.campaign, memory
        self.who, self.viewer, self.book = sheet.id, Viewer(sheet.id), rulebook(desk.campaign)
        self.game = self.book.game
        self.sheet = player_sheet(sheet).as_character()
        self.acts: dict[str, Act] = {}
        self.pictures: dict[str, bytes] = {}

    def press(self, run: Callable[[], object], *what: object) -> str:
        """The key of a press that runs this. `what` tells it from any other, now and in later views.

        `run` may give a `Reply`. Anything else that it gives is dropped.
        """
        return self.takes(lambda _: run(), *what)

    def takes(self, run: Act, *what: object) -> str:
        """The key of a press that comes with the answer to a form."""
        self.acts[key := blake2s(repr(what).encode(), digest_size=8).hexdigest()] = run
        return key

    def step(self, name: str, run: Callable[[], object], *what: object) -> str:
        """The key of a press that is one undo step, under the player's name."""

        def named() -> object:
            with self.campaign.step(shortened(f"{self.sheet.name}: {name}")):
                return run()

        return self.press(named, name, *what)

    def wish(
        self,
        words: str,
        grant: Callable[[], object],
        *what: object,
        stands: Callable[[], bool] = lambda: True,
    ) -> str:
        """The key of a press that asks the GM for something that touches anybody else."""
        wish = Wish(self.who, (words, *what), words, grant, stands=stands)
        return self.press(partial(self.desk.wish, wish), "wish", words, *what)

    def picture(self, image: bytes) -> str:
        self.pictures[key := blake2s(image, digest_size=12).hexdigest()] = image
        return key

    def set_up(self, plan: CheckPlan, roll: Rolling | None = None) -> Reply:
        """Puts a check of the player's own on the first tab, in place of any other."""
        ready_check(self.campaign, plan)
        roll = roll or partial(roll_check, self.campaign)
        place = "own", self.who
        own = AskedRoll(
            "", place, {self.who: plan}, roll, place=place, is_own=True, is_cleared=not plan.attack
        )
        if plan.target:
            # The GM's roll or question takes its place, and it ends with the turn.
            own.subject, turn = subject_of(plan) if plan.attack else place, self._turn()
            own.stands = lambda: self._turn() == turn
        self.desk.ask(own)
        return Reply(tab=NOW)

    def _turn(self) -> object:
        fight = running_encounter(self.campaign)
        return fight and (fight.first_entry, fight.turns.round, fight.turns.current, fight.turns.acting)

    @property
    def in_sight(self) -> set[str]:
        """The party, and those seen in the fight, but not whom the GM merely keeps at hand."""
        fight = running_encounter(self.campaign)
        seen = (each.id for each in (fight.combatants if fight else ()) if not each.is_unseen)
        return {*seen, *(each.id for each in party(self.campaign))}

    def known_as(self, one: Character | Vehicle) -> str:
        """The name that the players know somebody by."""
        if one.id in hidden_ids(self.campaign):
            return "Somebody unseen"
        return (one.alias if isinstance(one, Character) else "") or renamed(one.name, aliases(self.campaign))

    def roll_buttons(self, pool: Pool, roll: Callable[[Throwing], object], *what: object) -> Buttons:
        """Roll, and the form for real dice."""
        pips = Symbol.LIGHT + Symbol.DARK if Die.FORCE in pool.dice else ""
        usual = "sxafdt" if any(each is not Die.FORCE for each in pool.dice) else ""
        if pool.has_numbers:
            form = PhoneForm("The number that came up, without any bonus", "number")
        else:
            form = PhoneForm("Tap each symbol that the dice show", "symbols", usual + pips)

        def enter(text: str) -> object:
            if not text.strip():
                raise Refusal("Enter what came up first.")
            return roll(Throwing((text,)))

        real = PhoneButton(bits("I rolled real dice"), self.takes(enter, "real", pool, *what), form=form)
        return wide(
            button("Roll", self.press(partial(roll, BY_APP), "roll", pool, *what), primary=True), real
        )
