# Push close combat. Distances are in inches. `/rules` gives each number's origin.
models:
  trooper: &trooper
    {push: 1, move: 6, attacks: 1, shots: 1, hit: 4, armour: 4, leadership: 2, nerve: 4, weapon: assault}
  squad leader: *trooper
  mortar team: {<<: *trooper, weapon: indirect}
  knight:
    {push: 2, move: 9, attacks: 1, shots: 2, hit: 3, armour: 6, leadership: 3, nerve: 4, weapon: pistol}
  paladin: {push: 4, move: 9, attacks: 2, shots: 0, hit: 3, armour: 6, leadership: 4, nerve: 3}
  monster: {push: 6, move: 9, attacks: 3, shots: 0, hit: 4, armour: 6, leadership: 3, nerve: 4}

# Each battle starts with these, and can change them with `/battle options`.
options:
  run_down: 6
  fall_back: 0 # 0 is half the unit's move
  awareness: 12
  hero_range: 6
  fight_range: 6
  hits_per_marker: 6
  markers_per_penalty: 3
  moving_fire_percent: 50
  turn_limit: 12

locked_multiplier: 2
hero_dice: 1
victory_percent: 10

width: 48
depth: 48
deployment: 12

# For units that have positions. A size is frontage and depth.
on_table:
  model: [1, 1]
  monster: [2, 2]
  monster_push: 6
  files: 5
