Baron's Retinue: |
  Army: Baron's Retinue
  2 knights, men-at-arms, 3 levy, 2 archers, skirmishers
Border Raiders: |
  Army: Border Raiders
  knights, men-at-arms, 2 warband, 2 cavalry, 2 archers, levy, artillery
