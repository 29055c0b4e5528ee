Order of the Lantern: |
  Army: Order of the Lantern
  Sir Oriel: knight
  Wardens: 3 knights
  The Castellan: paladin hero
  Gatebreaker: monster
Ninth Hab Militia: |
  Army: Ninth Hab Militia
  First Squad: 5 troopers, squad leader, mortar team
  Second Squad: 5 troopers, squad leader
  Marshal: squad leader hero
  Sump Beast: monster
