"""Whether a scenario can be played. A refusal names the place, counting from 1, and the cause."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from rimward.errors import Refusal
from rimward.rules.checks.check import MAX_RATING
from rimward.rules.checks.contest import MAX_CONTESTANTS
from rimward.rules.limits import checked
from rimward.rules.race.checks import stage_dice
from rimward.rules.race.scenario import (
    CHANGES,
    SYMBOLS,
    Action,
    Purpose,
    Racer,
    Rule,
    Scenario,
    Skill,
    Stage,
    Target,
    Trigger,
)
from rimward.rules.race.state import wreck
from rimward.rules.text import clean_name, folded, listed, within

MAX_STAGES = 20
MAX_RULES = 20
MAX_MODIFIERS = 50

_BEFORE = tuple(each for each in Trigger if each not in (*SYMBOLS, Trigger.STAGE_START))
_TO_SHIPS = (Action.SYSTEM_STRAIN, Action.HULL_TRAUMA, Action.SCRAPE, Action.HANDLING, Action.DEBRIS)
_TRIGGERS: dict[Action, tuple[Trigger, ...]] = {
    **dict.fromkeys(CHANGES, (*_BEFORE, *SYMBOLS)),
    **dict.fromkeys((*_TO_SHIPS, Action.COLLIDE), SYMBOLS),
    Action.EASE: _BEFORE,
    Action.SCORE: (Trigger.TRIUMPH, Trigger.DESPAIR),
    Action.FIRE: (Trigger.STAGE_START,),
}
_TARGETS = {
    Action.SCORE: (Target.SELF,),
    Action.COLLIDE: (Target.NEAREST, Target.TWO_OTHERS),
    Action.FIRE: (Target.SORE_LOSER,),
}
_NEED_VEHICLES = (*_TO_SHIPS, Action.COLLIDE, Action.FIRE, Trigger.EXTRA_SPEED)


@contextmanager
def at(place: str) -> Iterator[None]:
    """Puts a place in front of any refusal raised within. Nested places read `At stage 2, rule 3: …`."""
    try:
        yield
    except Refusal as refusal:
        cause = str(refusal)
        inner = f", {cause[3:]}" if cause.startswith("At ") else f": {cause}"
        raise Refusal(f"At {place}{inner}") from refusal


def valid_scenario(scenario: Scenario) -> Scenario:
    """The scenario with its names tidied, or a refusal."""
    within(len(scenario.stages), 1, MAX_STAGES, "The number of stages")
    within(len(scenario.field), 2, MAX_CONTESTANTS, "The number of racers in the field")
    within(len(scenario.skills), 1, MAX_STAGES + 1, "The number of skills")
    with at("the top"):
        checked(replace(scenario, skills=(), stages=(), field=(), rules=()))
        if scenario.attack_skill:
            _known(scenario.attack_skill, scenario.skills, "skill")
    _check_keys(scenario.skills, "skill")
    _check_keys([replace(each, rules=()) for each in scenario.stages], "stage")
    _check_rules(scenario, scenario.rules, None)
    for place, stage in enumerate(scenario.stages):
        with at(f"stage {place + 1}"):
            _check_stage(scenario, stage, place)
    field: list[Racer] = []
    for place, racer in enumerate(scenario.field):
        with at(f"racer {place + 1}"):
            # Ratings are left out because theirs is a name that may be empty.
            tidy = replace(checked(replace(racer, ratings={})), ratings=racer.ratings)
            _check_racer(scenario, tidy, field)
            field.append(tidy)
    return replace(checked(replace(scenario, field=())), field=tuple(field))


def _check_keys(things: Sequence[Stage | Skill], what: str) -> None:
    for place, thing in enumerate(things):
        with at(f"{what} {place + 1}"):
            if not thing.key or thing.key != checked(thing).key:
                raise Refusal("A key cannot be empty or have stray spaces.")
            if thing.key in (each.key for each in things[:place]):
                raise Refusal(f"The key “{thing.key}” is used twice.")


def _known(key: str, things: Sequence[Stage | Skill], what: str) -> int:
    keys = [each.key for each in things]
    if key not in keys:
        raise Refusal(f"There is no {what} “{key}”. The keys are {listed(keys)}.")
    return keys.index(key)


def _check_stage(scenario: Scenario, stage: Stage, place: int) -> None:
    _known(stage.skill, scenario.skills, "skill")
    stage_dice(stage)
    if stage.terrain and not scenario.vehicles:
        raise Refusal("Terrain needs vehicles, and this scenario has none.")
    _check_rules(scenario, stage.rules, place)


def _check_rules(scenario: Scenario, rules: tuple[Rule, ...], stage: int | None) -> None:
    within(len(rules), 0, MAX_RULES, "The number of rules")
    for place, rule in enumerate(rules):
        with at(f"rule {place + 1}"):
            _check_words(scenario, checked(rule))
            _check_waiting(scenario, rule, stage)


def _check_words(scenario: Scenario, rule: Rule) -> None:
    action, triggers = rule.action, _TRIGGERS[rule.action]
    for word in (action, rule.trigger):
        if word in _NEED_VEHICLES and not scenario.vehicles:
            raise Refusal(f"“{word}” needs vehicles, and this scenario has none.")
    if rule.trigger not in triggers:
        raise Refusal(f"The trigger of “{action}” must be {listed(triggers, 'or')}, not {rule.trigger}.")
    targets = _TARGETS.get(action, (Target.SELF, Target.NEXT) if rule.trigger in SYMBOLS else (Target.SELF,))
    if rule.target not in targets:
        raise Refusal(f"The target of this “{action}” must be {listed(targets, 'or')}, not {rule.target}.")
    if action in (Action.COLLIDE, Action.FIRE) and rule.amount != 1:
        raise Refusal(f"“{action}” takes no amount.")
    if rule.amount == 0 or (rule.amount < 0 and action not in (Action.SCORE, Action.HANDLING)):
        raise Refusal(f"The amount of “{action}” cannot be {rule.amount}.")
    if action is Action.FIRE and not scenario.attack_skill:
        raise Refusal("“fire” needs the scenario to have an attack_skill.")


def _check_waiting(scenario: Scenario, rule: Rule, stage: int | None) -> None:
    """Refuses a modifier that does not wait for a roll that is still to come."""
    if rule.action not in CHANGES or rule.trigger not in SYMBOLS:
        if rule.stage or rule.applies is not Purpose.CHECK:
            raise Refusal("Only a change to the dice that a symbol earns can have “stage” or “applies”.")
        return
    if rule.applies is not Purpose.CHECK and not scenario.vehicles:
        raise Refusal(f"“{rule.applies}” needs vehicles, and this scenario has none.")
    if rule.stage:
        named = _known(rule.stage, scenario.stages, "stage")
        if stage is None:
            raise Refusal("A rule for every stage cannot name a stage.")
        if named <= stage:
            raise Refusal(f"The stage “{rule.stage}” must come later than this one.")
    elif rule.applies is Purpose.SHOTS or (rule.applies, rule.target) == (Purpose.CHECK, Target.SELF):
        raise Refusal("That roll has been made by then. Name a later stage with “stage”.")


def _check_racer(scenario: Scenario, racer: Racer, earlier: list[Racer]) -> None:
    if folded(racer.name) in (folded(each.name) for each in earlier):
        raise Refusal(f"Two racers are called {racer.name}.")
    if racer.sore_loser and any(each.sore_loser for each in earlier):
        raise Refusal("A race has at most one sore loser.")
    for key in (*racer.ratings, *racer.modifiers):
        _known(key, scenario.skills, "skill")
        within(len(racer.modifiers.get(key, ())), 0, MAX_MODIFIERS, "The number of modifiers")
    for skill in scenario.skills:
        if skill.key not in racer.ratings:
            raise Refusal(f"{racer.name} has no ratings for “{skill.key}”.")
        ratings = racer.ratings[skill.key]
        within(ratings.characteristic, 0, MAX_RATING, f"The characteristic for {skill.key}")
        within(ratings.rank, 0, MAX_RATING, f"The rank in {skill.key}")
        for name in (ratings.name, ratings.characteristic_name, ratings.skill_name):
            clean_name(name, optional=True)
    if racer.vehicle and not scenario.vehicles:
        raise Refusal(f"{racer.name} has a vehicle, and this scenario has none.")
    if scenario.vehicles and not racer.vehicle:
        raise Refusal(f"{racer.name} needs a vehicle.")
    if racer.vehicle and (why := wreck(racer.vehicle)):
        raise Refusal(f"{racer.name} cannot start: {why}.")
