Kampfgruppe Nord: |
  Army: Kampfgruppe Nord
  Oberst command 9 hits 6 save 6+
  Panzers: Panzer HQ command 8 hits 4 save 6+, 3 Panzer IV attacks 4 range 80 hits 4 save 5+
  Grenadiers: Company HQ command 8 hits 4 save 6+, 3 Rifles attacks 3 range 30 hits 6
  Howitzers attacks 6 hits 2 artillery
Riverside Brigade: |
  Army: Riverside Brigade
  Brigadier command 9 hits 6 save 6+
  Squadron: Squadron HQ command 8 hits 4 save 6+, 3 Sherman attacks 3 range 60 hits 4 save 5+
  Fusiliers: Battalion HQ command 8 hits 4 save 6+, 4 Platoon attacks 3 range 30 hits 6
  Field Battery attacks 6 hits 2 artillery
