"""Looking back over a battle: what changed between its snapshots, and the recap of that."""
