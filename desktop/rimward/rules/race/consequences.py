"""What a stage's check scores, and what its symbols set off."""

from rimward.rules.checks.modifier import MAX_AMOUNT, Modifier, Source
from rimward.rules.race.run import Run
from rimward.rules.race.scenario import CHANGES, SYMBOLS, Action, Purpose, Rule, Scenario, Target
from rimward.rules.race.state import Impact, Job, Task, Waiting
from rimward.rules.rolling.tally import Tally
from rimward.rules.text import signed
from rimward.rules.vehicles import piloting
from rimward.rules.vehicles.critical_hits import current

# By then a ship has been vaporized, and every pair has been forced together.
_MOST_TASKS = 30
_MOST_HANDLING = 20
_SCORE, _SETTLE = Task(Job.SCORE), Task(Job.SETTLE)


def score_check(run: Run, task: Task, tally: Tally) -> None:
    """Scores a racer's check for the stage, and applies the rules that its symbols set off."""
    who = task.who
    counts = dict(
        zip(SYMBOLS, (tally.triumph, tally.despair, tally.advantage, -tally.advantage), strict=True)
    )
    rules = run.scenario.rules_of(run.stage)
    earned = [(rule, times) for rule in rules if (times := counts.get(rule.trigger, 0)) > 0]
    bonus = sum([rule.amount * times for rule, times in earned if rule.action is Action.SCORE])
    gain = max(tally.success + bonus, 0)
    score = run.lanes[who].score + gain
    run.change(who, score=score, gain=gain, tiebreak=(tally.triumph, tally.advantage))
    run.tell(
        lambda: f"{run.name(who)} scores {gain}" + (f", making {score}." if score != gain else "."), tally
    )
    for rule, times in earned:
        _apply_rule(run, who, rule, times)


def _apply_rule(run: Run, who: int, rule: Rule, times: int) -> None:
    whom = who
    if rule.target is Target.NEXT:
        behind = run.grid[run.grid.index(who) + 1 :]
        if not behind:
            return
        whom = behind[0]
    if run.lanes[whom].out:
        return
    amount = rule.amount * times

    def tell(effect: str) -> None:
        whose = f" from {run.name(who)}" if whom != who else ""
        cause = f"{times} {rule.trigger.capitalize()}{whose}"
        run.tell(lambda: f"{f'{rule.cause} ({cause})' if rule.cause else cause}: {run.name(whom)} {effect}.")

    if rule.action in CHANGES:
        waiting = _waiting(run, who, rule, amount)
        run.change(whom, waiting=(*run.lanes[whom].waiting, waiting))
        if run.telling:
            tell(f"gets {waiting_words(run.scenario, waiting)}")
    elif rule.action is Action.SCORE:
        tell(f"has {signed(amount)} counted into that score")
    elif rule.action is Action.COLLIDE:
        tell(_plan_collision(run, who, rule, times))
    elif rule.action is Action.DEBRIS:
        tell(f"hits debris, a {Impact.MAJOR}")
        run.do_next(*[Task(Job.CRITICAL, whom, impact=Impact.MAJOR)] * min(amount, _MOST_TASKS))
    elif rule.action is Action.HANDLING:
        change = min(max(run.lanes[whom].handling + amount, -_MOST_HANDLING), _MOST_HANDLING)
        run.change(whom, handling=change)
        tell(f"has handling {signed(amount)} for the rest of the race")
    else:
        hull, strain, effect = _damage(run, whom, rule.action, amount)
        tell(effect)
        run.refit(whom, piloting.damaged(run.ship(whom), hull, strain))


def _waiting(run: Run, who: int, rule: Rule, amount: int) -> Waiting:
    stages = run.scenario.stages
    stage = [each.key for each in stages].index(rule.stage) if rule.stage else run.stage
    origin = stages[run.stage].name if rule.target is Target.SELF else run.name(who)
    source = Source(f"{origin}: {rule.cause or rule.trigger.capitalize()}")
    return Waiting(stage, rule.applies, Modifier(CHANGES[rule.action], min(amount, MAX_AMOUNT), source))


def waiting_words(scenario: Scenario, waiting: Waiting) -> str:
    """A waiting modifier in words: `+2 Boost in Storm winds`."""
    rolls = {Purpose.CHECK: "", Purpose.COLLISIONS: " to avoid collisions", Purpose.SHOTS: " on shots at it"}
    return f"{waiting.modifier}{rolls[waiting.applies]} in {scenario.stages[waiting.stage].name}"


def _plan_collision(run: Run, who: int, rule: Rule, times: int) -> str:
    """Puts a collision on the agenda, and gives the words for it.

    Pairs wait for the new order. Those that nobody chooses come first, so no choice is wasted on one.
    """
    if rule.target is Target.NEAREST:
        run.agenda.insert(run.agenda.index(_SCORE) + 1, Task(Job.NEAREST, who))
        return "veers towards the nearest ship"
    place = run.agenda.index(_SETTLE)
    run.agenda[place:place] = [Task(Job.FORCE, who)] * min(times, _MOST_TASKS)
    return "may force two others into a collision"


def _damage(run: Run, who: int, action: Action, amount: int) -> tuple[int, int, str]:
    if action is Action.SYSTEM_STRAIN:
        return 0, amount, f"takes {amount} system strain"
    ship = current(run.ship(who))
    room = max(ship.hull_threshold - 1 - ship.hull_trauma, 0)
    if action is Action.SCRAPE and room < amount:
        return room, 0, f"takes {room or 'no more'} hull trauma, and barely holds together"
    return amount, 0, f"takes {amount} hull trauma"
