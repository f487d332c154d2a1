"""Random play with the phones: what the GM does at the desk, and presses of whatever players are offered."""

from collections import Counter
from contextlib import suppress
from functools import partial

from rimward.errors import Refusal
from rimward.live.phones.desk import Desk
from rimward.live.phones.hub import Hub
from rimward.live.table import LiveTable
from rimward.operations import attacks, fights, races, recovery, rolls
from rimward.operations.game_sessions import start_session
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import character, party
from rimward.queries.encounters import encounters, running_encounter
from rimward.queries.game_sessions import running_session
from rimward.queries.page_play import shared_page
from rimward.queries.races import current_race
from rimward.rules.players.phone import PhoneButton, Shown
from rimward.storage.notice import Topic
from tests.helpers.phones import presses, within

ANSWERS = {"number": ("7", "20", "1", "99", "x"), "symbols": ("ssaa", "xaaaa", "ft", "-", "ln", "?", "")}


class PhonePlay:
    """Everything that a phone gets goes to `search`, with the id of its character. `done` counts taps."""

    def __init__(self, chooser, search):
        self.chooser, self.campaign, self.random = chooser, chooser.campaign, chooser.random
        self.search, self.desk = search, Desk(LiveTable(self.campaign))
        self.hub, self.done, self._notices = Hub(self.desk), Counter(), []
        self._deck = []
        self.campaign.listeners.append(self._notices.append)

    def view(self, who, tab, hub=None):
        view = (hub or self.hub).view(who, tab)
        named = [view.portrait, *(each.id for each in within(view) if isinstance(each, Shown))]
        pictures = [(hub or self.hub).picture(who, each) for each in named if each]
        assert all(pictures)
        self.search(who, (view, pictures))
        return view

    def read_everything(self, who):
        """Every side of every tab, on a phone that has kept nothing."""
        hub = Hub(self.desk)
        for tab, _ in self.view(who, "now", hub).tabs[1:]:
            first = self.view(who, tab, hub).cards[0]
            for _, key in list(presses(first))[1:] if first.key.startswith("side") else ():
                hub.press(who, tab, key)
                self.view(who, tab, hub)
        hub.close()

    def players_turn(self):
        """A few taps on one phone, which is likely to be one that is called."""
        pcs = [each.id for each in party(self.campaign)]
        self.random.shuffle(pcs)
        who = next((each for each in pcs if self.view(each, "now").call), None) or self.chooser.one(pcs)
        view = self.view(who, "now")
        tab = "now" if view.call and self.random.random() < 0.6 else self.chooser.one(view.tabs)[0]
        for _ in range(4):
            tab = self._tap(who, tab) or tab

    def _tap(self, who, tab):
        view = self.view(who, tab)
        cards = [each for each in view.cards if any(presses(each))]
        # These are always there, and would take most of the taps.
        news = [each for each in cards if each.key != "health" and not each.key.startswith("side")]
        usual = [each for each in news if each.calling] or news
        card = self.chooser.one(cards if self.random.random() < 0.25 else usual)
        buttons = {each.press: each for each in within(card) if isinstance(each, PhoneButton)}
        offered = list(presses(card))
        main = [each for each in offered if each[1] in buttons and buttons[each[1]].primary]
        words, key = self.chooser.one(main if main and self.random.random() < 0.4 else offered)
        form = key in buttons and buttons[key].form
        text = self.chooser.one(ANSWERS.get(form.takes, [self.chooser.text])) if form else ""
        name, others = character(self.campaign, who).name, self._may_change(who, card)
        here = {each.id for each in self.chooser.sheets}
        has_a_stand_in = any(
            character(self.campaign, each).stock for each in self._named_in(who, card) & here
        )
        self._notices.clear()
        try:
            reply = self.hub.press(who, tab, key, text)
        except Refusal as refusal:
            self.search(who, str(refusal))
            assert not self._notices, f"{words}: {refusal}"
            return None
        self.search(who, reply)
        self.done[tab] += 1
        if self._notices:
            (notice,) = self._notices
            # One from the bestiary whom the GM has named is played by a new copy.
            changed = notice.ids(Topic.CHARACTERS) & here if has_a_stand_in else notice.ids(Topic.CHARACTERS)
            assert changed <= {who, *others}, f"{card.title}: {words}"
            assert self.campaign.undo_name.startswith(name[:40]), words
        return reply.tab

    def _named_in(self, who, card):
        plans = (each.plans[who] for each in self.desk.questions if each.id == card.key)
        return {each for plan in plans for each in (*plan.cast, plan.target)}

    def _may_change(self, who, card):
        """Those whom the GM has made part of this roll, and those whose effects end by this character."""
        plans = [each.plans[who] for each in self.desk.questions if each.id == card.key]
        paying = [each for plan in plans if plan.taken for each in (*plan.cast, plan.target)]
        patients = [plan.treatment.patient for plan in plans if plan.treatment]
        sheets = self.chooser.sheets
        bound = [e.id for e in sheets if any(who in (one.giver, *one.shared_by) for one in e.effects)]
        return [*paying, *patients, *bound, *(each for plan in plans for each in plan.helpers)]

    def gms_turn(self):
        """Asks something, or deals with what waits."""
        desk, game = self.desk, rulebook(self.campaign).game
        for wish in desk.wishes:
            assert isinstance(wish.for_gm(), str)
            with suppress(Refusal):
                self.chooser.one(wish.ticks()).switch()
            with suppress(Refusal):
                self.chooser.seldom(desk.decline, desk.grant)(wish)
        with suppress(Refusal):
            desk.gather_what_is_due()
        moves = [self._check, self._group, self._contest, self._initiative, self._settle, self._settle]
        moves += [self._show, self._secret, self._whisper, self._offer, self._next_turn, self._next_turn]
        moves += [self._destiny, self._attack, self._treatment, self._race] if game.has_combat_rules else []
        # As from a deck of cards, so that a short play has every kind of question.
        self._deck = self._deck or self.random.sample(moves, len(moves))
        with suppress(Refusal):
            self._deck.pop()()

    def _ask(self, plan, operation):
        self.desk.ask(self.desk.about.check(plan, partial(operation, self.campaign)))

    def _check(self):
        self._ask(self.chooser.plan(self.chooser.pc), rolls.roll_check)

    def _attack(self):
        plan = self.chooser.attack()
        self.desk.live.offer(plan)
        self._ask(plan, attacks.roll_attack)

    def _treatment(self):
        self._ask(self.chooser.treatment(), recovery.roll_treatment)

    def _group(self):
        self.desk.ask(self.desk.about.group(self.chooser.plans))

    def _contest(self):
        self.desk.ask(self.desk.about.contest("Arm wrestling", self.chooser.plans))

    def _initiative(self):
        if running_encounter(self.campaign):
            fights.end_encounter(self.campaign)
        fights.start_encounter(self.campaign, self.chooser.one(encounters(self.campaign)).id)
        self.desk.ask(self.desk.about.initiative())

    def _destiny(self):
        if not running_session(self.campaign):
            start_session(self.campaign, self.chooser.pcs)
        self.desk.ask(self.desk.about.destiny(self.chooser.pcs))

    def _race(self):
        if not current_race(self.campaign):
            races.start_race(self.campaign)
        self.desk.hand_out_the_race(dict.fromkeys(range(8), self.chooser.pc))

    def _settle(self):
        self.chooser.one([self.desk.finish, self.desk.withdraw])(self.chooser.one(self.desk.questions))

    def _show(self):
        self.desk.live.hold_up(shared_page(self.campaign, self.chooser.page.id))

    def _secret(self):
        self.desk.live.set_secret(not self.campaign.in_secret and self.chooser.flag)

    def _whisper(self):
        self.desk.whisper(self.chooser.pc, self.chooser.text)

    def _offer(self):
        self.desk.live.offer(self.chooser.plan())

    def _next_turn(self):
        fight = running_encounter(self.campaign)
        (fights.next_turn if fight and fight.turns.slots else fights.roll_initiative)(self.campaign)
