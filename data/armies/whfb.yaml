Free Company of Aldmark: |
  Army: Free Company of Aldmark
  25 Toll Guard M4 WS3 BS3 S3 T3 W1 I3 A1 Ld7 Sv5+ 190pts standard
  20 Oathsworn M4 WS4 BS3 S5 T3 W1 I3 A1 Ld8 Sv4+ 240pts standard
  10 Arbalests M4 WS3 BS3 S3 T3 W1 I3 A1 Ld7 80pts missile 4 files 10
  6 Road Wardens M7 WS4 BS3 S4 T3 W1 I3 A1 Ld8 Sv2+ 160pts files 6 US2
  Margravine M4 WS5 BS5 S4 T4 W3 I5 A3 Ld9 Sv3+ ward 5+ 130pts
Ashfang Warband: |
  Army: Ashfang Warband
  25 Cinder Brutes M4 WS3 BS3 S3 T4 W1 I2 A1 Ld7 Sv5+ 200pts standard
  30 Skulkers M4 WS2 BS3 S3 T3 W1 I2 A1 Ld6 Sv6+ 110pts standard files 6
  10 Slingers M4 WS2 BS3 S3 T3 W1 I2 A1 Ld6 50pts missile 3 files 10
  8 Hound Riders M9 WS3 BS3 S3 T3 W1 I3 A1 Ld6 Sv5+ 130pts files 4 US2
  4 Slag Ogres M6 WS3 BS2 S5 T4 W3 I2 A3 Ld7 180pts US3
  Ashfang M4 WS6 BS3 S5 T5 W3 I4 A4 Ld9 Sv4+ 130pts
