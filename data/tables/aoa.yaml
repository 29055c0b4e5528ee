# Armies of Arcana. Distances are in inches. Every number is ours but the first two.
turns: 6
morale_loss_percent: 25

most_scouts: 6
scout: 1
fast_scout: 2
outmanoeuvre_by: 4

hours_per_turn: 2
# The first turn starts at hour 2D6 times `hour_factor`, plus `hour_offset`.
hour_factor: 2
hour_offset: -4
day_from: 8
day_to: 16
twilight_from: 6
twilight_to: 18
bad_light: 1

unfavourable_to: 4
favourable_from: 10
omen: 1
omen_turns: 2

immunity: 4
usual_files: 5

boasts:
  melee: {text: to fight in a melee, stake: 1}
  flight: {text: to lose no unit to flight, stake: 2}
  slay: {text: to slay the enemy general, stake: 3}
most_stake: 3
objectives: 2
objective_points: 3
percent_per_point: 10
minor_lead: 2
major_lead: 5

width: 96
depth: 48
deployment: 12

# For units that have positions. A size is frontage and depth.
on_table:
  foot: [0.8, 0.8]
  horse: [1, 2]
  large: [1.6, 1.6]
  # For a unit whose list gives none.
  move: 6
  range: 24
