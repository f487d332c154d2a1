"""Races with fixed dice."""

from dataclasses import replace
from random import Random

from rimward.exchange.scenario_file import stock_scenario
from rimward.rules.race import engine
from rimward.rules.race.corrections import correct_score
from rimward.rules.race.scenario import Purpose
from rimward.rules.rolling.roll import enter
from rimward.rules.vehicles.vehicle import Stance

RING = stock_scenario()
A, TIE, X, Y, SCYK, HLAF = range(6)


class NoLots(Random):
    def shuffle(self, order):
        """The grid is the field's own order."""


def refitted(scenario, who, **changes):
    field = list(scenario.field)
    field[who] = replace(field[who], vehicle=replace(field[who].vehicle, **changes))
    return replace(scenario, field=tuple(field))


def played(scenario, seed, stance=None):
    """Every state of a race that the app plays."""
    random = Random(seed)
    races = [engine.start(scenario, random)]
    while not races[-1].finished:
        assert len(races) < 5000
        races.append(engine.answer(races[-1], engine.automatic(races[-1], random, stance)).race)
    return races


class Heat:
    """Starts at a stage, counted from 1, after blank ones. The order is the field's, or that of `scores`."""

    def __init__(self, stage=1, scenario=RING, scores=()):
        self.race = engine.start(scenario, NoLots())
        while self.race.stage + 1 < stage:
            self.declare().rest()
        for who, score in enumerate(scores):
            self.race = correct_score(self.race, who, score).race

    @property
    def need(self):
        return engine.need(self.race)

    @property
    def pool(self):
        return str(self.need.pool)

    @property
    def order(self):
        return list(self.race.order)

    @property
    def scores(self):
        return [lane.score for lane in self.race.lanes]

    def ship(self, who):
        return self.race.lanes[who].vehicle

    def give(self, answer):
        self.race, self.lines = engine.answer(self.race, answer)
        return self

    def declare(self, evasive=(), speeds=None):
        """At speed 4, which adds no Success, unless told otherwise."""
        for who in self.need.racers:
            stance = Stance.EVASIVE if who in evasive else Stance.TARGET
            self.give(engine.Declaration(who, (speeds or {}).get(who, 4), stance))
        return self

    def roll(self, *rolls):
        for each in rolls:
            self.give(enter(self.need.pool, str(each)))
        return self

    def rest(self):
        """Blanks for the stage's remaining checks. Gives their pools."""
        pools = []
        while getattr(self.need, "purpose", None) is Purpose.CHECK:
            pools.append(self.pool)
            self.roll("-")
        return pools

    def next_stage(self, **declared):
        self.rest()
        return self.declare(**declared)
