Deephold Watch: |
  Army: Deephold Watch
  Gate Wardens, Infantry Regiment(20) 4 4+ - 5+ 12 14/16 115 Headstrong
  Tunnel Levy, Infantry Horde(40) 4 4+ - 4+ 25 21/23 170 Headstrong
  Pickmen, Infantry Regiment(20) 4 3+ - 4+ 12 14/16 135 Crushing Strength (1), Iron Resolve
  Bolt Throwers, Infantry Troop(10) 4 5+ 4+ 4+ 8 10/12 95 Crossbows, Piercing (1), Reload!
  Ram Riders, Cavalry Regiment(10) 7 3+ - 5+ 14 14/16 185 Thunderous Charge (2)
  Old Grumbler, War Engine (1) 4 - 5+ 5+ 1 10/12 100 Blast (D6+1), Piercing (4), Reload!
  Hold Reeve, Hero (Inf) (1) 4 3+ - 6+ 5 15/17 130 Crushing Strength (1), Individual, Inspiring
  Lamp Bearer, Hero (Inf) (1) 4 5+ - 5+ 1 10/12 110 Individual, Inspiring, Heal (3), Bane Chant (2)
  Crag Eagles, Large Cavalry Regiment(3) 10 4+ - 4+ 9 12/14 160 Fly, Thunderous Charge (1)
Mire Rabble: |
  Army: Mire Rabble
  Bog Spears, Infantry Horde(40) 5 5+ - 4+ 30 19/21 160 Phalanx
  Mudlarks, Infantry Regiment(20) 5 5+ - 3+ 12 12/14 75 Pathfinder, Yellow-Bellied
  Reed Stalkers, Infantry Troop(10) 6 5+ 4+ 3+ 8 9/11 95 Bows, Stealthy, Vicious
  Toad Riders, Cavalry Regiment(10) 9 4+ - 4+ 14 13/15 150 Thunderous Charge (1), Vicious
  Fen Hulks, Large Infantry Horde(6) 6 4+ - 5+ 18 14/17 205 Crushing Strength (2), Brutal, Regeneration (5+)
  The Drowned, Infantry Regiment(20) 5 5+ - 3+ 15 -/15 100 Shambling, Lifeleech (1)
  Marsh King, Hero (Cav) (1) 9 4+ - 4+ 5 12/14 135 Elite, Individual, Inspiring
  Hedge Witch, Hero (Inf) (1) 5 5+ - 4+ 1 9/11 130 Individual, Inspiring, Fireball (6), Surge (6)
  Mire Bats, Large Infantry Regiment(3) 10 4+ - 3+ 9 11/13 150 Fly, Lifeleech (1), Vicious
