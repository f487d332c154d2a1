"""rimward race: plays a scenario once and tells the story, or many times and counts the wins."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from random import Random

from rimward.commands.output import answer, columns
from rimward.commands.parsing import whole_number
from rimward.exchange.scenario_file import STOCK, read_scenario, stock_scenario
from rimward.rules.race import engine
from rimward.rules.race.scenario import Purpose, Scenario
from rimward.rules.race.simulation import MAX_RUNS, simulate
from rimward.rules.race.standings import standings
from rimward.rules.race.state import Race
from rimward.rules.text import counted, ordinal
from rimward.rules.vehicles.vehicle import Stance

Report = tuple[dict[str, object], list[str]]


def configure(parser: ArgumentParser) -> None:
    about = f"a scenario file, or one of {', '.join(STOCK)}; the ring race if none is named"
    parser.add_argument("scenario", nargs="?", default=STOCK[0], metavar="SCENARIO", help=about)
    stances = [each.value for each in Stance]
    parser.add_argument("--stance", choices=stances, default=stances[0], help="everybody's, at top speed")
    parser.add_argument("--runs", metavar="N", help=f"give the share of wins in N races, up to {MAX_RUNS:,}")
    parser.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same race")


def run(arguments: Namespace) -> int:
    name, stance, random = arguments.scenario, Stance(arguments.stance), Random(arguments.seed)
    scenario = stock_scenario(name) if name in STOCK else read_scenario(Path(name))
    if arguments.runs is None:
        answer(arguments.json, *_once(scenario, stance, random))
    else:
        runs = whole_number(arguments.runs, 1, MAX_RUNS, "--runs")
        answer(arguments.json, *_many(scenario, stance, random, runs))
    return 0


def _once(scenario: Scenario, stance: Stance, random: Random) -> Report:
    race = engine.start(scenario, random)
    rolled: list[list[dict[str, object]]] = [[] for _ in scenario.stages]
    while needed := engine.need(race):
        stage = race.stage
        race = engine.answer(race, engine.automatic(race, random, stance)).race
        if isinstance(needed, engine.NeedsCheck) and needed.purpose is Purpose.CHECK:
            lane = race.lanes[needed.who]
            rolled[stage].append(
                {"name": scenario.field[needed.who].name, "speed": lane.speed if lane.vehicle else None}
                | {"stance": stance, "pool": str(needed.pool), "score": lane.gain}
            )
    stages, lines = [], [f"{scenario.name} · {scenario.stance_name(stance)}"]
    for place, each in enumerate(scenario.stages[: race.stage + 1]):
        story = [line.text for line in race.story if line.stage == place]
        stages.append({"name": each.name, "racers": rolled[place], "story": story})
        keys = ["name", *["speed"] * scenario.vehicles, "pool", "score"]
        table = [
            [key.capitalize() for key in keys],
            *([str(row[key]) for key in keys] for row in rolled[place]),
        ]
        lines += ["", f"{place + 1}. {each.name}", *(f"   {line}" for line in (*columns(table), *story))]
    finish = [scenario.field[who].name for who in race.order]
    placed = [each.place for each in standings(race) if each.place]
    return {"stages": stages, "finish": finish, "places": placed}, [*lines, "", "Finish", *_podium(race)]


def _podium(race: Race) -> list[str]:
    rows = []
    for each in standings(race):
        row = [f"   {ordinal(each.place) if each.place else 'out'}", each.racer.name, str(each.lane.score)]
        if ship := each.ship:
            row.append(f"hull {ship.hull_trauma}/{ship.hull_threshold}")
            row.append(f"strain {ship.system_strain}/{ship.strain_threshold}")
        rows.append([*row, each.lane.out])
    return columns(rows)


def _many(scenario: Scenario, stance: Stance, random: Random, runs: int) -> Report:
    result = simulate(scenario, runs, random, stance)
    names = [each.name for each in scenario.field]
    win, finishes = (dict(zip(names, shares, strict=True)) for shares in (result.win, result.finish))
    best_first = sorted(names, key=lambda name: -win[name])
    rows = [(name, f"{win[name]:6.1%}", f"{finishes[name]:8.1%}") for name in best_first]
    rows += [("Nobody", f"{result.nobody:6.1%}", "")] if result.nobody else []
    heading = f"{scenario.name} · {scenario.stance_name(stance)} · {counted(runs, 'run')}"
    data = {"win": win, "finishes": finishes, "nobody": result.nobody, "runs": runs}
    return data, [heading, *columns([("", "  Wins", "Finishes"), *rows])]
