Royal Host: |
  Army: Royal Host
  Van: 2 knights, cavalry, 2 archers, skirmishers
  Main: 2 men-at-arms, 2 levy, archers, artillery
  Rear: knights, men-at-arms, 3 levy, archers
Rebel Lords: |
  Army: Rebel Lords
  Van: knights, 3 cavalry, 2 skirmishers, warband
  Main: knights, 2 men-at-arms, 2 archers
  Rear: men-at-arms, 3 warband, 2 levy, artillery
