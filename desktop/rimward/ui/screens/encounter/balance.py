"""How the two sides of a prepared encounter measure up."""

from rimward.queries.attack_odds import Threat, threats
from rimward.queries.characters import party
from rimward.queries.encounters import fighters
from rimward.queries.game_sessions import running_session
from rimward.queries.ground import ships_in
from rimward.rules.combat.encounter import Encounter
from rimward.ui.kit.widgets.layout import Card, column
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.runs import BREAK, Run, quiet, strong
from rimward.ui.kit.widgets.text import heading, set_tip
from rimward.ui.parts.context import Context

_METHOD = (
    "Everybody makes one attack a round with their best weapon, from where they stand.\n"
    "Only first hits count: no criticals, qualities that cost Advantage, or talents that have a price."
)


def _runs(side: str, threat: Threat) -> list[Run]:
    deals: list[Run] = [strong(side), f"deals {threat.damage:.1f} a round", BREAK]
    if not threat.damage:
        return [*deals, quiet("Nothing gets past soak.", 12), BREAK]
    rounds, alone = (
        f"{n:.1f} rounds" if n < 100 else "over 100 rounds"
        for n in (threat.capacity / threat.damage, threat.rounds)
    )
    return [
        *deals,
        quiet(f"against thresholds of {threat.capacity}: {rounds}", 12),
        BREAK,
        quiet(f"Most in danger: {threat.endangered}", 12),
        BREAK,
        quiet(f"who lasts {alone} against them all", 12),
        BREAK,
    ]


class Balance(Card):
    def __init__(self, context: Context) -> None:
        self._words = Line(wrap=True)
        super().__init__(column(heading("A round's damage"), self._words, gap=4))
        self._campaign = context.campaign
        self._worked_out: object = None
        set_tip(self._words, _METHOD)

    def show_encounter(self, fight: Encounter) -> None:
        campaign = self._campaign
        # Its notes are typed beside this, and change none of it.
        basis = (
            fighters(campaign, fight),
            party(campaign),
            ships_in(campaign, fight),
            fight.ground,
            running_session(campaign),
        )
        if basis != self._worked_out:
            self._worked_out = basis
            sides = zip(("The party", "The opposition"), threats(campaign, fight), strict=True)
            self._words.set_runs(*(run for side, threat in sides if threat for run in _runs(side, threat)))
        self.setVisible(bool(self._words.runs))
