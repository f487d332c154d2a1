"""Ring races simulated in a second of processor time, from cold caches."""

from random import Random
from time import process_time

from rimward.exchange.scenario_file import stock_scenario
from rimward.rules.race.simulation import simulate
from rimward.rules.vehicles.vehicle import Stance

RUNS = 10_000


def main():
    scenario = stock_scenario()
    for label, stance in (("All on target", Stance.TARGET), ("Automatic pilots", None)):
        began = process_time()
        result = simulate(scenario, RUNS, Random(1), stance)
        rate = RUNS / (process_time() - began)
        shares = ", ".join(f"{scenario.field[who].name} {result.win[who]:.1%}" for who in (0, 1))
        print(f"{label}: {rate:,.0f} races a second (aim: 500); {shares}")
