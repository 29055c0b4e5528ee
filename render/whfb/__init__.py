"""The wording and controls of Warhammer Fantasy."""

from render.whfb import outcomes as outcomes  # importing it registers the wording
