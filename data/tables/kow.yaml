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
