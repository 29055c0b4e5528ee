# Names in braces are filled from the tables of the battle being played.
length:
  title: Game length and victory
  keywords: [end check, night, last turn, victory, winning]
  rulings:
    - origin: House
      text: "A D6 is rolled as each late turn ends, and may end the battle at once. {end_table}"
    - origin: Ours
      text: >-
        Each side scores the points of enemy units that are destroyed, or fleeing at the end. A lead of
        {victory_percent}% of the army size wins: the agreed limit, or else the larger army. Players may name another
        result with `/battle end`.
    - origin: Base
      text: >-
        With the option `victory` at `book`, a unit below half strength also gives half its points. The general, each
        captured standard and each table quarter held alone give {book_bonus}.
    - origin: Ours
      text: >-
        A standard is captured if its unit is wiped out in combat or caught as it flees. A quarter is held by a regiment
        whose centre is in it, and which is not fleeing.
turn:
  title: The turn and the table
  keywords: [phases, magic, deployment, table]
  rulings:
    - origin: Base
      text: >-
        A side moves, works magic, shoots, and then both fight in close combat. Deployment zones are {deployment}″
        deep. Magic is yours to run, with `/roll`.
    - origin: Ours
      text: >-
        A phase is skipped when the rosters and the table show that there is nothing to do in it. Ending a turn early
        never skips a combat.
    - origin: House
      text: The table is {width}×{depth}″, with terrain from `/terrain`.
charges:
  title: Charges, reactions and marching
  keywords: [charge, hold, stand and shoot, failed charge, march, reaction]
  rulings:
    - origin: Base
      text: A charge is {on_table.march} times Move. One that fails goes a normal move.
    - origin: Base
      text: >-
        Its target holds, flees at once, or stands and shoots if the charger began more than half its charge away, to its front. A
        charger that reaches a fleeing unit destroys it.
    - origin: Base
      text: A march is {on_table.march} times Move, and never starts within {no_march_within}″ of an enemy that is not fleeing.
    - origin: Ours
      text: >-
        A unit may have a standing reaction, so that a charge need not wait for its player. One that is fleeing already
        flees again. A war machine holds, and neither charges nor marches.
characters:
  title: Characters, champions and mounts
  keywords: [general, battle standard, join, leave, hero, champion, mount]
  rulings:
    - origin: Base
      text: >-
        A character in a unit moves and fights with it, and lends it Leadership. The general lends his within
        {command_range}″, and the battle standard re-rolls failed break tests within {command_range}″.
    - origin: Base
      text: Mounts strike too, and give the unit its Move. A champion has one more Attack.
    - origin: Ours
      text: >-
        If a list names no general, its character with the highest Leadership is the general. A character in a unit takes
        one place in its front rank, and is struck only by an attack that names it.
    - origin: Ours
      text: >-
        A steed with no stats on its list has WS{usual_steed[ws]}, S{usual_steed[strength]}, I{usual_steed[initiative]} and
        A{usual_steed[attacks]}. A monster with none strikes only by numbers that you type.
# The rules under the next four topics come from data/special_rules/whfb.yaml.
weapons:
  title: Weapons in close combat
  rulings:
    - origin: Ours
      text: A unit fights with the first of these weapons on its list. `/unit set` changes their order.
shooting:
  title: Missile weapons and penalties
  keywords: [range, bow, sling, cover, long range]
  rulings:
    - origin: Base
      text: "The weapons are {missile_table}."
    - origin: Base
      text: "To hit, it is {penalty_table}. Long range is over half the weapon's."
    - origin: Ours
      text: Hard cover is {hard_cover_table}. Any other cover is soft. Nobody shoots into a combat.
war-machines:
  title: Cannon and stone throwers
  keywords: [artillery, misfire, guess, template]
  rulings:
    - origin: Base
      text: >-
        Unless its list says otherwise, a ball is Strength {artillery.cannon_strength} and does D{artillery.cannon_wound_die}
        wounds, to one model in each rank. A stone has a {artillery.template}″ template at Strength {artillery.stone_strength}, and at its
        centre {artillery.centre_multiplier} times that and D{artillery.centre_wound_die} wounds. Neither allows an armour save.
    - origin: Base
      text: >-
        A Misfire loses the shot. A D6 of up to {artillery.destroyed_on} then destroys the machine, and up to
        {artillery.jammed_on} loses its next shot too.
    - origin: Ours
      text: >-
        Unless you give a guess, a stone is aimed at the target's middle, and a ball {artillery.cannon_aims_short}″ short of it.
        A template hits the models whose centres it covers.
psychology:
  title: Psychology
  rulings:
    - origin: Ours
      text: These rules act by themselves. Any other rule on a list is shown with its unit, and is yours to apply.
hitting:
  title: Rolling to hit
  keywords: [melee, weapon skill, ballistic skill, attacks]
  rulings:
    - origin: Base
      text: >-
        In melee you need {hit_with_higher_skill}+ with the higher Weapon Skill, {hit_against_over_double}+ if the enemy's
        is more than twice yours, and {hit_usually}+ otherwise.
    - origin: Base
      text: >-
        A shot needs {shooting_base} less the Ballistic Skill, and a 1 always misses. {long_shot_table}
    - origin: Base
      text: A unit that marched, charged or is in combat does not shoot.
    - origin: Ours
      text: >-
        Unless you give the number, a unit's front rank shoots or fights, less those slain earlier in that combat.
        In melee a modified roll still misses on 1 and hits on 6.
wounds:
  title: Wounds and saves
  keywords: [wound, strength, toughness, armour, ward, save]
  rulings:
    - origin: Base
      text: "To wound, by Strength less Toughness: {wound_table}"
    - origin: Base
      text: >-
        An armour save is 1 worse for each point of Strength over {armour_ignores_strength}, and always fails on a 1.
        A ward save follows it.
    - origin: Base
      text: >-
        Where a list gives no save, it is worked out from the armour, and improved by a shield, barding and a steed.
        Magic items are not counted.
combat:
  title: Combat results and break tests
  keywords: [combat result, break, ranks, standard, outnumbering, flank, initiative, strike first]
  rulings:
    - origin: Base
      text: Chargers strike first, then units with higher Initiative, and then the winners of the last round.
    - origin: Ours
      text: If that leaves two enemies level, the side whose turn it is strikes first.
    - origin: Base
      text: >-
        A side scores its wounds, 1 for each extra rank up to {most_ranks}, and {bonus_table}. The loser adds the
        difference to 2D6, and breaks if that is over its Leadership. A double 1 always holds.
    - origin: Ours
      text: >-
        Units joined by contact or by blows are one combat, which has one result a turn. A side counts each bonus once,
        its best unit's whole ranks as they stood before the blows, and its numbers after them. Each losing unit tests.
    - origin: Ours
      text: >-
        Where a list builder gives no unit strength, cavalry count 2 a model, and troops of 3 Wounds or more count 3.
leadership:
  title: Leadership, panic and rallying
  keywords: [panic, rally, morale]
  rulings:
    - origin: Base
      text: Each is passed with 2D6 no higher than the unit's Leadership.
    - origin: Base
      text: >-
        A unit tests for panic at most once a phase: when it has lost {panic_percent}% outside combat, when a friend is
        destroyed or broken within {panic_range}″, or when friends flee through it. One that fails flees.
    - origin: Base
      text: A fleeing unit needs {rally_percent}% of its models to rally. It does not charge, march or shoot in the turn that it does.
    - origin: Ours
      text: >-
        Fleeing units try to rally in their own move phase, and flee again if they fail. A unit in combat takes no panic
        test. Without positions, you say when a friend's fate calls for one.
fleeing:
  title: Fleeing and pursuit
  keywords: [flee, pursue, caught]
  rulings:
    - origin: Base
      text: Both are {flee_dice}D6″, or {swift_flee_dice}D6″ with a Move over {swift_above_move}.
    - origin: Base
      text: A fleeing unit is destroyed by a charger that reaches it, and by the table's edge.
    - origin: Ours
      text: >-
        The winner chooses whether to pursue, with any unit that fought the broken one and is fighting no other.
        Pursuers who roll at least as far as their enemy fled destroy it. Without positions, use `/unit remove` for a
        fleeing unit that is reached by a charge or leaves the table.
on-the-table:
  title: On the table
  keywords: [positions, base, march, range]
  rulings:
    - origin: Ours
      text: >-
        A unit's base shrinks as its ranks fall, and it turns freely. It shoots as far as its weapon, or else
        {on_table.range}″. It flees straight away from its charger or the nearest enemy, through whatever is there.
    - origin: Ours
      text: >-
        A flight that would end on something goes on until it is clear, and a pursuer must match that longer distance. A pursuer
        that a unit or impassable ground stops on the way catches nothing.
