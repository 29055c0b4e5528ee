# Names in braces are filled from the tables of the battle being played.
command:
  title: Command tests
  keywords: [order, orders, leader, c-in-c, double move, exempt]
  rulings:
    - origin: House
      text: >-
        To move, a unit must roll its leader's command value or less on 2D6. That is {command_value}, less 1 for each
        full {inches_per_penalty}″ between them, {unseen_penalty} if the leader cannot see it, and {subordinate_penalty} if the
        leader is not the C-in-C. A double 1 allows two moves, and a double 6 is a blunder.
    - origin: House
      text: Shooting and counter-charging need no test, and nor does a leader or an individual moving itself.
    - origin: Ours
      text: >-
        Any living leader may give the order, by default the best. Doubles count whatever the target. Charges
        and pivots are moves, and a unit tests once a turn. One that fails stays where it is, though it may
        shoot or counter-charge, and its leader carries on.
    - origin: Ours
      text: Nobody replaces a dead C-in-C. With no leader left, test at a `modifier` of your choice.
    - origin: Base
      text: With the option `command` at `book`, there are no command tests.
blunders:
  title: Blunders and erratic troops
  keywords: [blunder, erratic, goblins]
  rulings:
    - origin: House
      text: "After a blunder, a D6 says what the unit must do:\n{blunder_table}"
    - origin: House
      text: >-
        As an option, erratic troops blunder on {erratic_blunder_on} or more. Set `red-erratic` or `blue-erratic` in
        `/battle options`, or `erratic` in `/unit set`.
    - origin: Ours
      text: >-
        A full move is the unit's Speed. A blunder is not a charge, and stops short of other units,
        impassable ground and the table's edge. It is the unit's move for the turn, so it cannot then charge.
contact:
  title: Contact
  keywords: [charge, align, aligning]
  rulings:
    - origin: House
      text: A charger halts at the first touch, and is not lined up with its target.
    - origin: Base
      text: With the option `contact` at `book`, it aligns flush with the side that it hit.
    - origin: Ours
      text: It aligns as near as it can to where it touched. If there is no room, it stays as it touched.
hordes:
  title: Hordes
  keywords: [horde, pivot, frontage]
  rulings:
    - origin: House
      text: >-
        A horde is as wide as an ordinary unit, but deeper. In one move it may go straight ahead or pivot
        where it stands, but not both.
    - origin: Ours
      text: >-
        It never steps aside, and goes back only when it is wavering. A blunder makes a horde do both, if that is what
        the die says. A Nimble horde still has its extra pivot.
    - origin: Base
      text: With the option `hordes` at `book`, a horde has the book's wide base, and moves like any other unit.
movement:
  title: The turn, movement and the table
  keywords: [turn, move, speed, deployment, table, difficult]
  rulings:
    - origin: Base
      text: >-
        A side moves, shoots, then fights. An advance is up to Speed, with one pivot of up to 90°. A charge or
        a move at the double is twice Speed; backwards or sideways is half.
    - origin: Base
      text: >-
        Difficult ground slows nobody, but it cannot be crossed at the double, and it hinders a charge. A unit may pass
        through friends except when it charges, and never ends on one.
    - origin: Ours
      text: Walls, hedges and very difficult ground count as difficult ground.
    - origin: Base
      text: The table is {width}×{depth}″, and armies deploy over {from_centre_line}″ from its centre line.
shooting:
  title: Shooting
  keywords: [shoot, ranged, cover, stealthy, piercing]
  rulings:
    - origin: Base
      text: >-
        Roll Attacks against Ranged, then the hits against Defence. A natural 1 always fails. Needing 7 or more
        to hit, roll half the dice, rounded down, for 6s. Needing 7 or more to damage does nothing.
    - origin: Base
      text: >-
        It is −{hit_penalty} to hit for each of: having moved, cover, an individual target, a stealthy target. A unit
        cannot shoot while wavering or disordered, after moving at the double, or into a melee.
    - origin: Ours
      text: >-
        Without positions, a unit that obeyed an order this turn is taken to have moved, unless you say `moved:False`.
        A unit that charges does not shoot in the same turn.
sight:
  title: Sight and heights
  keywords: [line of sight, heights, blocking, screening]
  rulings:
    - origin: Base
      text: >-
        Sight runs from the middle of a unit's front. Another unit blocks it if it is at least as tall as both ends, and
        a hill adds to whoever is on it. A unit that screens half of the target gives it cover. The heights are
        {height_table}.
    - origin: Ours
      text: >-
        I try six lines across the target. It is seen if any is clear, and in cover if units stand on three. From a hill,
        units that are no taller than the hill give no cover. A leader's sight of its troops is judged in the same way.
melee:
  title: Melee
  keywords: [flank, rear, hindered, disordered, regroup, counter-charge]
  rulings:
    - origin: Base
      text: >-
        The charger alone rolls, as for shooting but against Melee. Attacks are ×{flank_multiplier} in the flank and
        ×{rear_multiplier} in the rear, unless either unit is an individual. Against a war engine they are always
        ×{war_engine_multiplier} instead.
    - origin: Base
      text: >-
        A charge through difficult ground is hindered: −{hit_penalty} to hit, and no Thunderous Charge. A counter-charge
        never is.
    - origin: Base
      text: >-
        Damage in melee disorders the target for its next turn: it cannot shoot, and has no Thunderous Charge.
        If the target is not routed, the charger falls back {fall_back}″.
    - origin: Base
      text: >-
        A unit that routs its enemy may regroup: it pivots, or goes D{regroup_dice[0]}″ forward or D{regroup_dice[1]}″ back.
        A counter-charge is at a unit that charged it in the last turn, from any facing.
    - origin: House
      text: A charger halts at the first touch, and is not lined up with its target.
nerve:
  title: Nerve
  keywords: [morale, wavering, routed, steady]
  rulings:
    - origin: Base
      text: >-
        After all of a phase's attacks, each unit damaged in it tests once: 2D6 plus all its damage. Reaching its
        rout value removes it. Reaching its waver value leaves it able only to halt, pivot or go back in its next turn.
    - origin: Base
      text: >-
        A double 1 is Steady. A double 6 at least wavers a unit that can waver. A unit that is Inspiring, or
        within {inspiring_range}″ of an Inspiring friend, re-rolls a rout once.
# The rules under the next five topics come from data/special_rules/kow.yaml.
special-rules:
  title: Special rules in a fight
  keywords: [items, artefacts]
  rulings:
    - origin: Ours
      text: >-
        Before a unit's first roll I ask about any rule or item that I do not know. A list or `/unit set` can say what
        one does, as in `Caterpillar = Pathfinder`, and an item's number adds to the unit's own.
    - origin: Ours
      text: The other rules are under `nerve-rules`, `movement-rules`, `weapons` and `spells`.
nerve-rules:
  title: Special rules for Nerve and healing
  rulings:
    - origin: Base
      text: Rallying adds {most_rallying} at most.
    - origin: Ours
      text: Brutal does not add up. An Inspiring rule that names only some friends inspires them all.
movement-rules:
  title: Special rules for moving
  rulings:
    - origin: Ours
      text: >-
        An individual turns as often as it likes. A Vanguard move takes no command test, and the side that goes first
        makes the first.
weapons:
  title: Weapons and ranges
  keywords: [range, ranges]
  rulings:
    - origin: Base
      text: A war engine shoots {on_table.war_engine_range}″.
    - origin: Ours
      text: A unit whose list names no weapon shoots {on_table.range}″. A range that a list states wins over all these.
spells:
  title: Spells
  keywords: [cast, magic]
  rulings:
    - origin: Base
      text: A spell takes the place of shooting. It rolls its n dice, which hit on {spells_hit_on}+ with no modifier.
    - origin: Ours
      text: >-
        A caster needs sight as a shooter does, and never casts at itself. Its Elite and Vicious apply to a spell that does
        damage, and its Piercing and Blast do not. Two Bane Chants do not add up.
length:
  title: Game length and victory
  keywords: [last turn, end check, victory, book, winning]
  rulings:
    - origin: House
      text: >-
        After {turns} turns each, a D6 is rolled as every new turn starts. Success means that this turn is played, and
        is the last. {last_turn_table}
    - origin: Base
      text: >-
        With the option `length` at `book`, the game is {turns} turns, and one more on {book_extra_turn_on}+.
    - origin: Base
      text: >-
        Each side scores the points of the units that it routed. A lead of at least {victory_percent}% of the army size wins.
    - origin: Ours
      text: >-
        The army size is the agreed limit, or else the larger army. Players may name another result with
        `/battle end`.
on-the-table:
  title: On the table
  keywords: [positions, base, footprint, range, at the double, pivot]
  rulings:
    - origin: Base
      text: >-
        An advance is the unit's Speed, with one pivot of up to {on_table.pivot}°. At the double or in a charge it goes
        {on_table.double} times as far, and back or sideways half.
    - origin: Ours
      text: >-
        A straight move of more than its Speed is at the double. A larger pivot takes the whole move. A charge needs its target in sight, and in the front arc
        as the unit's move began, and strikes the side that the charger began on, though a counter-charge always strikes the front.
        Individuals and counter-chargers turn freely, and war engines neither charge nor double.
        A unit that you put in contact by hand, in its own move phase, has charged.
    - origin: Ours
      text: >-
        Bases go by type and size. Monsters and large troops are large targets. A charge that cannot be made moves nothing and takes no command test.
        For any other move, a failed test stands even if the move could not have been made.
