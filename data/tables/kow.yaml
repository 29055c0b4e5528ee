# Kings of War, second edition. Distances are in inches. `/rules` gives each number's origin.
command_value: 9
inches_per_penalty: 12
unseen_penalty: 1
subordinate_penalty: 1
double_move_on: 2
blunder_on: 12
erratic_blunder_on: 11
# By the D6: a turn in degrees clockwise, then a full move in that direction.
blunders:
  - {direction: forward, extra_die: true}
  - {direction: forward, pivot: -45}
  - {direction: forward, pivot: 45}
  - {direction: left}
  - {direction: right}
  - {direction: back}

turns: 6
# What makes each later turn the last, starting with turn 7.
last_turn_on: [6, 5, 4, 3, 2, 1]
book_extra_turn_on: 4
victory_percent: 10

flank_multiplier: 2
rear_multiplier: 3
war_engine_multiplier: 3
hit_penalty: 1
headstrong_on: 4
iron_resolve: 1
inspiring_range: 6
fall_back: 1
spells_hit_on: 4
most_rallying: 2
# The sides of the die for a regroup forward, and for one back.
regroup_dice: [6, 3]
heights: {infantry: 1, war engine: 1, cavalry: 2, large infantry: 2, large cavalry: 3, monster: 4}
# The bases that are wider with the option `hordes` at `book`. Large troops are as wide as their regiments until a legion.
book_bases:
  infantry: {horde: [8, 3.2], legion: [8, 4.8]}
  cavalry: {horde: [10, 4]}
  large infantry: {legion: [9.6, 3.2]}
# The figure of each special rule, such as a spell's range, is with the rule in data/special_rules/kow.yaml.

width: 72
depth: 48
from_centre_line: 12

# For units that have positions.
on_table:
  # Frontage and depth by type and size; the first size stands for any other.
  bases:
    infantry: {regiment: [4, 3.2], troop: [4, 1.6], horde: [4, 6.4], legion: [4, 9.6], hero: [1, 1]}
    cavalry: {regiment: [5, 4], troop: [5, 2], horde: [5, 8], hero: [1, 2]}
    large infantry: {regiment: [4.8, 1.6], horde: [4.8, 3.2], legion: [4.8, 6.4], hero: [1.6, 1.6]}
    large cavalry: {regiment: [6, 2], horde: [6, 4], hero: [2, 2]}
    monster: {regiment: [2, 2]}
    war engine: {regiment: [2, 2]}
  pivot: 90
  double: 2
  sidestep_cost: 2
  # For a unit whose list gives no range and no weapon.
  range: 24
  war_engine_range: 48
