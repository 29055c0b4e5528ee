Dawn Host: |
  Army: Dawn Host
  Marshal move 8 melee 5 strength 2 attacks 3 armour 4 wounds 3 morale 10 general 150 pts
  20 Spearmen move 5 melee 3 armour 2 morale 8 300 pts
  12 Longbows move 5 melee 2 missile 3 range 24 armour 1 morale 7 220 pts
  6 Lancers move 9 melee 4 strength 2 armour 4 morale 9 fast 230 pts
  2 Gryphons move 14 melee 4 strength 1 attacks 2 armour 2 wounds 2 morale 8 flying 100 pts
Barrow Court: |
  Army: Barrow Court
  Barrow King move 6 melee 5 strength 3 attacks 3 armour 4 wounds 3 morale 10 general 170 pts
  24 Bone Guard move 4 melee 3 armour 2 morale 8 files 6 320 pts
  10 Grave Archers move 4 melee 2 missile 3 range 20 armour 1 morale 7 160 pts
  5 Wraiths move 8 melee 4 strength 1 attacks 2 morale 9 immune 230 pts
  8 Night Hounds move 10 melee 3 strength 1 morale 6 fast 120 pts
