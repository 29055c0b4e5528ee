"""The wording, controls and picture of units on a table."""
