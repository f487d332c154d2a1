"""The words in names that tell nobody apart."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


TITLES = _words(
    """
    admiral agent ambassador baron baroness boss brother cadet capt captain chancellor chief colonel commander
    commodore corporal count countess dame darth director doc doctor dr duchess duke elder emperor empress
    ensign father general governor grand inquisitor inspector judge king knight lady lieutenant lord lt madam
    madame magistrate major marshal master mayor minister miss mister mistress moff mother mr mrs ms officer
    old overseer padawan prefect president prince princess private prof professor queen senator sergeant sgt
    sheriff sir sister uncle aunt viceroy vigo warden warlord young
    """
)
CALLINGS = _words(
    """
    ace acolyte adept apprentice assassin bandit barkeep bartender beast bodyguard bouncer bounty broker brute
    champion citizen clerk clone commando courier crew cultist dealer deputy diplomat dockhand driver droid
    drone enforcer engineer fixer foreman gambler gang gangster goon guard guardian gun gunner hand hired
    hunter informant infantry killer leader man marine mechanic medic mercenary merchant miner monk noble
    operative outlaw patrol pilot pirate priest raider ranger recruit rogue scavenger scientist scout security
    sentinel sentry slaver slicer smuggler sniper soldier spacer specialist spy squad stormtrooper stranger
    swoop tech technician thief thug trader trooper veteran warrior woman worker
    """
)
_ORDINARY = _words(
    """
    a all alliance an and armed armoured army assault at average bad battle big black blade blast blaster
    blood blue bright cold corporate crime critical customs damage dark dawn dead death despair destiny
    difficult dock easy elite empire eye fast fighter fire first force from ghost gold good gray great green
    grey guild half hard head heavy high hit hope house hull hutt imperial in iron jedi junior last light
    little lone long lucky mad mark may medium move naval navy new night no of on one order port protocol
    rebel red republic round royal sector senior shadow ship short silent silver sith small space star steel
    stone storm street stun the third threat three tough triumph two void war white wild will with wound
    """
)
# In lower case.
COMMON_WORDS = TITLES | CALLINGS | _ORDINARY
