"""What a rule costs, in words."""

from dataclasses import replace

from rimward.rules.mechanisms.cost import PIP, Cost, Takes, Uses
from rimward.rules.rolling.dice import Symbol
from rimward.rules.text import phrase

USES = {
    Uses.ANY: "",
    Uses.ROLL: "once a roll",
    Uses.ROUND: "once a round",
    Uses.ENCOUNTER: "once an encounter",
    Uses.SESSION: "once a session",
}


def cost_words(cost: Cost, times: int = 1) -> str:
    """A cost, paid so many `times`: `2 strain, a manoeuvre, once a round`."""
    symbol = cost.symbols and ("Force pip" if cost.symbols[0] == PIP else Symbol(cost.symbols[0]).label)
    parts = [
        f"{cost.strain * times} strain" if cost.strain else "",
        f"{cost.credits * times:,} credits" if cost.credits else "",
        f"{len(cost.symbols)} {symbol}" if symbol else "",
        "a Destiny point" if cost.destiny else "",
        {Takes.MANOEUVRE: "a manoeuvre", Takes.ACTION: "an action"}.get(cost.takes, ""),
        USES[cost.uses],
    ]
    return ", ".join(filter(None, parts))


def ranked_cost_words(cost: Cost, ranks: int) -> str:
    """A cost for one who has so many `ranks`: `1 strain each (up to 2)`."""
    if not (cost.each and ranks > 1):
        return cost_words(cost)
    paid = cost_words(replace(cost, takes=Takes.NO_TIME, uses=Uses.ANY, destiny=False))
    rest = cost_words(Cost(destiny=cost.destiny, takes=cost.takes, uses=cost.uses))
    return ", ".join(filter(None, [phrase(paid and f"{paid} each", f"(up to {ranks})"), rest]))
