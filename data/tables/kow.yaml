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
  # For a unit whose own range has not been set.
  range: 24
  war_engine_range: 48
