"""The wording and controls of One-Hour Wargames."""

from render.ohw import outcomes as outcomes  # importing it registers the wording
