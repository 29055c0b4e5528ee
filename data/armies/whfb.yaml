Free Company of Aldmark: |
  Army: Free Company of Aldmark
  25 Toll Guard M4 WS3 BS3 S3 T3 W1 I3 A1 Ld7 Sv5+ 190pts full command, spears
  20 Oathsworn M4 WS4 BS3 S3 T3 W1 I3 A1 Ld8 Sv4+ 240pts standard, great weapons, stubborn
  10 Arbalests M4 WS3 BS3 S3 T3 W1 I3 A1 Ld7 80pts files 10, crossbows
  6 Road Wardens M7 WS4 BS3 S3 T3 W1 I3 A1 Ld8 Sv2+ 160pts files 6 US2, lances, warhorses
  Margravine M4 WS5 BS5 S4 T4 W3 I5 A3 Ld9 Sv3+ ward 5+ 130pts general
  Ensign M4 WS4 BS4 S4 T4 W2 I4 A2 Ld8 Sv4+ 80pts battle standard
  Toll Cannon M4 WS3 BS3 S3 T7 W3 I3 A3 Ld7 100pts
Ashfang Warband: |
  Army: Ashfang Warband
  25 Cinder Brutes M4 WS3 BS3 S3 T4 W1 I2 A1 Ld7 Sv5+ 220pts full command, halberds, frenzy
  30 Skulkers M4 WS2 BS3 S3 T3 W1 I2 A1 Ld6 Sv6+ 120pts standard files 6, spears
  10 Slingers M4 WS2 BS3 S3 T3 W1 I2 A1 Ld6 50pts files 10, slings
  8 Hound Riders M9 WS3 BS3 S3 T3 W1 I3 A1 Ld6 Sv5+ 130pts files 4 US2, spears, wolves
  4 Slag Ogres M6 WS3 BS2 S5 T4 W3 I2 A3 Ld7 180pts US3, fear
  Ashfang M4 WS6 BS3 S5 T5 W3 I4 A4 Ld9 Sv4+ 130pts general
  Ash Caller M4 WS3 BS3 S3 T4 W2 I2 A1 Ld7 70pts
  Slag Catapult M4 WS2 BS3 S3 T7 W3 I2 A3 Ld6 80pts
