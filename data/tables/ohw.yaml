# One-Hour Wargames, medieval. Distances are in inches. `/rules` gives each number's origin.
troops:
  knights:
    {points: 2, morale: 2, move: 12, melee: 2, elite: true, frequency: 3, aliases: [knight]}
  men-at-arms:
    {points: 2, morale: 2, move: 6, melee: 0, elite: true, armoured: true, frequency: 2,
     aliases: [maa, man-at-arms]}
  levy:
    {points: 1, morale: 0, move: 6, melee: 0, frequency: 4, aliases: [levies]}
  archers:
    {points: 1, morale: -2, move: 6, melee: -2, shooting: {range: 12, modifier: 0}, frequency: 4,
     aliases: [archer, bowmen]}
  skirmishers:
    {points: 1, morale: -2, move: 9, melee: -2, shooting: {range: 12, modifier: -2}, frequency: 2,
     aliases: [skirmisher]}
  warband:
    {points: 1, morale: 0, move: 9, melee: 2, frequency: 2, aliases: [warbands]}
  cavalry:
    {points: 1, morale: 0, move: 12, melee: 0, frequency: 2, aliases: [cav]}
  artillery:
    {points: 1, morale: -2, move: 6, melee: null, shooting: {range: 48, modifier: -2}, frequency: 1}

armour_divisor: 2
cover_divisor: 2
flank_multiplier: 2
morale_dice: 3
turn_limit: 15

elite_percent: 50
battle_names: [Van, Main, Rear]
battle_points: 6
tests_below_units: 6

small: {least_points: 10, most_points: 15, army_die: 6, width: 36, depth: 36, deployment: 6}
large: {least_points: 20, most_points: 30, army_die: 3, width: 72, depth: 48, deployment: 12}

# For units that have positions. Terrain is named by family; buildings and ruins are towns.
on_table:
  frontage: 4
  depth: 2
  chain: 2
  road_bonus: 3
  impassable: [marsh, pond]
  woodsmen: [skirmishers]
  cover: [woods, building]
  symbols:
    {knights: heavy horse, men-at-arms: heavy foot, levy: foot, archers: bows, skirmishers: light foot,
     warband: wild foot, cavalry: horse, artillery: guns}
