"""Every operation, with a way to choose its arguments. Those not here are parts of the ones that are."""

from dataclasses import replace
from functools import partial

from rimward.errors import Refusal
from rimward.exchange.page_folder import PageFile
from rimward.exchange.scenario_file import STOCK, stock_scenario
from rimward.operations import (
    advancement,
    amendments,
    attacks,
    belongings,
    bestiary,
    campaigns,
    characters,
    chases,
    contests,
    credits,
    damage,
    deeds,
    destiny,
    destiny_rolls,
    draws,
    effects,
    encounter_ships,
    encounters,
    fights,
    game_sessions,
    ground,
    handover,
    importing,
    injuries,
    library,
    log,
    loot,
    manoeuvres,
    npcs,
    offers,
    page_files,
    pages,
    piloting,
    race_setup,
    races,
    recovery,
    rolls,
    spending,
    strikes,
    turn_counts,
    updates,
    vehicles,
)
from rimward.operations.belongings import SheetList
from rimward.operations.bin import delete_for_good, empty_bin, restore_from_bin
from rimward.queries import chases as chase_queries
from rimward.queries import game_sessions as session_queries
from rimward.queries import links
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import stock_cards
from rimward.queries.contests import contest_setup
from rimward.queries.loot import spoils
from rimward.queries.races import latest_roll_entry, race_is_on
from rimward.rules.characters.character import Kind
from rimward.rules.characters.talent import Talent
from rimward.rules.checks.destiny import Destiny, Side
from rimward.rules.checks.plan import Approach
from rimward.rules.combat.attack_record import AttackEffectKind
from rimward.rules.combat.encounter import initiative
from rimward.rules.combat.manoeuvres import Manoeuvre
from rimward.rules.combat.ranges import Range
from rimward.rules.combat.turn import Payment
from rimward.rules.command.deeds import Act, Deed
from rimward.rules.games import GameKey
from rimward.rules.race import corrections
from rimward.rules.race.engine import NeedsCheck, NeedsChoice, NeedsD100
from rimward.rules.race.scenario import Scoring
from rimward.rules.rolling.dice import Die
from rimward.rules.rolling.pool import parse_pool
from rimward.rules.rolling.throwing import Throwing
from rimward.rules.trade.rigging import improved, improvements
from rimward.rules.vehicles.chase import Runner
from rimward.rules.vehicles.components import components, switched, with_failed
from rimward.rules.vehicles.flying import Flying
from rimward.rules.vehicles.vehicle import Vehicle, Zone
from rimward.storage.campaign import Campaign
from tests.helpers.choosing import NoChoice
from tests.helpers.looting import some_transfers


def lower_level(campaign, who, level):
    characters.set_level(campaign, who, level, empty_bubbles=True)


def correct_race(campaign, who, score):
    def correction(race):
        return corrections.correct_score(race, who, score) if score else corrections.withdraw(race, who)

    races.correct(campaign, who, "Correct", correction)


def change_race_die(campaign, die):
    stage = latest_roll_entry(campaign)
    who = len(stage.record.attempts) - 1
    if die:
        amendments.add_forgotten_die(campaign, stage.id, who, die)
    else:
        amendments.reroll_die(campaign, stage.id, who, 0)


def collide(campaign, ship, major):
    vehicles.collide(campaign, ship, major=major)


def change_component(campaign, ship, part, how):
    change = partial(with_failed, part=part) if how == "fails" else partial(switched, part=part, rounds=how)
    vehicles.edit_vehicle(campaign, ship, "components", change)


def rig_an_item(campaign, who, random):
    book = rulebook(campaign)

    def rigged(old):
        old = replace(old, talents=(*old.talents, Talent(random.choice(["Jury Rigged", "Tinkerer"]))))
        ways = [(item.id, part) for item in old.items for part in improvements(old, item, book)]
        return improved(old, *random.choice(ways)) if ways else old

    characters.edit_character(campaign, who, "gear", rigged)


def toggle_secret(campaign):
    campaign.in_secret = not campaign.in_secret


def bare(*operations):
    return dict.fromkeys(operations, lambda _: ())


# Each lambda is given a `Chooser`.
IN_BOTH_GAMES = {
    "the bestiary": {
        bestiary.move_to_bestiary: lambda c: (c.listed,),
        bestiary.move_out_of_bestiary: lambda c: (c.one(c.ask(stock_cards)).id,),
        bestiary.move_unused_imports: lambda c: c.seldom_if(True),
        bestiary.file_under: lambda c: (c.listed, [c.text], [c.text]),
        bestiary.make_named_npc: lambda c: (c.listed, c.text),
        characters.copy_to_scene: lambda c: (c.one(c.ask(stock_cards)).id,),
        characters.leave_scene: lambda c: (c.listed,),
    },
    "characters": {
        characters.add_character: lambda c: (c.character(),),
        npcs.add_npcs: lambda c: ([replace(c.character(), kind=Kind.RIVAL)], c.flag),
        characters.edit_character: lambda c: (c.who, "name", lambda old: replace(old, name=c.text)),
        characters.set_characteristic: lambda c: (c.who, c.characteristic, c.number(0, 6)),
        characters.link_skill: lambda c: (c.who, c.skill, c.characteristic),
        characters.set_portrait: lambda c: (c.who, c.seldom(None, c.random.randbytes(9000))),
        characters.set_in_scene: lambda c: (c.listed, c.flag),
        characters.keep_hidden: lambda c: (c.listed, c.flag),
        characters.duplicate_character: lambda c: (c.listed,),
        characters.delete_character: lambda c: (c.listed,),
    },
    "levels": {
        characters.set_rank: lambda c: (c.who, c.skill, c.number(0, 6)),
        characters.set_level: lambda c: (c.who, c.number(1, 12)),
        lower_level: lambda c: (c.who, c.number(1, 4)),
        campaigns.change_rules: lambda c: (c.rules(),),
        advancement.award_xp: lambda c: (c.pcs, c.number(-1, 9) * 50, c.text),
        advancement.advance: lambda c: (c.pc, "Advance", c.purchase()),
    },
    "belongings": {
        belongings.save_belonging: lambda c: (c.who, *c.belonging()),
        belongings.remove_belonging: lambda c: c.owned(*SheetList),
        belongings.give_from_library: lambda c: (c.who, c.stocked),
        credits.add_credits: lambda c: (c.who, c.number(-9, 9) * 25, c.text),
        credits.remove_credit_entry: lambda c: ((sheet := c.sheet).id, c.one(sheet.credit_ledger).id),
        credits.save_credit_entry: lambda c: (
            (sheet := c.sheet).id,
            replace(c.one(sheet.credit_ledger), amount=c.number(-9, 9)),
        ),
        updates.update_entries: lambda c: (
            (sheet := c.sheet).id,
            [each.id for each in (*sheet.talents, *sheet.items)],
        ),
        belongings.commit_dice: lambda c: ((sheet := c.sheet).id, c.one(sheet.learned).id, c.one([1, -1])),
        belongings.renew: lambda c: ((sheet := c.sheet).id, c.one(sheet.learned).id),
        belongings.reload: lambda c: ((found := c.owned(SheetList.ITEMS))[0], found[2].id),
        offers.use: lambda c: c.use(),
        effects.add_effect: lambda c: (c.who, c.effect),
        effects.remove_effect: lambda c: c.owned(SheetList.EFFECTS)[::2],
        library.save_library_entry: lambda c: (c.one([c.talent, c.item]),),
        library.edit_library_entry: lambda c: (replace(c.stocked, name=c.text),),
        library.add_library_entry: lambda c: (c.item,),
        library.copy_to_library: lambda c: c.owned(SheetList.TALENTS, SheetList.ITEMS)[2:],
        library.remove_from_library: lambda c: (c.stocked,),
    },
    "files": {
        importing.store_batch: lambda c: (c.batch(), "Import"),
        handover.send: lambda c: ({c.pc: c.post},),
        handover.accept: lambda c: (c.letter,),
        campaigns.rename_campaign: lambda c: (c.text,),
    },
    "rolls": {
        rolls.roll_check: lambda c: (c.plan(), c.throwing()),
        rolls.roll_group: lambda c: c.thrown(c.plans),
        rolls.roll_free: lambda c: (parse_pool(c.one(["yygpp", "d20+3", "d100", "ww"])), c.throwing()),
        amendments.add_forgotten_die: lambda c: (c.rolled.id, c.number(0, 0), c.one(Die), c.seldom(1)),
        amendments.reroll_die: lambda c: (c.rolled.id, 0, c.number(0, 1), c.seldom(1)),
        amendments.enter_again: lambda c: (c.rolled.id, 0, c.real),
        spending.spend: lambda c: (c.rolled.id, 0, c.one("atxd"), c.text),
        offers.take: lambda c: (*c.after_offer(), c.some),
        offers.reroll: lambda c: (*c.after_offer(), [0]),
        spending.buy: lambda c: c.usual_spend(),
    },
    "contests": {
        contests.set_contest: lambda c: (c.ask(contest_setup).with_plans(c.plans),),
        contests.roll_contest: lambda c: (c.text, *c.thrown(c.plans)),
        draws.all_lose: lambda c: (c.rolled.id,),
        draws.name_winner: lambda c: (c.rolled.id, c.number(0, 1)),
        draws.roll_again: lambda c: c.tie_break(),
    },
    "journal": {
        game_sessions.start_session: lambda c: (c.pcs, c.text),
        game_sessions.set_attendance: lambda c: (c.pcs,),
        game_sessions.set_recap: lambda c: (c.one(c.ask(session_queries.game_sessions)).id, c.text),
        game_sessions.end_session: lambda c: (c.number(0, 20), c.text, c.text),
        log.add_note: lambda c: (c.text,),
        log.set_note: lambda c: (c.entry, c.text),
        log.rename_note: lambda c: (c.entry, c.text),
        log.delete_note: lambda c: (c.entry,),
        log.share_attached_note: lambda c: (c.entry, c.flag),
        log.whisper: lambda c: (c.entry, c.pc),
        log.set_secret: lambda c: (c.entry, c.flag),
        **bare(toggle_secret),
    },
    "pages": {
        pages.add_page: lambda c: (c.text, c.folder, c.markdown),
        pages.rename_page: lambda c: (c.page.id, c.text),
        pages.write_page: lambda c: (c.page.id, c.markdown),
        pages.link_to: lambda c: (c.page.id, c.one(c.ask(links.names).things[:30])),
        pages.move_page: lambda c: (c.page.id, c.folder),
        pages.move_folder: lambda c: (c.page.folder, c.folder),
        pages.share_page: lambda c: (c.page.id, c.flag),
        pages.pin_page: lambda c: (c.page.id, c.flag),
        pages.mark_handed_out: lambda c: (c.page.id, c.text),
        pages.add_picture: lambda c: (c.page.id, "map.png", c.random.randbytes(900)),
        pages.delete_page: lambda c: (c.page.id,),
        pages.delete_folder: lambda c: (*c.seldom_if(True), c.page.folder),
        page_files.import_pages: lambda c: ([PageFile(c.page.name, c.page.folder, c.markdown)],),
    },
    "encounters": {
        encounters.add_encounter: lambda c: (c.text, c.text),
        encounters.rename_encounter: lambda c: (c.encounter.id, c.text),
        encounters.set_encounter_notes: lambda c: (c.encounter.id, c.text),
        encounters.delete_encounter: lambda c: (c.encounter.id,),
        encounters.add_copy: lambda c: (c.encounter.id, c.listed),
        encounters.add_in_person: lambda c: (c.encounter.id, c.listed),
        encounters.remove_combatant: lambda c: c.combatant(),
        encounters.set_hidden: lambda c: (*c.combatant(), c.flag),
        encounters.set_ally: lambda c: (*c.combatant(), c.flag),
        characters.set_alias: lambda c: (c.who, c.text),
        encounters.set_group_size: lambda c: (c.combatant()[1], c.number(1, 5)),
    },
    "fights": {
        fights.start_encounter: lambda c: (c.encounter.id,),
        fights.modify_initiative: lambda c: (c.taking(initiative(c.one(c.fight.combatants), c.book)),),
        fights.choose_initiative: lambda c: ([Approach(c.one(c.fight.combatants).id, c.skill)],),
        fights.claim_slot: lambda c: (c.one(c.fight.combatants).id,),
        fights.move_slot: lambda c: (c.number(0, 4), c.number(0, 4)),
        fights.end_encounter: lambda c: c.seldom_if(True),
        **bare(fights.start_on_the_spot, fights.roll_initiative, fights.next_turn),
    },
    "the ground": {
        ground.move: lambda c: (*c.token(), c.number(0, 8)),
        ground.engage: lambda c: (c.fight.id, c.fighter, c.fighter),
        ground.name_spot: lambda c: (c.encounter.id, c.number(0, 8), c.text),
        ground.mark_terrain: lambda c: (c.encounter.id, c.number(0, 8), c.one((True, False))),
        ground.set_concealment: lambda c: (c.encounter.id, c.number(0, 3)),
        ground.set_range: lambda c: (c.fighter, c.fighter, c.one(Range)),
    },
    "health": {
        damage.deal_damage: lambda c: (c.who, c.number(1, 15)),
        damage.hurt: lambda c: (c.who, c.number(1, 15)),
        damage.add_condition: lambda c: (c.who, c.one(["Staggered", "Disoriented", "Immobilized"])),
        deeds.carry_out: lambda c: (Deed(c.one(Act), (c.who,), c.number(0, 9), c.one(["Prone", "Dazzled"])),),
        recovery.heal: lambda c: (c.who, c.number(0, 5), c.number(0, 5)),
        recovery.rest: lambda c: (c.some,),
    },
    "loot": {
        loot.transfer: lambda c: (some_transfers(c), c.text),
        loot.leave_spoils: lambda c: (c.one(c.ask(spoils)),),
    },
    "the bin": {
        characters.delete_character: lambda c: (c.who,),
        encounters.delete_encounter: lambda c: (*c.seldom_if(True), c.encounter.id),
        restore_from_bin: lambda c: (c.binned,),
        delete_for_good: lambda c: (*c.seldom_if(True), c.binned),
        empty_bin: lambda c: c.seldom_if(True),
    },
    "history": bare(Campaign.undo, Campaign.redo),
}
D20 = {
    "strikes": {
        strikes.roll_strike: lambda c: (*c.strike(), c.throwing()),
        strikes.roll_damage: lambda c: (c.one(["2d6+1", "d4-3", "yy"]), Throwing()),
    },
}
NARRATIVE = {
    "turns": {
        manoeuvres.make_manoeuvre: lambda c: (c.acting, c.one(Manoeuvre)),
        manoeuvres.set_cover: lambda c: (c.fighter, c.flag),
        manoeuvres.assist: lambda c: (c.acting, c.fighter),
        rig_an_item: lambda c: (c.pc, c.random),
        manoeuvres.reload_weapon: lambda c: c.in_hand(),
        manoeuvres.prepare_weapon: lambda c: c.in_hand(),
        turn_counts.set_actions: lambda c: (c.acting, c.number(0, 1)),
        turn_counts.pay_next_with: lambda c: (c.acting, c.one(Payment)),
    },
    "crews": {
        encounter_ships.add_ship: lambda c: (c.encounter.id, c.ship.id),
        encounter_ships.give_ship: lambda c: (*c.combatant(), c.ship),
        encounter_ships.board: lambda c: (*c.combatant(), c.ship.id),
        encounter_ships.remove_ship: lambda c: (*c.seldom_if(True), c.encounter.id, c.ship.id),
        encounter_ships.disembark: lambda c: (*c.combatant(), c.ship.id),
        piloting.fly: lambda c: (c.ship.id, c.one(Flying)),
        piloting.angle_shields: lambda c: (c.ship.id, c.one(Zone), c.one(Zone), c.acting),
        piloting.roll_duty: lambda c: (c.plan(c.acting), c.duty(), c.throwing()),
        **bare(piloting.apply_duty),
    },
    "attacks": {
        attacks.roll_attack: lambda c: (c.attack(), c.throwing()),
        attacks.deal_hit: lambda c: c.attack_effect(AttackEffectKind.HIT, AttackEffectKind.LINKED),
        attacks.deal_blast: lambda c: (
            *c.attack_effect(AttackEffectKind.BLAST),
            c.some + [c.ship.id] * c.flag,
        ),
        attacks.deal_critical: lambda c: (*c.attack_effect(AttackEffectKind.CRITICAL), c.number(1, 2)),
        attacks.deal_quality: lambda c: c.attack_effect(AttackEffectKind.QUALITY),
        attacks.deal_sunder: lambda c: c.sunder(),
        attacks.guide: lambda c: c.attack_effect(AttackEffectKind.GUIDED)[:1],
    },
    "recovery": {
        injuries.roll_injury: lambda c: (c.who, c.number(0, 60)),
        recovery.allow_treatment: lambda c: (c.some,),
        recovery.use_stimpack: lambda c: (c.who,),
        recovery.roll_treatment: lambda c: (c.treatment(), c.throwing()),
        recovery.apply_treatment: lambda c: (c.waiting_treatment(),),
        recovery.recover_strain: lambda c: c.thrown(c.plans),
    },
    "the Force": {
        destiny.set_destiny: lambda c: (Destiny(c.number(0, 4), c.number(0, 4)),),
        destiny.flip_destiny: lambda c: (c.one(Side),),
        destiny_rolls.roll_for_destiny: lambda c: (c.pc,),
        belongings.roll_force: lambda c: (c.who,),
    },
    "vehicles": {
        vehicles.add_vehicle: lambda c: (Vehicle(c.text, pilot=c.who),),
        vehicles.edit_vehicle: lambda c: (c.ship.id, "pilot", lambda old: replace(old, pilot=c.who)),
        collide: lambda c: (c.ship.id, c.flag),
        change_component: lambda c: (
            (ship := c.ship).id,
            c.one(components(ship)),
            c.one([None, 0, 2, "fails"]),
        ),
        vehicles.set_speed: lambda c: (c.ship.id, c.number(0, 5)),
        vehicles.duplicate_vehicle: lambda c: (c.ship.id,),
        vehicles.delete_vehicle: lambda c: (c.ship.id,),
        vehicles.roll_critical: lambda c: (c.ship.id, c.one(Zone), c.number(0, 60)),
    },
    "chases": {
        chases.set_chase: lambda c: (
            c.ask(chase_queries.chase).with_runner(c.one([0, 1]), Runner(c.plan())),
        ),
        chases.set_in_vehicles: lambda c: (c.flag,),
        chases.roll_round: lambda c: (c.throwing(2),),
        **bare(chases.start_afresh),
    },
    "the grid": {
        race_setup.choose_scenario: lambda c: (stock_scenario(c.one(STOCK)),),
        race_setup.set_scoring: lambda c: (c.one(Scoring),),
        race_setup.set_stage_dice: lambda c: (c.one([0, 1]), c.one(["pp", "rk", "nonsense"])),
        race_setup.remove_racer: lambda c: (c.racer,),
        race_setup.set_pilot: lambda c: (c.racer, c.seldom(None, c.listed)),
        race_setup.set_ship: lambda c: (c.racer, c.ship),
        race_setup.set_thrower: lambda c: (c.racer, c.text),
        race_setup.toggle_sore_loser: lambda c: (c.racer,),
        **bare(race_setup.add_racer, races.leave_race),
    },
    "races": {
        races.declare: lambda c: (c.declaration(),),
        races.choose: lambda c: (*c.when_the_race(NeedsChoice), c.number(0, 1)),
        races.roll_next: lambda c: (*c.when_the_race(NeedsCheck, NeedsD100), c.throwing()),
        races.roll_stage: lambda c: c.when_the_race(NeedsCheck, NeedsD100),
        correct_race: lambda c: (*c.seldom_if(True), c.racer, c.number(0, 9)),
        change_race_die: lambda c: (c.one([None, Die.BOOST, Die.CHALLENGE]),),
        races.start_race: lambda c: c.one([] if c.ask(race_is_on) else [()]),
    },
}
AREAS = {GameKey.D20: IN_BOTH_GAMES | D20, GameKey.NARRATIVE: IN_BOTH_GAMES | NARRATIVE}


def make_a_move(chooser, area):
    """Calls one operation of the area, and gives it."""
    for operation in chooser.random.sample(list(area), len(area)):
        try:
            arguments = area[operation](chooser)
        except Refusal:
            continue
        operation(chooser.campaign, *arguments)
        return operation
    raise NoChoice
