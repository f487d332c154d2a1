"""The subcommands. Each is a module of its name, with `configure(parser)` and `run(arguments)`."""

# Only the module that is asked for gets imported, so no command pays for another's libraries.
COMMANDS = {
    "pool": "build a narrative pool from ratings, helpers and modifiers",
    "odds": "exact chances of a check or a contest",
    "roll": "roll a pool",
    "judge": "find the winner of a contest from real dice",
    "import": "bring in characters, vehicles and data from XML, JSON or CSV",
    "export": "save characters as PDF sheets and cards, JSON or CSV",
    "check": "what a line of the command bar would do in a campaign",
    "show": "list a campaign's characters",
    "search": "find anything in a campaign by its words",
    "race": "run the ring race or another scenario, or see how fair it is",
    "selftest": "play a check and a contest in the real window",
}
