"""Units with positions: measuring, sight, deploying and moving."""
