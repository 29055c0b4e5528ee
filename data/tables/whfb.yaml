# Warhammer Fantasy, sixth and seventh editions. `/rules` gives each number's origin.
first_checked_turn: 6
# What ends the battle after that turn and each one following. Night ends the turn after these.
ends_on: [4, 3, 2]
victory_percent: 10
# With the option `victory` at `book`: for the general, a standard or a table quarter.
book_bonus: 100

hit_with_higher_skill: 3
hit_usually: 4
hit_against_over_double: 5
shooting_base: 7
# The second die after a 6, for a shot that needs 7, 8 or 9.
long_shots: [4, 5, 6]
# By Strength minus Toughness, from +2 or more downwards. Anything lower cannot wound.
wound_from: 2
wounds_on: [2, 3, 4, 5, 6, 6]
armour_ignores_strength: 3

most_ranks: 3
bonuses: {standard: 1, outnumbering: 1, high ground: 1, flank: 1, rear: 2}
flee_dice: 2
swift_flee_dice: 3
swift_above_move: 6
usual_files: 5
# How a steed strikes if its list gives it no stats.
usual_steed: {ws: 3, strength: 3, initiative: 3, attacks: 1}
no_march_within: 8
# Of the general and the battle standard.
command_range: 12
panic_range: 6
# The share of its models that a unit must lose in a phase to test, and must still have to rally.
panic_percent: 25
rally_percent: 25

shooting_penalties: {moving: 1, long range: 1, standing and shooting: 1, soft cover: 1, hard cover: 2}
# Any other kind of terrain that gives cover gives soft cover.
hard_cover: [wall, building, town, ruins, rocky outcrop, construction]
# The figure of each weapon and special rule is with the rule in data/special_rules/whfb.yaml.

# A machine's own list comes before these Strengths and wounds.
artillery:
  cannon_strength: 10
  cannon_wound_die: 3
  # How far short of its target's middle the bot guesses.
  cannon_aims_short: 8
  stone_strength: 4
  centre_multiplier: 2
  centre_wound_die: 6
  template: 3
  # After a Misfire, a D6 up to the first destroys the machine, and up to the second loses its next shot too.
  destroyed_on: 1
  jammed_on: 3

# For working out what a list does not say.
equipment:
  # The save that each suit gives.
  armour: {light armour: 6, heavy armour: 5, dragon armour: 5, full plate armour: 4, chaos armour: 4, gromril armour: 4}
  # How much each of these improves it, and how much riding as cavalry does.
  improvements: {shield: 1, enchanted shield: 2, barding: 1}
  cavalry: 1
  missiles:
    short bow: {range: 16, strength: 3}
    sling: {range: 18, strength: 3}
    bow: {range: 24, strength: 3}
    longbow: {range: 30, strength: 3}
    crossbow: {range: 30, strength: 4}
    repeater crossbow: {range: 24, strength: 3}
    handgun: {range: 24, strength: 4}

width: 96
depth: 48
deployment: 12

# For units that have positions. A size is frontage and depth.
on_table:
  foot: [0.8, 0.8]
  horse: [1, 2]
  large: [1.6, 1.6]
  march: 2 # times its Move, for a charge too
  range: 24
