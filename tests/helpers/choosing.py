"""Random arguments for operations: what a screen could offer, and now and then something to refuse."""

from dataclasses import replace

from rimward.errors import Refusal
from rimward.exchange.character_file import read_character_file
from rimward.exchange.importers.reading import read_files
from rimward.operations.advancement import today
from rimward.operations.belongings import SheetList
from rimward.operations.importing import new_batch
from rimward.queries import characters, combat, encounters, log, races, spending, vehicles
from rimward.queries.bin import binned
from rimward.queries.campaigns import rulebook
from rimward.queries.checks import ready_check
from rimward.queries.contests import contest_setup
from rimward.queries.ground import tokens
from rimward.queries.library import catalogue, library_items, library_talents
from rimward.queries.offers import offers_after
from rimward.queries.pages import pages
from rimward.rules.characters import advancement, refunds
from rimward.rules.characters.character import Character, Kind, ObligationOrDuty
from rimward.rules.characters.effect import Effect
from rimward.rules.characters.talent import ForcePower
from rimward.rules.checks.destiny import Side
from rimward.rules.checks.plan import Approach, CheckPlan, Extra, Treatment
from rimward.rules.checks.spends import COSTS, STOCK_SPENDS, Aim, Setting, Spend, SpendList
from rimward.rules.combat.attack import Attack
from rimward.rules.combat.attack_record import AttackEffectKind
from rimward.rules.combat.ranges import Range
from rimward.rules.definitions.origins import Specialization
from rimward.rules.definitions.stock import stock_talents
from rimward.rules.limits import new_id
from rimward.rules.mechanisms.offers import offers_to_use
from rimward.rules.mechanisms.rule import Until
from rimward.rules.race import engine
from rimward.rules.rolling.throwing import Throwing
from rimward.rules.rulebook import Skill
from rimward.rules.trade import fitting, market
from rimward.rules.trees import buying
from rimward.rules.vehicles.duties import CrewAction, Duty
from rimward.rules.vehicles.vehicle import Stance, Zone
from tests.helpers import files
from tests.helpers.fighting import weapon

TEXTS = ("Vex", "Oona", "Guard 2", 'O\'Ryn "Q"; --', "<img src=x>", "D&D", "=1+1", "🎲 שלום", "Rook", "Ash")
BAD_TEXTS = ("", " ", "a\0b", "two\nlines", "W" * 80, "W" * 200, "\ud83c")
QUALITIES = ("Blast 4, Burn 2, Linked 1", "Sunder, Ensnare 1, Limited Ammo 2", "Guided 2, Slow-Firing 1, Ion")
IMPORTS = {"a.xml": files.PILOT, "b.xml": files.SKIFF, "c.json": files.ADVERSARIES, "d.csv": files.ROWS}


class NoChoice(Refusal):
    pass


class Chooser:
    """Each property gives a fresh choice. Where there is nothing to choose from, it refuses."""

    def __init__(self, campaign, random):
        self.campaign, self.random = campaign, random
        self.post = campaign.path.with_suffix(".rimchar")

    @property
    def page(self):
        return self.one(self.ask(pages))

    @property
    def folder(self):
        return self.one([(), ("Places",), ("Places", self.text)])

    @property
    def markdown(self):
        return f"> @{self.sheet.name} [[{self.text}]]\n\n![[map.png]] Easy Stealth\nLoot: 5 credits"

    def one(self, choices):
        if not (choices := list(choices)):
            raise NoChoice
        return self.random.choice(choices)

    def seldom(self, value, usual=None):
        return value if self.random.random() < 0.15 else usual

    def seldom_if(self, busy):
        """No arguments. It keeps a move from cutting short, time after time, what is under way."""
        if busy and not self.seldom(True):
            raise NoChoice
        return ()

    def number(self, low, high):
        return self.one([-1, 1000, 10**20]) if self.random.random() < 0.05 else self.random.randint(low, high)

    def ask(self, query, *arguments):
        return query(self.campaign, *arguments)

    book = property(lambda self: self.ask(rulebook))
    flag = property(lambda self: self.one([True, False]))
    text = property(lambda self: self.one(self.seldom(BAD_TEXTS, TEXTS)))
    skill = property(lambda self: self.one(self.book.skill))
    characteristic = property(lambda self: self.one(self.book.characteristic))
    sheets = property(lambda self: characters.all_characters(self.campaign, with_copies=True))
    sheet = property(lambda self: self.one(self.sheets))
    who = property(lambda self: self.sheet.id)
    pc = property(lambda self: self.one(self.ask(characters.party)).id)
    listed = property(lambda self: self.one(self.ask(characters.everyone)).id)
    some = property(lambda self: list(dict.fromkeys(self.who for _ in range(3))))
    pcs = property(lambda self: list(dict.fromkeys(self.pc for _ in range(3))))
    ship = property(lambda self: self.one(self.ask(vehicles.vehicles)))
    entry = property(lambda self: self.one(self.ask(log.latest, 6)).id)
    rolled = property(lambda self: self.one([each for each in self.ask(log.latest, 9) if each.record][:2]))
    stocked = property(lambda self: self.one(self.ask(library_talents) + self.ask(library_items)))
    binned = property(lambda self: self.one(self.ask(binned)).id)
    encounter = property(lambda self: self.one(self.ask(encounters.encounters)))
    fight = property(lambda self: self.one(filter(None, [self.ask(encounters.running_encounter)])))
    fighter = property(lambda self: self.one(self.fight.combatants).id)
    acting = property(lambda self: self.seldom(None, self.fight.turns.acting) or self.fighter)
    racer = property(lambda self: self.one(range(len(self.ask(races.set_up).field))))
    effect = property(lambda self: Effect(self.text, self.one(Until)))
    talent = property(
        lambda self: replace(self.one(stock_talents().values()), id=new_id(), ranks=self.number(1, 3))
    )
    item = property(lambda self: weapon(self.one(QUALITIES), self.skill, critical=1, name=self.text))
    letter = property(lambda self: read_character_file(self.post))

    @property
    def real(self):
        return self.one(
            ["4s6a1x", "3s5a", "2f3t1d", "1f4a2l2n", "-"] if self.book.game.has_destiny else ["1", "12", "20"]
        )

    def throwing(self, count=1):
        real = Throwing((self.real,) * count)
        return self.one([Throwing(), Throwing(), real, real, real, Throwing(unrecorded=True)])

    def thrown(self, plans):
        return plans, self.throwing(len(plans))

    def use(self):
        offer = self.one(each for sheet in self.sheets for each in offers_to_use(sheet))
        return offer.owner, offer.id, self.number(1, offer.most), self.some

    def after_offer(self):
        rolled = self.rolled
        return rolled.id, 0, self.one(self.ask(offers_after, rolled.record, 0)).offer.id

    def taking(self, plan):
        """The plan with some of what it is offered."""
        for offer in self.ask(ready_check, plan).brought.offers:
            plan = plan.with_taken(offer, self.random.randint(0, offer.most))
        return plan

    def plan(self, who=None):
        return self.taking(self._plan(who))

    def _plan(self, who):
        game = self.book.game
        return CheckPlan(
            Approach(who or self.seldom(Extra("Stranger", 2, 1), self.who), self.skill),
            self.one(game.difficulties.values()),
            opponent=self.seldom(Approach(self.who, self.skill)),
            helpers=self.seldom((self.who,), ()) if game.has_assistance else (),
            destiny=frozenset(self.seldom([self.one(Side)], []) if game.has_destiny else []),
        )

    @property
    def plans(self):
        skill, difficulty = self.skill, self.one(self.book.game.difficulties.values())
        return [CheckPlan(Approach(who, skill), difficulty) for who in self.some]

    def character(self):
        ranks = {self.skill: self.number(0, 3)}
        return Character(self.text, self.one(Kind), level=self.number(1, 9), ranks=ranks)

    def rules(self):
        book, gone = self.book, self.skill
        added = Skill(f"OWN{self.number(0, 9)}", self.text, self.characteristic)
        own = Spend("own", self.one(COSTS), self.text, aim=self.one(Aim), strain=self.number(-1, 1))
        changes = [
            {"gated": not book.gated},
            {"bubbles": tuple(sorted(self.number(1, 20) for _ in book.bubbles))},
            {"skills": (*book.skills, added)},
            {"own_spends": (SpendList(self.one(Setting), (own, *STOCK_SPENDS[self.one(Setting)])),)},
            {"skills": tuple(each for each in book.skills if each.key != gone)},
        ]
        return replace(book, **self.one(changes))

    def belonging(self):
        stake = ObligationOrDuty(self.text, self.number(1, 40))
        entries = [self.talent, ForcePower(self.text), self.item, self.effect, stake, stake]
        return self.one(zip(SheetList, entries, strict=True))

    def owned(self, *scopes):
        return self.one(
            (sheet.id, sheet_list, each)
            for sheet in self.sheets
            for sheet_list in scopes
            for each in getattr(sheet, sheet_list)
        )

    def purchase(self):
        book, on = self.book, self.ask(today)
        return self.one(
            [
                lambda old: advancement.buy_rank(old, book, self.skill, on),
                lambda old: advancement.buy_characteristic(old, book, self.characteristic, on),
                lambda old: advancement.buy_talent(old, book, self.talent, 1, on),
                lambda old: advancement.buy_specialization(
                    old, Specialization(self.text), [self.skill], on, outside=False
                ),
                lambda old: refunds.refunded(old, self.one(old.ledger).id),
                *[self._in_a_tree] * 3,
                self._in_the_shop,
            ]
        )

    def _in_a_tree(self, old):
        offered, on = self.ask(catalogue), self.ask(today)
        tree = self.one([*old.trees, offered.for_a_sheet(self.one(offered.trees))])
        if tree.owned and self.flag:
            return refunds.without_cell(old, tree.id, self.one(tree.held), on)
        if tree.is_specialization and not old.tree(tree.id):
            return buying.buy_specialization(old, self.book, tree, on, granted=self.flag)
        return buying.buy_cell(old, self.book, tree, self.one(tree.cell), on, granted=self.flag)

    def _in_the_shop(self, old):
        offered, on, price = self.ask(catalogue), self.ask(today), self.number(0, 50)
        if self.flag:
            return market.buy_item(old, self.one(offered.items), self.number(1, 3), price, on)
        if self.flag:
            return market.sell_item(old, self.one(old.items).id, 1, price, on)
        return fitting.fit_attachment(old, self.one(old.items).id, self.one(offered.attachments), price, on)

    def batch(self):
        name = self.one(IMPORTS)
        (path := self.post.with_name(name)).write_text(IMPORTS[name], encoding="utf-8")
        read_files(batch := self.ask(new_batch), [path])
        return batch

    def combatant(self):
        chosen = self.encounter
        return chosen.id, self.one(chosen.combatants).id

    def token(self):
        chosen = self.encounter
        return chosen.id, self.one(self.ask(tokens, chosen)).id

    def in_hand(self):
        who = self.acting
        return who, self.one(self.ask(combat.weapons_at_hand, who)).id

    def strike(self):
        who = self.ask(characters.character, self.fighter)
        return self.plan(who.id), self.fighter, self.one(who.items).id

    def duty(self):
        return Duty(self.one(CrewAction), self.ship.id, self.ship.id, self.one(Zone))

    def attack(self):
        self.seldom_if((offer := self.ask(combat.latest_attack)) and offer.effects)
        armed = [
            (sheet.id, each) for sheet in self.sheets for each in self.ask(combat.weapons_at_hand, sheet.id)
        ]
        who, each = self.one(armed)
        each = self.one([each, replace(each, stats=self.item.weapon)])
        target = self.one([self.ship.id, None]) if self.seldom(True) else self.who
        zone = Zone.FORE if self.ask(vehicles.find_vehicle, target) else None
        attack = Attack((each,), self.one(list(Range)[:2]), zone=zone)
        return CheckPlan(Approach(who), target=target, attack=attack)

    def attack_effect(self, *kinds):
        offer = self.one(filter(None, [self.ask(combat.latest_attack)]))
        return offer.entry_id, self.one(each for each in offer.effects if each.kind in kinds)

    def sunder(self):
        entry_id, effect = self.attack_effect(AttackEffectKind.SUNDER)
        victim = self.ask(characters.character, self.ask(combat.latest_attack).victim)
        return entry_id, effect, self.one(victim.items).id

    def treatment(self):
        patient = self.sheet
        injury = self.one([None, *(each.id for each in patient.effects if each.severity)])
        return replace(self.plan(self.who), opponent=None, treatment=Treatment(patient.id, injury))

    def waiting_treatment(self):
        return self.one(
            filter(None, (self.ask(combat.waiting_treatment, each.id) for each in self.sheets))
        ).id

    def usual_spend(self):
        rolled = self.rolled
        return rolled.id, 0, self.one(self.ask(spending.spend_options, rolled.record, 0)).spend

    def tie_break(self):
        rolled = self.rolled
        return rolled.id, self.ask(contest_setup).rolled

    def when_the_race(self, *needs):
        return self.seldom_if(not isinstance(engine.need(self.ask(races.race)), needs))

    def declaration(self):
        waiting = getattr(engine.need(self.ask(races.race)), "racers", ())
        return engine.Declaration(self.one(waiting), self.number(2, 4), self.one(Stance))
