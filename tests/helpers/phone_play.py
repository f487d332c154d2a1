"""Random play with the phones: what the GM does at the desk, and presses of whatever players are offered."""

from collections import Counter
from contextlib import suppress
from functools import partial

from rimward.errors import Refusal
from rimward.live.phones.desk import Desk
from rimward.live.phones.hub import Hub
from rimward.live.table import LiveTable
from rimward.operations import attacks, fights, recovery, rolls
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import character, party
from rimward.queries.encounters import running_encounter
from rimward.queries.page_play import shared_page
from rimward.rules.players.phone import PhoneButton, Shown
from rimward.storage.notice import Topic
from tests.helpers.phones import presses, within

ANSWERS = {"number": ("7", "20", "1", "99", "x"), "symbols": ("ssaa", "xaaaa", "ft", "-", "ln", "?", "")}


class PhonePlay:
    """Everything that a phone gets goes to `search`, with the id of its character."""

    def __init__(self, chooser, search):
        self.chooser, self.campaign, self.random = chooser, chooser.campaign, chooser.random
        self.search, self.desk = search, Desk(LiveTable(self.campaign))
        self.hub, self.done, self._notices = Hub(self.desk), Counter(), []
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
        self.desk.changed.remove(hub._renew)

    def players_turn(self):
        """A few taps on one phone, which is likely to be one that is called."""
        views = {each.id: self.view(each.id, "now") for each in party(self.campaign)}
        called = [who for who, view in views.items() if view.call]
        who = self.chooser.one(self.chooser.seldom(views, called or views))
        tab = "now" if who in called and self.random.random() < 0.7 else self.chooser.one(views[who].tabs)[0]
        for _ in range(4):
            tab = self._tap(who, tab) or tab

    def _tap(self, who, tab):
        view = self.view(who, tab)
        cards = [each for each in view.cards if any(presses(each))]
        card = self.chooser.one(self.chooser.seldom(cards, [e for e in cards if e.calling] or cards))
        buttons = {each.press: each for each in within(card) if isinstance(each, PhoneButton)}
        offered = list(presses(card))
        main = [each for each in offered if each[1] in buttons and buttons[each[1]].primary]
        words, key = self.chooser.one(main if main and self.random.random() < 0.4 else offered)
        form = key in buttons and buttons[key].form
        text = self.chooser.one(ANSWERS.get(form.takes, [self.chooser.text])) if form else ""
        name, others = character(self.campaign, who).name, self._may_change(who, card)
        self._notices.clear()
        try:
            reply = self.hub.press(who, tab, key, text)
        except Refusal as refusal:
            self.search(who, str(refusal))
            assert not self._notices, f"{words}: {refusal}"
            self.done["refused"] += 1
            return None
        self.search(who, reply)
        self.done[tab] += 1
        if self._notices:
            (notice,) = self._notices
            assert notice.ids(Topic.CHARACTERS) <= {who, *others}, f"{card.title}: {words}"
            assert self.campaign.undo_name.startswith(name[:40]), words
        return reply.tab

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
                self.done["wishes"] += 1
        with suppress(Refusal):
            desk.gather_what_is_due()
        moves = [self._check, self._group, self._contest, self._initiative, self._settle, self._settle]
        moves += [self._show, self._secret, self._whisper, self._offer, self._next_turn, self._next_turn]
        moves += [self._destiny, self._attack, self._treatment, self._race] if game.has_combat_rules else []
        with suppress(Refusal):
            (move := self.chooser.one(moves))()
            self.done[move.__name__] += 1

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
        self.desk.ask(self.desk.about.initiative())

    def _destiny(self):
        self.desk.ask(self.desk.about.destiny(self.chooser.pcs))

    def _race(self):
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
